"""Discovery, refinement and alignment as jobs: by rules, and through the real client with a scripted model."""

import re
import threading

import psutil

from tests.fixtures.deployment import eventually
from tests.fixtures.model_server import SILENCE
from tests.fixtures.project import LIBRARY
from wayline.service.client.operations.agents import ALIGNMENT, JOURNEY_ALIGN, JOURNEY_DISCOVER, JOURNEY_REFINE
from wayline.service.client.operations.jobs import JOB_RETRY
from wayline.service.client.operations.journeys import JOURNEY, JOURNEY_COMMENT, JOURNEY_RENAME, JOURNEYS

MEMBERS = "features/members.feature"
PAY = {"path": "features/loans.feature", "gherkin": "Scenario: Pay\n  When I pay a fine\n  Then I owe nothing"}


def done(project, operation, **variables):
    return project.finished(project.mutate(operation, **variables)["job"]["id"])


def handle(asked, name):
    found = re.search(rf"(s\d+)(: {name} \(|, in \S+\n\s*Scenario: {name}\n)", asked.prompt)
    return found[1] if found else name


def survey(*names):
    def answer(asked):
        sketch = {"name": "Read", "persona": "member", "scenarios": [handle(asked, name) for name in names]}
        return {"searches": [], "sketches": [sketch]}

    return answer


def journey_of(*steps):
    def answer(asked):
        given = [{"proposal": it} if isinstance(it, dict) else {"scenario": handle(asked, it)} for it in steps]
        journey = {
            "name": "Read",
            "persona": "member",
            "description": "",
            "steps": [it | {"reason": "So"} for it in given],
        }
        return {"verdict": "It holds.", "summary": "As asked.", "journey": journey}

    return answer


def names(journey):
    return [step["name"] for step in journey["steps"]]


def proposals(project):
    return project.get("{ proposals { totalCount } }")["totalCount"]


def test_rules_draft_new_journeys_within_the_tag_expression(project, demo_shop):
    project.push_folder(demo_shop.folder)
    project.push({"wayline.toml": '[discovery]\ntags = "not @admin"\n'})
    drafts = project.cli.json("journey", "discover")
    barred = {it["id"] for it in project.scenarios() if "/manager/" in it["path"]}
    assert barred and len(drafts) > 1
    assert all(step["reason"] and step["scenarioId"] not in barred for it in drafts for step in it["steps"])
    assert done(project, JOURNEY_DISCOVER)["outcome"]["model"] is None
    stored = [tuple(names(it)) for it in project.get(JOURNEYS)["nodes"]]
    assert len(stored) == len(set(stored))
    said = project.cli("journey", "discover", "--persona", "Customers", "--intent", "buy").stdout
    assert "name no persona 'Customers'; they name Customer, Visitor" in said


def test_bad_requests_are_refused_before_a_job_is_queued(library):
    journey = library.journey("Join")
    assert library.refused(JOURNEY_DISCOVER, model="openai:http://127.0.0.1/")["field"] == "model"
    assert library.refused(JOURNEY_DISCOVER, limit=0)["field"] == "limit"
    assert library.acting_as("viewer").refused(JOURNEY_DISCOVER)["code"] == "FORBIDDEN"
    assert "no unresolved feedback" in library.refused(JOURNEY_REFINE, id=journey["id"])["message"]
    assert "approve it first" in library.refused(JOURNEY_ALIGN, id=journey["id"])["message"]


def test_rules_remove_dead_steps_and_leave_feedback_for_a_model(library):
    id = library.journey("Join", "Borrow")["id"]
    library.push({MEMBERS: None})
    assert names(library.cli.json("journey", "refine", id)) == ["Borrow"]
    assert "WAYLINE_MODEL" in done(library, JOURNEY_REFINE, id=id, feedback="Renew it")["error"]
    assert [it["text"] for it in library.get(JOURNEY, id=id)["unresolvedFeedback"]] == ["Renew it"]


def test_approval_aligns_into_a_file_that_passes_that_reuse_restores_and_archiving_removes(shop_project):
    project = shop_project
    (journey,) = project.get(JOURNEYS)["nodes"]
    alignment = eventually(lambda: project.get(ALIGNMENT, id=journey["id"]))
    assert [it["scenarioId"] for it in alignment["scenarios"]] == [it["scenarioId"] for it in journey["steps"]]
    project.cli("pull")
    project.cli.write(alignment["path"], "spoilt")
    assert project.cli.json("journey", "align", journey["name"], "--reuse") == alignment
    assert [it["status"] for it in project.cli.json("test")["scenarios"]] == ["passed"] * 5

    project.cli("journey", "archive", journey["id"])
    assert project.cli.json("pull")["removed"] == [alignment["path"]]
    for verb in ("restore", "approve"):
        project.cli("journey", verb, journey["id"])
    eventually(lambda: alignment["path"] in project.get("{ fileHashes }"))

    cart = "features/customer/cart.feature"
    assert project.push({cart: project.content(cart).replace(b"as a customer", b"as a regular")})["staleJourneys"]
    assert alignment["path"] not in project.get("{ fileHashes }")
    project.push({alignment["path"]: alignment["text"]})
    assert alignment["path"] not in project.get("{ fileHashes }")


def test_a_model_surveys_names_then_reads_and_may_propose(model, model_project):
    model_project.push(LIBRARY)
    model.script("Survey", survey("Join", "s999"), survey("Join", "Borrow"), survey("Join", "Borrow"))
    model.script("Validation", journey_of("Join", PAY | {"gherkin": "no"}), journey_of("Join", "Borrow", PAY))
    (id,) = done(model_project, JOURNEY_DISCOVER, intent="read a book")["outcome"]["journeyIds"]
    assert names(model_project.get(JOURNEY, id=id)) == ["Join", "Borrow", "Pay"]
    assert proposals(model_project) == 1
    assert "I join the library" not in model.asked("Survey")[0].prompt
    assert "no scenario 's999'" in model.asked("Survey")[1].last
    assert "I join the library" in model.asked("Validation")[0].prompt
    assert done(model_project, JOURNEY_DISCOVER)["outcome"] == {"journeyIds": [], "model": "openai:scripted"}


def test_a_large_suite_is_searched_within_a_bounded_prompt(model, model_project):
    many = "".join(f"  Scenario: Count shelf {n}\n    When I count {n}\n    Then it fits\n" for n in range(2000))
    model_project.push(LIBRARY | {"shelves.feature": f"Feature: Shelves\n{many}"})
    model.script("Survey", {"searches": ["join", "borrow"], "sketches": []}, survey("Join", "Borrow"))
    model.script("Validation", journey_of("Join", "Borrow"))
    assert len(done(model_project, JOURNEY_DISCOVER, intent="count")["outcome"]["journeyIds"]) == 1
    assert max(len(asked.prompt) for asked in model.requests) < 20_000


def test_a_model_that_keeps_inventing_leaves_nothing_behind(model, model_project):
    model_project.push(LIBRARY)
    model.script("Survey", survey("Join", "Borrow"))
    model.always("Validation", journey_of("Join", PAY, "s999"))
    assert "no scenario 's999'" in done(model_project, JOURNEY_DISCOVER)["error"]
    assert (model_project.get(JOURNEYS)["nodes"], proposals(model_project)) == ([], 0)


def test_refinement_runs_alone_spares_an_edit_and_resolves_only_what_it_read(model, model_project):
    project, gate = model_project, threading.Semaphore(0)
    project.push(LIBRARY)
    id = project.journey("Join", "Borrow")["id"]
    model.always("Refinement", lambda asked: gate.acquire(timeout=60) and journey_of("Join", "Borrow", "Return")(asked))
    job = project.mutate(JOURNEY_REFINE, id=id, feedback="Bring it back")["job"]
    eventually(lambda: model.requests)
    assert project.refused(JOURNEY_REFINE, id=id)["code"] == "CONFLICT"
    project.mutate(JOURNEY_RENAME, id=id, version=1, name="Mine")
    gate.release()
    assert "edited or approved meanwhile" in project.finished(job["id"])["error"]
    assert project.get(JOURNEY, id=id)["name"] == "Mine"
    project.mutate(JOB_RETRY, id=job["id"])
    eventually(lambda: len(model.requests) == 2)
    project.mutate(JOURNEY_COMMENT, id=id, text="Later")
    gate.release()
    assert project.finished(job["id"])["outcome"]["version"] == 3
    refined = project.get(JOURNEY, id=id)
    assert "Bring it back" in model.requests[1].last
    assert (names(refined), [it["text"] for it in refined["unresolvedFeedback"]]) == (
        ["Join", "Borrow", "Return"],
        ["Later"],
    )


def test_an_alignment_that_loses_a_check_fails_and_can_be_restarted(model, model_project):
    project, source = model_project, LIBRARY["features/loans.feature"].replace("renew a loan", 'renew "Emma"')
    project.push({"loans.feature": source})
    model.always("AlignmentEdits", {"dropped": [{"scenario": 2, "step": 3, "because": "x"}], "changed": []})
    id = project.journey("Borrow", "Renew", approved=True)["id"]
    (job,) = project.get("{ jobs { nodes { id } } }")["nodes"]
    assert "only a Given may be dropped" in project.finished(job["id"])["error"]
    assert project.get(ALIGNMENT, id=id) is None
    change = {"scenario": 2, "old": "Emma", "new": "Dune", "because": "One book."}
    model.script("AlignmentEdits", {"dropped": [{"scenario": 2, "step": 1, "because": "Open."}], "changed": [change]})
    assert done(project, JOURNEY_ALIGN, id=id)["status"] == "SUCCEEDED"
    alignment = project.get(ALIGNMENT, id=id)
    assert "-    Given the library is open" in alignment["diff"] and '+    When I renew "Dune"' in alignment["diff"]
    assert project.content(alignment["path"]).decode() == alignment["text"]
    assert project.content("loans.feature").decode() == source


def test_a_killed_workers_discovery_is_done_once_by_the_next(model, own_deployment, tmp_path):
    settings = model.settings | {"WAYLINE_ENABLE_SCENARIO_PROPOSALS": "false"}
    own_deployment.serve()
    worker = own_deployment.work(**settings)
    project = own_deployment.new_project(tmp_path / "copy")
    project.push(LIBRARY)
    model.always("Survey", survey("Join", "Borrow"))
    model.script("Validation", SILENCE, journey_of("Join", PAY), journey_of("Join", "Borrow"))
    job = project.mutate(JOURNEY_DISCOVER)["job"]
    eventually(lambda: model.asked("Validation"))
    (child,) = psutil.Process(worker.pid).children()
    worker.kill()
    eventually(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)
    own_deployment.end_leases()
    own_deployment.work(**settings)
    assert project.finished(job["id"])["attempt"] == 2
    assert [names(it) for it in project.get(JOURNEYS)["nodes"]] == [["Join", "Borrow"]]
    assert "proposals are off" in model.requests[-1].last
