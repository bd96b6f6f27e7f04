"""Generating a journey's test, waiving, and fixing its bugs."""

from wayline.service.client.operation import present
from wayline.service.client.operations.replays import BUG_DISMISS, BUG_FIX, BUG_MARK_FIXED, JOURNEY_REPLAY, BugDetail
from wayline.service.client.operations.tests import JOURNEY_GENERATE, JOURNEY_TEST, JOURNEY_WAIVE
from wayline.service.core.errors import Refused
from wayline.tui.actions import action, refusal_of
from wayline.tui.screens.journeys import in_suite
from wayline.tui.screens.journeys.tests import TestsTab
from wayline.tui.screens.journeys.view import JourneysView
from wayline.tui.screens.runs.replay_actions import open_replay
from wayline.tui.text import plain, words
from wayline.tui.widgets.dialogs import Choice, ask, choose


@action(JourneysView, "t", "Generate the test", writes=True, needs="generate", label="test")
async def generate(journeys: JourneysView) -> None:
    if suite := in_suite.suite_of_test(journeys.subject):
        await in_suite.generate(journeys, journeys.subject, suite)
    else:
        await _generate(journeys)


@action(JourneysView, "", "Generate the test with a chosen model or target", writes=True, needs="generate")
async def generate_with(journeys: JourneysView) -> None:
    model = await ask(journeys.app, "Which model?", hint="provider:model, rules, or nothing for the worker's own")
    if model is not None and (target := await ask_for_target(journeys, "On which target?")) is not None:
        await _generate(journeys, model=model, target=target or None)


@action(JourneysView, "", "Generate a test that is not to become a monitor", writes=True, needs="generate")
async def generate_test_only(journeys: JourneysView) -> None:
    await _generate(journeys, test_only=True)


@action(JourneysView, "", "Waive a scenario that the proof blocks", writes=True, needs="waive")
async def waive(journeys: JourneysView) -> None:
    id = journeys.subject["id"]
    test = (await journeys.client.get(JOURNEY_TEST(id=id)))["test"]
    scenarios = test["proof"]["scenarios"] if test and test["proof"] else []
    blocking = [scenario for scenario in scenarios if scenario["blocks"]]
    choices = [
        Choice(scenario["name"], scenario["name"], "has a gap", plain(scenario["gaps"][0]["missed"]))
        if scenario["gaps"]
        else Choice(scenario["name"], scenario["name"], words(scenario["verdict"]), plain(scenario["reason"]))
        for scenario in blocking
    ]
    scenario = await choose(journeys.app, "Waive which scenario?", choices)
    if scenario and (reason := await ask(journeys.app, f"Why is {scenario} accepted without proof?")):
        test = (await journeys.client.mutate(JOURNEY_WAIVE(id=id, scenario=scenario, reason=reason)))["test"]
        journeys.shell.say(f"Waived. The test is {present(test)['label']}.")


@action(JourneysView, "v", "View the replay of the test", label="")
async def view_replay(journeys: JourneysView) -> None:
    if not (replay := await journeys.client.get(JOURNEY_REPLAY(id=journeys.subject["id"]))):
        raise Refused("it has no passing replay of its approved version; t generates a test")
    await open_replay(journeys.shell, replay["execution"]["id"])


@action(
    TestsTab,
    "o",
    "Open the log of the test's generation",
    why_not=lambda tab: None if tab.test else "there is no test yet",
    label="log",
)
async def open_log(tab: TestsTab) -> None:
    await tab.shell.open("job", present(tab.test)["job"]["id"])


def _open_bugs(tab: TestsTab) -> list[BugDetail]:
    return [bug for bug in tab.bugs if not bug["closedAt"]]


@action(
    TestsTab,
    "b",
    "Fix or dismiss a bug",
    writes=True,
    why_not=lambda tab: None if _open_bugs(tab) else "it has no open bug; b in a replay reports one",
    label="bug",
)
async def settle_bug(tab: TestsTab) -> None:
    bugs = _open_bugs(tab)
    choices = [Choice(bug, bug["description"], words(bug["status"])) for bug in bugs]
    if not (bug := bugs[0] if len(bugs) == 1 else await choose(tab.app, "Which bug?", choices)):
        return
    ways = {
        "I have fixed the application or the definitions: verify it": "verify",
        "Have the agent fix the step definitions": "fix",
        "Dismiss it": "dismiss",
    }
    if not (way := await choose(tab.app, bug["description"], ways)):
        return
    if reason := refusal_of(bug, "dismiss" if way == "dismiss" else "fix"):
        raise Refused(reason)
    if way == "fix":
        await tab.client.mutate(BUG_FIX(id=bug["id"]))
        return
    note = await ask(tab.app, "A note for the record", hint="It may be empty")
    if note is None:
        return
    if way == "verify":
        await tab.client.mutate(BUG_MARK_FIXED(id=bug["id"], note=note))
    else:
        await tab.client.mutate(BUG_DISMISS(id=bug["id"], note=note))


async def ask_for_target(journeys: JourneysView, title: str) -> str | None:
    return await ask(journeys.app, title, hint="A name under [targets] in wayline.toml, or nothing for [target]")


async def _generate(
    journeys: JourneysView, model: str | None = None, target: str | None = None, *, test_only: bool = False
) -> None:
    await journeys.client.mutate(
        JOURNEY_GENERATE(id=journeys.subject["id"], model=model, target=target, testOnly=test_only)
    )
    await journeys.preview.switch("Tests")
    journeys.focus_preview()
