"""The assistant, with a scripted model, on a monitor that was promoted from a journey."""

from tests.fixtures.deployment import eventually
from tests.fixtures.lamp import FEATURE, LIT, STEPS, Lamp
from tests.fixtures.model_server import review
from tests.fixtures.monitors import PlayedRunner
from wayline.service.client.operations.assistant import MONITOR_REPAIR
from wayline.service.client.operations.jobs import JOB_CANCEL
from wayline.service.client.operations.proposals import PROPOSAL, PROPOSAL_ACCEPT, PROPOSAL_REVERT
from wayline.service.client.operations.replays import JOURNEY_PROMOTE
from wayline.service.client.operations.tests import JOURNEY_GENERATE


def finish(old, new):
    return {"explanation": "The page changed.", "move": "finish", "edits": [{"old": old, "new": new}]}


def test_a_repair_is_proven_marked_and_made_in_the_definitions(model_project, model, web):
    project = model_project
    model.always("AlignmentEdits", {"changed": [], "dropped": [], "notes": []})
    runner = PlayedRunner(project)
    lamp = Lamp(project, web, FEATURE.partition("  @promise")[0])
    assert lamp.outcome(JOURNEY_PROMOTE, id="Lamp")["promoted"]
    runner.report("lamp", "failed")
    runner.report("lamp", "passed")

    check = 'app.waitFor("p", { text: "lit", timeout: 1000 })'
    cheat = f'{{ if (app.text("p") === "dark") app.click({{ text: "Switch" }}); {check}; }}'
    looks = f"{{ app.url(); {check}; }}"
    model.script("RepairMove", finish(check, cheat), finish(check, looks))
    proposal_id = lamp.outcome(MONITOR_REPAIR, id="lamp")["proposalId"]
    first, second = model.asked("RepairMove")
    assert LIT in first.prompt and "__glue" not in first.prompt
    assert "the proof no longer holds: 'Light it' is unproven" in second.last

    proposal = project.get(PROPOSAL, id=proposal_id)
    assert "The failure is old" in proposal["reason"]
    assert (proposal["proven"], proposal["definitionPaths"]) == (True, [STEPS])
    assert [change["kind"] for change in proposal["assertionChanges"]] == ["AFFECTED"]
    assert project.content(STEPS).decode() == LIT
    project.mutate(PROPOSAL_ACCEPT, id=proposal_id)
    assert project.content(STEPS).decode() == LIT.replace(check, looks)

    revert = project.mutate(PROPOSAL_REVERT, id=proposal_id)["proposal"]
    assert "not proven" in project.cli("proposal", "show", revert["id"]).stdout
    project.mutate(PROPOSAL_ACCEPT, id=revert["id"])
    assert project.content(STEPS).decode() == LIT


def test_the_next_generation_hears_why_a_promotion_was_refused(model_project, model, web):
    model.always("AlignmentEdits", {"changed": [], "dropped": [], "notes": []})
    lamp = Lamp(model_project, web, FEATURE.partition("  @promise")[0])
    model_project.push({STEPS: ""})
    model.script("StepDefinitions", {"explanation": "As asked.", "definitions": [LIT]}, {"explanation": "Not mine."})
    model.always("Review", review())
    assert lamp.outcome(JOURNEY_GENERATE, id="Lamp", testOnly=True)["accepted"]
    assert "did not succeed as a monitor" in lamp.outcome(JOURNEY_PROMOTE, id="Lamp", timeout="1ms")["cause"]
    job = model_project.mutate(JOURNEY_GENERATE, id="Lamp")["job"]
    eventually(lambda: len(model.asked("StepDefinitions")) == 2)
    model_project.mutate(JOB_CANCEL, id=job["id"])
    assert "did not succeed as a monitor" in model.asked("StepDefinitions")[1].last
