import io

import pytest
from PIL import Image

from tests.fixtures.deployment import eventually
from wayline.service.client.operations.executions import EXECUTION, JOURNEY_RUN
from wayline.service.client.operations.jobs import JOB_CANCEL

STEPS = "user-journey-tests/step_definitions/steps.js"


def statuses(execution):
    return {step["text"]: step["status"] for step in execution["steps"]}


def aimed_at(project, shop, feature, steps=""):
    settings = f'[target]\nbaseUrl = "{shop.url}"\nreset = {{ path = "/reset" }}\n'
    project.push({"wayline.toml": settings, "a.feature": f"Feature: A\n{feature}", STEPS: steps})
    return project.journey(*(scenario["id"] for scenario in project.scenarios()), approved=True)["id"]


def test_the_demo_journey_passes_and_its_background_runs_once(shop_project):
    done = shop_project.cli("journey", "run", "Buy a product", "--json")
    assert done.json["result"] == "passed"
    assert [step["text"] for step in done.json["steps"]].count("I am signed in as a customer") == 1
    assert set(statuses(done.json).values()) == {"passed"}
    assert "✓ And I am charged $16.90" in done.stderr


def test_a_planted_fault_fails_the_right_step_with_an_encrypted_screenshot(shop_project, demo_shop, deployment):
    demo_shop.plant()
    execution = shop_project.cli.json("journey", "run", "Buy a product", "--out", "out", status=1)
    (failed,) = [step for step in execution["steps"] if step["status"] == "failed"]
    assert (execution["result"], failed["text"]) == ("failed", "I am charged $16.90")
    assert statuses(execution)["I open my order history"] == "skipped"
    screenshot = next(piece for piece in failed["evidence"] if piece["kind"] == "SCREENSHOT")
    saved = (shop_project.folder / "out" / screenshot["name"]).read_bytes()
    assert Image.open(io.BytesIO(saved)).size == (1280, 800)
    (stored,) = (deployment.home / "evidence").glob(f"*/{screenshot['id']}")
    assert b"PNG" not in stored.read_bytes()[:20] and saved[100:140] not in stored.read_bytes()
    stranger = deployment.new_project(shop_project.folder.with_name("other"))
    assert stranger.request("GET", screenshot["url"]).status_code == 404


def test_a_journey_across_features_runs_against_djangos_admin(project, django_admin):
    django_admin.working_copy(project.folder)
    project.cli("push")
    scenarios = project.cli.json("scenario", "list")
    project.journey(*(scenario["id"] for scenario in scenarios), name="Keep records", approved=True)
    execution = project.cli.json("journey", "run", "Keep records")
    assert execution["result"] == "passed"
    assert len({step["path"] for step in execution["steps"]}) >= 4


def test_an_outline_runs_each_row_and_an_undefined_step_prints_a_definition(project, demo_shop):
    feature = "Scenario Outline: Count\nWhen I note <n>\nExamples:\n|n|\n|1|\n|2|\nScenario: Fly\nThen I fly 3 times"
    feature += "\n@manual\nScenario: Phone\nThen they answer"
    journey = aimed_at(
        project, demo_shop, feature, 'When("I note {int}", (n) => print((world.sum = (world.sum ?? 0) + n)));'
    )
    done = project.cli("journey", "run", journey, "--json", status=1)
    assert [(step["status"], step["output"].strip()) for step in done.json["steps"]] == [
        ("passed", "1"),
        ("passed", "3"),
        ("undefined", ""),
    ]
    assert 'Then("I fly {int} times"' in done.stderr
    assert "Left out, as it is tagged @manual: Phone" in done.stderr


def test_text_that_postgresql_refuses_is_stored_harmlessly(project, demo_shop):
    journey = aimed_at(
        project, demo_shop, "Scenario: A\nWhen I shout", r'When("I shout", () => { print("a\0b\ud800"); throw "\0"; });'
    )
    execution = project.cli.json("journey", "run", journey, status=3)
    assert execution["result"] == "error"
    assert execution["steps"][0]["output"].startswith("a\ufffdb")


@pytest.mark.parametrize(
    ("feature", "cause"), [("Scenario: A", "has no steps"), ("Scenario: A\nWhen <n>\nExamples:\n|n|", "has no rows")]
)
def test_a_scenario_that_would_check_nothing_is_no_pass(project, demo_shop, feature, cause):
    journey = aimed_at(project, demo_shop, feature)
    for verb in ("run", "generate"):
        (error,) = project.cli.json("journey", verb, journey, status=1)["errors"]
        assert error["code"] == "REFUSED" and f"a.feature:2: this scenario {cause}" in error["message"]


def test_a_run_is_refused_with_its_remedy(library):
    draft = library.journey("Join")["id"]
    assert "approve it first" in library.cli("journey", "run", draft, status=1).stderr
    library.cli("journey", "approve", draft)
    assert "add [target]" in library.cli("journey", "run", draft, status=2).stderr


def test_a_target_serves_one_run_at_a_time_and_is_reset_after_a_cancelled_one(project, demo_shop):
    journey = aimed_at(project, demo_shop, "Scenario: A\nWhen I linger", 'When("I linger", () => app.wait(10000));')
    first = project.mutate(JOURNEY_RUN, id=journey)
    eventually(lambda: statuses(project.get(EXECUTION, id=first["execution"]["id"])) == {"I linger": "RUNNING"})
    project.push({STEPS: 'When("I linger", () => {});'})
    second = project.mutate(JOURNEY_RUN, id=journey)
    log = "query ($id: ID!) { job(id: $id) { log { nodes { text } } } }"
    eventually(lambda: "another job is using" in str(project.get(log, id=second["job"]["id"])))
    project.mutate(JOB_CANCEL, id=first["job"]["id"])
    assert project.finished(second["job"]["id"])["outcome"]["result"] == "passed"
    assert "so it is reset first" in str(project.get(log, id=second["job"]["id"]))
    cancelled = project.get(EXECUTION, id=first["execution"]["id"])
    assert (cancelled["status"], cancelled["result"], statuses(cancelled)) == (
        "CANCELLED",
        None,
        {"I linger": "SKIPPED"},
    )


def test_a_retried_run_exits_with_its_result(project, demo_shop):
    held = 'while (app.request("GET", "/api/fault").json.name) app.wait(50);'
    steps = f'Then("it fails", () => {{ {held} app.assert(false); }});'
    demo_shop.plant()
    job = project.mutate(JOURNEY_RUN, id=aimed_at(project, demo_shop, "Scenario: A\nThen it fails", steps))["job"]
    project.mutate(JOB_CANCEL, id=job["id"])
    demo_shop.plant(None)
    assert project.cli.json("job", "retry", job["id"], status=1)["outcome"]["result"] == "failed"
