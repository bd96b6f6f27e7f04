"""What users and pages write stays text in every view."""

import base64
import json

from rich.cells import cell_len

from tests.fixtures.jobs import running_job
from tests.fixtures.monitors import PlayedRunner, monitor_file
from tests.fixtures.terminal import terminal
from wayline.service.client.operations.journeys import JOURNEY_COMMENT
from wayline.service.client.operations.proposals import PROPOSE_UPDATE
from wayline.service.core.errors import Broken

MARK = "[/x][b]買🛒"
SHORT = f"{MARK}\x1b[2J\x1b]0;title\x07\x9b"
LONG = SHORT + "w" * 5000 + " 物" * 2400
TABS = {"journeys": 3, "runs": 4}


def fill(project):
    project.push({"a.feature": f"Feature: {LONG}\n@promise:P-1\nScenario: {LONG}\nWhen {LONG}\n"})
    (scenario,) = project.scenarios()
    journey = project.journey({"scenarioId": scenario["id"], "reason": SHORT}, name=SHORT, persona=SHORT)
    project.mutate(JOURNEY_COMMENT, id=journey["id"], text=LONG)
    project.mutate(PROPOSE_UPDATE, scenario=scenario["id"], text=f"Scenario: {LONG}\nThen {LONG}", reason=SHORT)
    project.push(
        monitor_file("home", f"/* {MARK} */ app.step({json.dumps(LONG)});", metadata=f'description = "{MARK}"')
    )
    runner = PlayedRunner(project)
    runner.check_in(browserVersion=SHORT, problems=[SHORT])
    page = {"url": f"http://shop.test/{SHORT}", "screenshot": base64.b64encode(b"none").decode(), "snapshot": LONG}
    report = runner.run_of("home", "failed", steps=[LONG], line=1, output=LONG, evidence=page)
    report["result"]["error"]["message"] = LONG
    assert runner.send(report) == {"receipt": "ACCEPTED", "errors": []}


async def test_brackets_escapes_emoji_and_long_lines_show_as_text_in_every_view_and_tab(project, database):
    fill(project)
    attempt = await running_job(database, project, SHORT)
    await attempt.log(LONG)
    await attempt.fail(Broken(LONG))
    async with terminal(project) as tui:
        await tui.sees("● live")
        for key in "1234567890":
            await tui.press(key)
            await tui.until(lambda key=key: tui.view.key == key and tui.view.current)
            if tui.view.scope == "audit":
                await tui.sees(MARK)
            await tui.press("tab")
            for _ in range(TABS.get(tui.view.scope, 1)):
                await tui.view.idle()
                await tui.sees(MARK)
                assert not {"\x1b", "\x07", "\x9b"} & set(tui.text)
                assert all(cell_len(it) <= 120 for it in tui.text.splitlines())
                assert tui.text.endswith("? help\n")
                await tui.press("]")
