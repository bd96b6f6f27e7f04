"""These drive generation's machinery with a scripted model. They say nothing of a real model's judgement."""

import pytest

from tests.fixtures.deployment import eventually
from tests.fixtures.model_server import SILENCE, review
from wayline.service.client.operations.executions import JOURNEY_RUN
from wayline.service.client.operations.journeys import JOURNEY_APPROVE
from wayline.service.client.operations.tests import JOURNEY_GENERATE, JOURNEY_TEST, JOURNEY_WAIVE, TEST

STEPS = "user-journey-tests/step_definitions/steps.js"
WAIVERS = "user-journey-tests/waivers.toml"
PAGE = """<h1>Lamp</h1><button onclick="document.querySelector('p').textContent = 'lit'">Switch</button><p>dark</p>"""
LIGHT = "Scenario: Light it\nWhen I switch\nThen it is lit\n"
SWITCH = 'When("I switch", () => app.click({ role: "button", name: "Switch" }));'
LIT = 'Then("it is lit", () => app.waitFor("p", { text: "lit" }));'
ALWAYS = 'Then("it is lit", () => app.waitFor("h1"));'
EXECUTION = "query ($id: ID!) { execution(id: $id) { purpose testId result evidence { kind } steps { path text } } }"


@pytest.fixture
def lamp(model_project, model, web):
    """`lamp(feature, steps)` pushes both, and approves a journey of all the scenarios."""
    web.pages |= {"/": PAGE, "/reset": (204, {}, "")}
    model.always("AlignmentEdits", {"changed": [], "dropped": [], "notes": []})

    def lamp(feature=LIGHT, steps="", project=model_project):
        settings = f'[target]\nbaseUrl = "{web.url}"\nreset = {{ path = "/reset" }}\n'
        project.push({"wayline.toml": settings, "a.feature": f"Feature: A\n{feature}", STEPS: steps})
        return project.journey(*(it["id"] for it in project.scenarios()), name="Lamp", approved=True)["id"]

    return lamp


def generate(project, model=None, *, monitor=False):
    """Only a test of the rehearsal pays for its passes."""
    queued = project.mutate(JOURNEY_GENERATE, id="Lamp", model=model, testOnly=not monitor)
    project.finished(queued["job"]["id"], timeout=280)
    return project.get(TEST, id=queued["test"]["id"])


def answer(*definitions, explanation="As asked.", **more):
    return {"explanation": explanation, "definitions": definitions, **more}


def scripts(project):
    return sorted(path for path in project.get("{ fileHashes }") if path.endswith(".js"))


def test_with_no_model_the_demo_passes_two_gates_and_runs_use_its_test(shop_project):
    test = shop_project.cli.json("journey", "generate", "Buy a product", "--test-only")
    assert (test["status"], test["gatesPassed"], test["review"]) == ("ACCEPTED", ["RUN", "PROOF"], None)
    assert [scenario["verdict"] for scenario in test["proof"]["scenarios"]] == ["PROVEN"] * 5
    assert "first two gates only" in shop_project.cli("journey", "test", "Buy a product").stdout
    gate_run = shop_project.get(EXECUTION, id=test["execution"]["id"])
    assert (gate_run["purpose"], gate_run["testId"]) == ("GENERATION", test["id"])
    assert {"TRACE", "REPORT"} <= {piece["kind"] for piece in gate_run["evidence"]}


def test_generation_is_refused_naming_what_is_missing(library):
    library.journey("Join", "Borrow", "Renew", name="J")
    assert "approve it first" in library.refused(JOURNEY_GENERATE, id="J")["message"]
    library.mutate(JOURNEY_APPROVE, id="J")
    library.mutate('mutation { scenarioMark(id: "Borrow", implemented: false) { errors { code } } }')
    message = library.refused(JOURNEY_GENERATE, id="J")["message"]
    assert "are not: step 2 (Borrow);" in message
    actions = library.get('{ journey(id: "J") { actions { name reason } } }')["actions"]
    assert {"name": "generate", "reason": message} in actions
    assert {"name": "refine", "reason": None} in actions
    assert library.acting_as("agent").refused(JOURNEY_GENERATE, id="J")["code"] == "FORBIDDEN"


def test_with_no_model_undefined_steps_are_listed_with_the_setting_that_would_write_them(lamp, model_project):
    lamp(steps=SWITCH)
    test = model_project.cli.json("journey", "generate", "Lamp", "--model", "rules", status=1)
    assert [step["step"] for step in test["stepsLeft"]] == ["Then it is lit"]
    assert "WAYLINE_MODEL" in test["blockedBy"]


def test_an_unproven_test_waits_for_a_persons_waiver_which_counts_locally_too(lamp, model_project):
    project = model_project
    lamp(steps=SWITCH + ALWAYS)
    test = generate(project, "rules")
    assert (test["status"], test["gatesPassed"]) == ("BLOCKED", ["RUN"])
    assert "'Light it' is unproven" in test["blockedBy"]
    waiver = {"id": "Lamp", "scenario": "Light it", "reason": "Seen by eye"}
    assert project.acting_as("agent").refused(JOURNEY_WAIVE, **waiver)["code"] == "FORBIDDEN"
    assert project.refused(JOURNEY_WAIVE, **waiver | {"reason": " "})["field"] == "reason"
    assert "it blocks 'Light it'" in project.refused(JOURNEY_WAIVE, **waiver | {"scenario": "x"})["message"]
    assert (
        "(waived: Seen by eye)" in project.cli("journey", "waive", "Lamp", "Light it", "--reason", "Seen by eye").stdout
    )
    project.cli("pull")
    assert project.cli.json("test", "--prove")["proof"]["scenarios"][0]["waiver"] == "Seen by eye"

    run = project.mutate(JOURNEY_RUN, id="Lamp")
    project.finished(run["job"]["id"])
    execution = project.get(EXECUTION, id=run["execution"]["id"])
    assert (execution["result"], execution["testId"], execution["steps"][0]["path"]) == (
        "PASSED",
        test["id"],
        test["path"],
    )

    project.push({STEPS: SWITCH + LIT, "a.feature": f"Feature: A\n{LIGHT}And it is lit"})
    test = project.get(JOURNEY_TEST, id="Lamp")["test"]
    assert (test["status"], test["outdated"], test["changedFiles"]) == ("ACCEPTED", True, [STEPS])


def test_the_agent_works_from_snapshots_and_one_conversation_takes_the_proofs_and_the_reviews_feedback(
    lamp, model_project, model
):
    lamp()
    better = LIT.replace('"p"', '{ role: "paragraph" }')
    model.script(
        "StepDefinitions",
        answer(fragment='app.secret("PIN");'),
        answer(fragment='app.click("button"); print("looked");'),
        answer(SWITCH, resume="next step"),
        answer(ALWAYS),
        answer(LIT),
        answer(better),
    )
    model.script("Review", review(maintainability="Select the paragraph by role."), review())
    test = generate(model_project)
    assert (test["status"], test["gatesPassed"]) == ("ACCEPTED", ["RUN", "PROOF", "REVIEW"])
    first, guessed, looked, _, unproven, rejected = model.asked("StepDefinitions")
    assert 'button "Switch"' in first.last
    assert "The names of the secrets are:" in first.prompt
    assert "the secret PIN needs WAYLINE_SECRET_PIN" in guessed.last
    assert "Printed: looked" in looked.last and 'text="lit"' in looked.last
    assert "passes without the When steps" in unproven.last
    assert 'The page that "When I switch" left' in unproven.last
    assert "Select the paragraph by role." in rejected.last and "passes without the When steps" in rejected.prompt
    assert 'button "Switch"' not in rejected.prompt
    assert better in model.asked("Review")[1].last
    assert 'click({"role": "button", "name": "Switch"})' in model.asked("Review")[1].last
    (written,) = set(scripts(model_project)) - {STEPS}
    assert model_project.content(written).decode().endswith(f"\n\n{SWITCH}\n\n{better}\n")


def test_eight_pages_are_seen_in_one_run_and_a_second_pass_that_fails_feeds_back(lamp, model_project, model, web):
    names = []
    for number in range(8):
        web.pages[f"/{number}"] = f"<h1>Page {number}</h1><a href=/{number + 1}>Next</a><img src=/gone>"
    web.pages |= {
        "/8": "<form method=post action=/join><input name=n><button>Join</button></form>",
        "/join": lambda visit: names.append(visit.body) or (303, {"Location": "/members"}, ""),
        "/members": lambda _: f"<ul><li>Founder<li>{names}</ul>",
        "/reset": lambda _: names.clear() or (204, {}, ""),
    }
    lamp("Scenario: Join\nWhen I join\nThen I am a member\n")
    enter = 'app.fill("input", world.name = NAME); app.click("button");'
    join = f'When("I join", () => {{ app.navigate("/8"); {enter} }});'
    member = 'Then("I am a member", () => app.waitFor("ul", { text: world.name }));'
    runs_before_the_gates = []

    def count_runs(_):
        runs_before_the_gates.append(sum(visit.path == "/" for visit in web.visits))
        return answer(member)

    model.script(
        "StepDefinitions",
        answer(fragment='app.navigate("/0");'),
        *[answer(fragment='app.click("a");')] * 8,
        answer(join.replace("NAME", '"Ann"'), fragment=enter.replace("NAME", '"Ann"'), resume="next step"),
        count_runs,
        answer(join.replace("NAME", '"Ann" + app.runId')),
    )
    model.script("Review", review())
    test = generate(model_project, monitor=True)
    assert (test["status"], test["rehearsal"]) == ("ACCEPTED", {"refusal": None})
    asked = model.asked("StepDefinitions")
    assert "The test becomes a monitor" in asked[0].prompt
    assert all(f'heading "Page {number}"' in asked[number + 1].last for number in range(8))
    assert f"Failed request: GET {web.url}gone answered 404" in asked[1].last
    assert "on the data of an earlier pass, 'Join' cannot fail" in asked[-1].last
    log = model_project.cli("job", "log", test["job"]["id"])
    before_the_gates = (log.stdout + log.stderr).partition("Gate 1")[0]
    assert (runs_before_the_gates, before_the_gates.count("Running the journey from its start")) == ([1], 2)


def test_a_misbehaving_model_is_corrected_and_then_fails_the_job_with_nothing_written(lamp, model_project, model):
    lamp(steps=SWITCH)
    faults = {
        "is not yours to change": answer('When("I switch", () => {});'),
        "also matches 'I switch'": answer('Then(/.*/, () => app.waitFor("h1"));'),
        "asserts without reading": answer('Then("it is lit", () => app.assert(true));'),
        "exactly one call": answer(f"globalThis.app = {{}};\n{LIT}"),
        "matches no step": answer('Then("Then it is lit", () => {});'),
    }
    model.script("StepDefinitions", *faults.values(), answer(impossible=[{"step": "I fly", "reason": "No."}]))
    test = generate(model_project)
    for fault, asked in zip(faults, model.asked("StepDefinitions")[1:], strict=True):
        assert fault in asked.last
    assert 'text="lit"' in model.asked("StepDefinitions")[3].last
    assert test["status"] == "BLOCKED"
    assert "no usable answer in 3 tries; the last: 'I fly' is not a step" in test["blockedBy"]
    assert scripts(model_project) == [STEPS]


def test_a_step_that_is_only_pretended_is_given_up_after_bounded_tries(lamp, model_project, model):
    lamp(steps='Then("it is lit", () => app.assert(app.text("p") === "lit"));')
    model.always(
        "StepDefinitions", lambda _: answer(f'When("I switch", () => {{ world.n = {len(model.requests)}; }});')
    )
    test = generate(model_project)
    assert "gave up at 'When I switch': its definition does nothing" in test["blockedBy"]
    assert len(model.asked("StepDefinitions")) == 5
    assert scripts(model_project) == [STEPS]


def test_a_malformed_review_blocks_and_the_next_job_goes_on_from_the_definitions(lamp, model_project, model):
    lamp(steps=SWITCH)
    model.script("StepDefinitions", answer(LIT))
    model.script("Review", "Looks good!", {"judgements": []}, review(false_passes=""))
    test = generate(model_project)
    assert (test["status"], test["gatesPassed"], test["review"]) == ("BLOCKED", ["RUN", "PROOF"], None)
    assert LIT in "".join(test["texts"].values())
    assert scripts(model_project) == [STEPS]
    model.script("Review", review())
    test = model_project.cli.json("journey", "generate", "Lamp", "--test-only")
    assert (test["status"], test["rehearsal"], len(model.asked("StepDefinitions"))) == ("ACCEPTED", None, 1)


def test_a_waiver_does_not_overrule_the_review(lamp, model_project, model):
    lamp(steps=SWITCH + ALWAYS)
    model.script("Review", review(outcome_coverage="It never looks at the light."))
    generate(model_project)
    test = model_project.mutate(JOURNEY_WAIVE, id="Lamp", scenario="Light it", reason="Fine")["test"]
    assert test["blockedBy"] == "the review objects on outcome coverage: It never looks at the light."
    assert not model.asked("StepDefinitions")


def test_an_impossible_step_is_left_for_a_person_until_its_scenario_is_tagged_manual(lamp, model_project, model):
    post = "Scenario: Post\nThen a letter comes"
    lamp(LIGHT + post, SWITCH + LIT)
    model.script("StepDefinitions", answer(impossible=[{"step": "a letter comes", "reason": "It is on paper."}]))
    test = generate(model_project)
    left = {"scenario": "Post", "step": "Then a letter comes", "reason": "It is on paper.", "blocks": True}
    assert (test["status"], test["stepsLeft"]) == ("BLOCKED", [left])
    model_project.push({"a.feature": f"Feature: A\n{LIGHT}@manual\n{post}"})
    test = generate(model_project, "rules")
    assert (test["status"], [step["blocks"] for step in test["stepsLeft"]]) == ("ACCEPTED", [False])


@pytest.mark.parametrize(("pushed", "status"), [(LIT, "BLOCKED"), ('When("else", () => {});', "ACCEPTED")])
def test_a_push_during_generation_blocks_only_if_it_touches_the_journey(lamp, model_project, model, pushed, status):
    lamp(steps=SWITCH)
    model.script("StepDefinitions", answer(LIT))
    model.script("Review", lambda _: model_project.push({STEPS: SWITCH + pushed}) and review())
    assert generate(model_project)["status"] == status
    assert len(scripts(model_project)) == (2 if status == "ACCEPTED" else 1)


def test_a_killed_workers_generation_is_finished_by_the_next(lamp, own_deployment, model, tmp_path):
    own_deployment.serve()
    worker = own_deployment.work(**model.settings)
    project = own_deployment.new_project(tmp_path / "own")
    lamp(steps=SWITCH, project=project)
    model.script("StepDefinitions", answer(LIT))
    model.script("Review", SILENCE, review())
    queued = project.mutate(JOURNEY_GENERATE, id="Lamp", testOnly=True)
    eventually(lambda: model.asked("Review"))
    assert project.refused(JOURNEY_GENERATE, id="Lamp")["code"] == "CONFLICT"
    worker.kill()
    worker.wait()
    own_deployment.end_leases()
    own_deployment.work(**model.settings)
    assert scripts(project) == [STEPS]
    job = project.finished(queued["job"]["id"])
    assert (job["attempt"], job["outcome"]["accepted"]) == (2, True)
    assert project.content(scripts(project)[0]).decode().count(LIT) == 1
