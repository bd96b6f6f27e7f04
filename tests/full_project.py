"""A project with rows in every table, made through the product. A new table needs a line in `fill`."""

import json
import re
from collections import defaultdict

import psycopg
from psycopg.rows import dict_row

from tests.fixtures.alerts import Hook, route
from tests.fixtures.deployment import eventually
from tests.fixtures.lamp import Lamp
from tests.fixtures.model_server import KEY, Status
from tests.fixtures.monitors import PlayedRunner, monitor_file
from wayline.service.client.operations import (
    agents,
    assistant,
    explorations,
    findings,
    incidents,
    journeys,
    monitors,
    proposals,
    replays,
    verdicts,
)
from wayline.service.core.gherkin.read import read_feature
from wayline.service.db import tables  # noqa: F401
from wayline.service.db.base import Base

MARK = "Lamp"
"""In the names of most things."""
REPORT = [
    {
        "uri": "lamp.feature",
        "elements": [{"name": "Light it", "line": 2, "steps": [{"keyword": "When ", "result": {"status": "passed"}}]}],
    }
]


def fill(project, web, model):
    """The project's worker has the scripted `model`, and it has a runner that allows exploration."""
    model.always("AlignmentEdits", {"changed": [], "dropped": [], "notes": []})
    lamp = Lamp(project, web)
    project.mutate(replays.REPLAY_OPEN, id=lamp.replay_id)
    project.mutate(replays.REPLAY_REVIEW, id=lamp.replay_id)
    project.mutate(replays.BUG_REPORT, executionId=lamp.replay_id, description=f"{MARK} too dim", action=1)
    assert lamp.outcome(replays.JOURNEY_PROMOTE, id=lamp.id, name="lamp", interval="31d")["promoted"]
    lamp.break_switch()
    assert not lamp.outcome(replays.JOURNEY_PROMOTE, id=lamp.id, dryRun=True)["promoted"]  # leaves the target dirty

    dark = f'app.assert(app.request("GET", "/lit").status === 200, "{MARK} is dark");'
    project.push(monitor_file("dark", dark, url=web.url, interval="31d") | {"more.feature": _MORE})
    for monitor in ("lamp", "dark"):
        project.mutate(monitors.MONITOR_RUN, id=monitor)
    eventually(lambda: len(project.get(monitors.RUNS)["nodes"]) == 2)

    _page_somebody(project, web)

    session = project.mutate(explorations.EXPLORATION_START, url=web.url)["exploration"]["id"]
    project.mutate(explorations.EXPLORATION_DO, id=session, fragment='app.click({ text: "Switch" });')
    project.mutate(explorations.EXPLORATION_STOP, id=session)

    project.mutate(explorations.PAIRING_CREATE)
    check = {"explanation": "", "move": "run", "step": "home", "fragment": 'app.waitFor({ text: "Switch" });'}
    model.script("WritingMove", check, {"explanation": "", "move": "finish", "keep": [1], "name": "written"})
    assert lamp.outcome(assistant.MONITOR_WRITE, intent=f"The {MARK} has a switch", url=web.url)["proposalId"]

    draft = project.journey("Dust", name=f"{MARK} care")
    project.mutate(journeys.JOURNEY_COMMENT, id=draft["id"], text=f"Dust the {MARK} first")
    for text in ("Scenario: Dust\nWhen I dust it well", f"Scenario: Dust\nWhen I dust the {MARK}"):
        proposal = project.mutate(proposals.PROPOSE_UPDATE, scenario="Dust", text=text)["proposal"]
        if MARK not in text:
            project.mutate(proposals.PROPOSAL_ACCEPT, id=proposal["id"])
    for shape in ("Searches", "Refinement"):
        model.always(shape, Status(401, f"Incorrect API key provided: {KEY}"))
    assert "refused the key" in lamp.outcome(agents.JOURNEY_REFINE, id=draft["id"], feedback="Shorter")["error"]

    finding = {"code": "BAD_TAG", "severity": "WARNING", "path": "lamp.feature", "line": 2, "message": MARK}
    project.mutate(findings.CHECK_RECORD, findings=[finding], inputsDigest="0", definitionCount=1, stepsChecked=True)
    dust = read_feature("more.feature", project.content("more.feature")).scenarios[0]
    judged = {"path": "more.feature", "name": dust.name, "meaning": dust.meaning, "verdict": "UNPROVEN", "reason": MARK}
    project.mutate(verdicts.VERDICTS_RECORD, verdicts=[judged])
    report = project.folder.with_name("cucumber.json")
    report.write_text(json.dumps(REPORT))
    project.cli("results", "import", report, "--os", "linux")
    return lamp


def _page_somebody(project, web):
    """Leaves an open incident, a maintenance window, and a paused monitor."""
    hook = Hook(project, web)
    settings = project.content("wayline.toml").decode() + "\n" + route(monitors=["paging"])
    selector = '{ matchLabels = { role = "pager" } }'
    runner = PlayedRunner(project, "pager", role="pager")
    for name in ("paging", "paused"):
        project.push(monitor_file(name, url=web.url, interval="31d", selector=selector) | {"wayline.toml": settings})
    for _ in range(2):
        runner.report("paging", "failed")
    hook.hears(1)
    project.mutate(incidents.INCIDENT_NOTE, id="paging", text=f"The {MARK} is out")
    project.mutate(incidents.MAINTENANCE_ADD, monitors=["paused"], duration="1d")
    project.mutate(incidents.MONITOR_PAUSE, id="paused")


_MORE = f"Feature: More of the {MARK}\n  As a member\n\n  Scenario: Dust\n    When I dust it\n"


def contents(database_url):
    """Each table's rows, oldest first."""
    with psycopg.connect(database_url, row_factory=dict_row) as db:
        return {
            name: db.execute(f"SELECT * FROM {name} t ORDER BY {_order(table)} t::text").fetchall()
            for name, table in Base.metadata.tables.items()
        }


def _order(table):
    return "created_at," if "created_at" in table.columns else ""


def assert_every_table_has_rows(database_url):
    empty = [name for name, rows in contents(database_url).items() if not rows]
    assert not empty, f"add to `fill` in tests.full_project.py what writes {', '.join(empty)}"


def ids_by_noun(rows):
    """From `contents`. A table's noun is the last word of its class's name: `request` for `RunnerRequest`."""
    ids = defaultdict(list)
    for mapper in sorted(Base.registry.mappers, key=lambda it: it.local_table.name):
        noun = re.findall("[A-Z][a-z]*", mapper.class_.__name__)[-1].lower()
        ids[noun] += [str(row["id"]) for row in rows[mapper.local_table.name] if "id" in row]
    return {noun: found for noun, found in ids.items() if found}
