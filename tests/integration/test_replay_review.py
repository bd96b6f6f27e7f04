"""The agent here is scripted, so these test the machinery of a fix and not a model's judgement."""

import zipfile

import pytest

from tests.fixtures.lamp import FEATURE, LIT, STEPS, Lamp
from tests.fixtures.model_server import review
from wayline.service.client.operations.executions import JOURNEY_RUN
from wayline.service.client.operations.replays import (
    BUG,
    BUG_DISMISS,
    BUG_FIX,
    BUG_MARK_FIXED,
    BUG_REPORT,
    REPLAY_OPEN,
    REPLAY_REVIEW,
)

RUNS = "{ executions { nodes { id purpose result steps { scenarioName } } } }"


def verifications(project):
    """Oldest first."""
    runs = [it for it in reversed(project.get(RUNS)["nodes"]) if it["purpose"] in {"TARGETED", "FULL"}]
    return [(it["purpose"], it["result"], len({step["scenarioName"] for step in it["steps"]})) for it in runs]


def report(lamp, **where):
    return lamp.project.mutate(BUG_REPORT, executionId=lamp.replay_id, description="Too dim", **where)["bug"]["id"]


def replacing(old, new, path=STEPS):
    return {"explanation": "Look closer.", "replacements": [{"path": path, "old": old, "new": new}]}


@pytest.fixture
def agents_lamp(model_project, model, web):
    model.always("Alignment", {"changed": [], "dropped": [], "notes": []})
    return Lamp(model_project, web)


def test_a_replay_waits_until_someone_who_opened_it_marks_it_and_the_next_run_waits_again(lit_lamp):
    lamp, project = lit_lamp, lit_lamp.project
    assert (lamp.state, lamp.waiting) == ("READY_FOR_REVIEW", [lamp.replay_id])
    viewer = project.acting_as("viewer")
    viewer.mutate(REPLAY_OPEN, id=lamp.replay_id)
    assert viewer.refused(REPLAY_REVIEW, id=lamp.replay_id)["code"] == "FORBIDDEN"
    assert "open its trace first" in project.refused(REPLAY_REVIEW, id=lamp.replay_id)["message"]

    assert '2  click button "Switch"' in project.cli("journey", "review", "Lamp", "--out", "out").stdout
    (trace,) = (project.folder / "out").glob("*.zip")
    assert "trace.trace" in zipfile.ZipFile(trace).namelist()
    assert project.cli.json("journey", "review", "Lamp", "--mark-reviewed")["reviewedBy"] == "admin"
    assert (lamp.state, lamp.waiting) == ("REVIEWED", [])
    assert project.cli("journey", "list").stdout.rstrip().endswith("  reviewed")

    again = lamp.outcome(JOURNEY_RUN, id="Lamp")["executionId"]
    assert (lamp.state, lamp.waiting) == ("READY_FOR_REVIEW", [again])
    project.push({"lamp.feature": FEATURE.replace("Desk", "Floor")})
    assert (lamp.state, lamp.waiting) == ("NOT_READY", [])


def test_the_passing_run_of_a_test_that_was_not_accepted_is_no_replay_to_review(project, web):
    lamp = Lamp(project, web, steps='Then("it is lit", () => app.waitFor("h1"));')
    assert (lamp.test["gatesPassed"], lamp.state, lamp.waiting) == (["RUN"], "NOT_READY", [])


def test_a_bug_starts_nothing_and_is_closed_only_by_a_fix_that_holds(lit_lamp):
    lamp, project = lit_lamp, lit_lamp.project
    jobs = project.get("{ jobs { totalCount } }")
    assert (
        "actions 1 to 6"
        in project.refused(BUG_REPORT, executionId=lamp.replay_id, description="x", action=7)["message"]
    )
    assert project.refused(BUG_REPORT, executionId=lamp.replay_id, description=" ")["field"] == "description"
    bug = project.cli.json("bug", "report", lamp.replay_id[:8], "Too dim", "--action", "3", "--locator", "p")
    assert [bug[it] for it in ("action", "step", "scenarioName", "locator", "pageUrl", "executionId")] == [
        *("look for p", "Then it is lit", "Light it", "p", lamp.web.url, lamp.replay_id)
    ]
    assert (lamp.state, lamp.waiting, project.get("{ jobs { totalCount } }")) == ("BUG_REPORTED", [], jobs)

    lamp.break_switch()
    failed = project.cli.json("bug", "mark-fixed", bug["id"], status=1)
    assert "verification failed at Then it is lit" in failed["fixFailure"]
    assert lamp.state == failed["status"] == "FIX_FAILED"

    lamp.break_switch(False)
    fixed = lamp.outcome(BUG_MARK_FIXED, id=bug["id"], note="New bulb")
    assert verifications(project) == [
        *[("TARGETED", "FAILED", 1), ("FULL", "FAILED", 2), ("TARGETED", "PASSED", 1), ("FULL", "PASSED", 2)]
    ]
    assert (lamp.state, lamp.waiting) == ("READY_FOR_REVIEW", [fixed["executionId"]])
    assert "New bulb" in project.cli("bug", "show", bug["id"][:8]).stdout
    assert "fixed already" in project.refused(BUG_DISMISS, id=bug["id"])["message"]


def test_with_no_model_the_agent_names_the_setting_and_a_bug_in_no_scenario_runs_only_in_full(lit_lamp):
    lamp, bug = lit_lamp, report(lit_lamp)
    assert "WAYLINE_MODEL" in lamp.outcome(BUG_FIX, id=bug)["error"]
    assert lamp.outcome(BUG_MARK_FIXED, id=bug)["fixed"]
    assert verifications(lamp.project) == [("FULL", "PASSED", 2)]


def test_the_agents_fix_is_kept_only_once_it_passes_and_is_proven_again(agents_lamp, model):
    lamp, project = agents_lamp, agents_lamp.project
    bug = report(lamp, action=3, locator='{ text: "lit" }')
    model.script(
        "BugFix",
        replacing("x", "y", "../secrets.js"),
        replacing('"p", { text: "lit", timeout: 1000 }', '"h1"'),
        lambda _: project.content(STEPS) == LIT.encode() and replacing('text: "lit"', "text: /lit/"),
        replacing('text: "lit"', "text: /^lit$/"),
    )
    model.script("Review", review(false_passes="It would take 'unlit' too."), review())
    assert lamp.outcome(BUG_FIX, id=bug)["fixed"]
    first, corrected, again, reviewed = model.asked("BugFix")
    assert all(it in first.last for it in ("Too dim", '{ text: "lit" }', 'heading "Lamp"', LIT, "Scenario: Name it"))
    assert "is not one of the files" in corrected.last and "the proof no longer holds" in again.last
    assert "It would take 'unlit' too." in reviewed.last
    assert "POST /named answered 303" in model.asked("Review")[0].last
    assert project.content(STEPS).decode() == LIT.replace('"lit"', "/^lit$/")
    assert lamp.waiting == [project.get(BUG, id=bug)["replayId"]]


def test_an_agent_that_blames_the_application_changes_nothing_and_dismissing_restores_the_replay(agents_lamp, model):
    lamp, project, bug = agents_lamp, agents_lamp.project, report(agents_lamp)
    blame = {"explanation": "The bulb is weak.", "replacements": []}
    model.script("BugFix", replacing('"p", { text: "lit", timeout: 1000 }', '"h1"'), blame)
    assert "The bulb is weak." in lamp.outcome(BUG_FIX, id=bug)["cause"]
    assert (lamp.state, project.content(STEPS).decode()) == ("FIX_FAILED", LIT)
    project.mutate(BUG_DISMISS, id=bug)
    assert (lamp.state, lamp.waiting) == ("READY_FOR_REVIEW", [lamp.replay_id])
