"""From a team's features to a failing monitor, under its own Cucumber runner."""

import io
import json

import pytest
from PIL import Image

from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import LOCAL, PlayedRunner, RunnerProcess
from tests.fixtures.suites import RUNNERS, write_suite
from tests.fixtures.terminal import terminal
from wayline.service.client.operations.agents import ALIGNMENT
from wayline.service.client.operations.monitors import MONITOR, RUN, RUNS
from wayline.service.core.traces.model import Replay
from wayline.service.host.browser_path import find_browser

pytestmark = pytest.mark.timeout(600)

# The second scenario passes only in the state that the first one leaves.
STORY = """\
Feature: A loan
  @promise:LEND @smoke
  Scenario: Borrow
    Given I am a member
    When I borrow "Dune"
    Then my shelf should contain "Dune"

  Scenario: Return
    When I return "Dune"
    Then my shelf should not contain "Dune"
"""


TAKES_A_PICTURE = """\
from pathlib import Path

def after_scenario(context, scenario):
    context.attach("image/png", Path("page.png").read_bytes())
"""


def suite_project(project, runner, story=STORY, scenarios=("Borrow", "Return")):
    write_suite(project.folder, runner, features=())
    project.cli.write("features/story.feature", story)
    project.cli("push")
    return project.journey(*scenarios, name="Loan", approved=True)


def suite_monitor(name, spec):
    head = f'apiVersion = "v1alpha1"\nkind = "Monitor"\n[metadata]\nname = "{name}"\n'
    return f'{head}[spec]\ninterval = "1d"\ntimeout = "15m"\nselector = {LOCAL}\n{spec}\n'


def run_now(project, name, status):
    (request,) = project.cli.json("monitor", "run", name, status=status)
    return project.get(RUN, id=request["id"])


def evidence_of(project, run):
    return {piece["kind"]: project.request("GET", piece["url"]).content for piece in run["evidence"]}


@pytest.mark.parametrize("runner", RUNNERS)
def test_a_journey_becomes_a_monitor_that_fails_when_the_application_does(project, runner):
    suite_project(project, runner)
    test = project.cli.json("journey", "generate", "Loan", "--suite", runner)
    assert [(it["name"], it["verdict"]) for it in test["proof"]["scenarios"]] == [
        ("Borrow", "PROVEN"),
        ("Return", "PROVEN"),
    ]
    promoted = project.cli.json("journey", "promote", "Loan", "--suite", runner, "--interval", "1d")
    assert f"--suite {runner}=FOLDER" in promoted["warnings"][0]
    assert "Dune" not in (project.folder / promoted["path"]).read_text().partition("[spec]")[2]

    (project.folder / "BROKEN").touch()
    with RunnerProcess(project, "host", "--suite", f"{runner}={project.folder}"):
        run = run_now(project, "loan", status=1)
    assert [(step["name"], step["result"]) for step in run["steps"]] == [
        ("Given I am a member", "PASSED"),
        ('When I borrow "Dune"', "PASSED"),
        ('Then my shelf should contain "Dune"', "FAILED"),
    ]
    assert (run["result"], run["origin"]["scenarioName"], run["origin"]["promiseIds"]) == ("FAILED", "Borrow", ["LEND"])
    assert run["error"].startswith("features/story.feature:6: ")


async def test_a_run_is_recorded_by_scenario_and_only_from_the_approved_text(project):
    journey = suite_project(project, "behave")
    cli, run = project.cli, ("journey", "run", "Loan", "--suite", "behave")
    passed = cli.json(*run)
    assert (passed["result"], passed["suite"]) == ("passed", "behave")
    borrow, give_back = (step["scenarioId"] for step in journey["steps"])
    assert [step["scenarioId"] for step in passed["steps"]] == [borrow] * 3 + [give_back] * 2

    broken = cli.write("BROKEN", "")
    assert [step["status"] for step in cli.json(*run, status=1)["steps"]] == [
        "passed",
        "passed",
        "failed",
        "skipped",
        "skipped",
    ]
    async with terminal(project, "runs") as tui:
        await tui.sees("Loan", "suite:behave", "Dune is not on the shelf")
    cli.write("monitors/smoke.toml", suite_monitor("smoke", 'suite = "behave"\ntags = "@smoke"'))
    assert "Dune is not on the shelf" in cli("monitor", "run", "monitors/smoke.toml", status=1).stdout
    broken.unlink()
    assert "editor" in project.acting_as("viewer").cli(*run, status=1).stderr
    assert "generate --suite behave" in cli("journey", "promote", "Loan", "--suite", "behave", status=1).stderr

    cli.write("features/story.feature", STORY.replace('return "Dune"', 'return "Emma"'))
    assert "has another revision of the scenario 'Return'" in cli(*run, status=3).stderr
    cli("push")
    assert "is stale" in cli(*run, status=1).stderr
    assert len(cli.json("execution", "list")) == 2


async def test_the_tui_takes_a_journey_to_a_monitor_and_ship_follows_a_changed_scenario(project, monkeypatch):
    suite_project(project, "behave")
    cli = project.cli
    monkeypatch.chdir(project.folder)
    async with terminal(project) as tui:
        await tui.sees("Loan")
        await tui.palette("Generate the test from a suite")
        await tui.sees("Accepted the suite behave", "It passes under behave")
        await tui.until(lambda: tui.view.subject["acceptedTest"])
        await tui.press("P")
        await tui.answer("1d")
        await tui.answer("")
        await tui.sees("Promoted Loan", "every 1")
        broken = cli.write("BROKEN", "")
        await tui.press("r")
        await tui.sees("Loan under behave: failed")
    broken.unlink()

    cli.write("features/story.feature", STORY.replace("Dune", "Emma"))
    cli("push")
    assert project.get(MONITOR, id="loan")["source"]["outdated"]
    cli("journey", "approve", "Loan")
    assert "--model is for a worker" in cli("journey", "ship", "Loan", "--model", "rules", status=2).stderr
    shipped = cli.json("journey", "ship", "Loan")
    assert (shipped["shipped"], shipped["test"]["suite"]) == (True, "behave")
    monitor = project.get(MONITOR, id="loan")
    assert (monitor["source"]["outdated"], monitor["intervalSeconds"]) == (False, 86400)


def test_undefined_steps_are_all_listed_with_snippets_in_the_runners_language(project):
    story = STORY.replace('I return "Dune"', "I wait 3 days").replace('my shelf should not contain "Dune"', 'I owe "2"')
    suite_project(project, "pytest-bdd", story)
    said = project.cli("journey", "generate", "Loan", "--suite", "pytest-bdd", status=1).stdout
    assert "@when(parsers.parse('I wait {value1:d} days'))" in said
    test = project.cli.json("journey", "test", "Loan")
    assert (test["status"], [it["step"] for it in test["stepsLeft"]]) == (
        "BLOCKED",
        ["When I wait 3 days", 'Then I owe "2"'],
    )


def test_a_weak_scenario_blocks_the_test_until_it_is_waived_and_no_worker_runs_that_test(project):
    suite_project(project, "behave", STORY.replace('my shelf should not contain "Dune"', "I get a receipt"))
    cli = project.cli
    assert "'Return' is unproven" in cli.json("journey", "generate", "Loan", "--suite", "behave", status=1)["blockedBy"]
    assert cli.json("journey", "waive", "Loan", "Return", "--reason", "By post")["status"] == "ACCEPTED"
    assert cli.json("journey", "show", "Loan")["testState"] == "ACCEPTED"
    assert "which no worker runs" in cli("journey", "promote", "Loan", status=1).stderr

    steps = project.folder / "features/steps/library.py"
    steps.write_text(steps.read_text().replace('assert title in context.member["shelf"],', "assert True,"))
    assert "'Borrow' is unproven" in cli.json("journey", "promote", "Loan", "--suite", "behave", status=1)["cause"]


def test_a_models_alignment_is_run_from_the_checkouts_copy(model, model_project):
    project = model_project
    change = {"scenario": 2, "old": "Emma", "new": "Dune", "because": "One book."}
    model.always("AlignmentEdits", {"dropped": [], "changed": [change]})
    story = STORY.replace('return "Dune"', 'return "Emma"')
    id = suite_project(project, "behave", story)["id"]
    eventually(lambda: project.get(ALIGNMENT, id=id))
    run = ("journey", "run", "Loan", "--suite", "behave")
    assert "`wayline pull` brings it" in project.cli(*run, status=3).stderr
    project.cli("pull")
    assert project.cli.json(*run)["steps"][3]["text"] == 'I return "Dune"'


def test_a_monitor_of_tags_runs_only_on_a_runner_with_its_suite_and_follows_that_checkout(project, tmp_path):
    checkout = write_suite(tmp_path / "checkout", "behave")
    Image.new("RGB", (8, 8), "red").save(checkout / "page.png")
    (checkout / "features/environment.py").write_text(TAKES_A_PICTURE)
    plain = PlayedRunner(project, "plain")
    pinned = 'scenarios = [{ path = "features/loans.feature", name = "Gone", revision = "0123456789abcdef" }]'
    files = {"smoke": 'suite = "library"\ntags = "@smoke"', "gone": f'suite = "library"\n{pinned}'}
    pushed = project.push({f"monitors/{name}.toml": suite_monitor(name, spec) for name, spec in files.items()})
    assert "start it with --suite library=FOLDER" in pushed["monitors"][0]["warnings"][0]
    assert plain.configuration["monitors"] == []

    with RunnerProcess(project, "host", "--suite", f"library={checkout}"):
        assert [it["runner"]["name"] for it in project.get(MONITOR, id="smoke")["states"]] == ["host"]
        assert len(run_now(project, "smoke", status=0)["steps"]) == 3
        assert "lacks the scenario 'Gone'" in run_now(project, "gone", status=3)["error"]
        (checkout / "BROKEN").touch()
        often = suite_monitor("smoke", files["smoke"]).replace('"1d"', '"5s"')
        project.push({"monitors/smoke.toml": often})
        (failed, *_) = eventually(lambda: project.get(RUNS, result="FAILED", manual=False)["nodes"], 120)
    run = project.get(RUN, id=failed["id"])
    assert run["steps"][-1]["name"] == 'Borrow a book: Then my shelf should contain "Dune"'
    attached = evidence_of(project, run)
    assert b"'shelf': []" in attached.pop("SNAPSHOT")
    assert attached == {"SCREENSHOT": (checkout / "page.png").read_bytes()}
    assert "Borrow a book: When I borrow" in project.request("GET", "/metrics").text


def test_a_plain_playwright_project_is_a_monitor_with_a_screenshot_and_a_replay_of_its_retry(project, web):
    write_suite(project.folder, "playwright")
    web.pages["/"] = "<input aria-label=Title><button onclick=\"console.error('Lost')\">Borrow</button>"
    settings = {"baseURL": web.url, "launchOptions": {"executablePath": str(find_browser())}}
    project.cli.write("use.json", json.dumps(settings))
    (project.folder / "BROKEN").touch()
    project.push({"monitors/plain.toml": suite_monitor("plain", 'suite = "e2e"\nretries = 1')})
    with RunnerProcess(project, "host", "--suite", f"e2e={project.folder}"):
        run = run_now(project, "plain", status=1)
    assert [step["name"].partition(": ")[0] for step in run["steps"]] == ["Count to two", *["Borrow a book"] * 2]
    assert "Dune is not on the shelf" in run["error"]
    attached = evidence_of(project, run)
    assert b"shelf.txt:\n[]" in attached["SNAPSHOT"]
    assert Image.open(io.BytesIO(attached["SCREENSHOT"])).size == (1280, 720)
    replay = Replay.model_validate_json(attached["REPLAY"])
    borrowing, checking = replay.steps
    assert (borrowing.title, checking.title) == ("I borrow a book", 'my shelf should contain "Dune"')
    assert [action.verb for action in borrowing.actions] == ["Navigate", "Fill", "Click"]
    assert [request.status for request in borrowing.actions[0].network] == [200]
    assert "error: Lost" in [trouble for _, action in replay.actions for trouble in action.troubles]
    assert "Dune is not on the shelf" in checking.actions[-1].error
    assert replay.screenshots and b"a typed secret" not in attached["REPLAY"]


@pytest.mark.parametrize(
    ("pair", "message"),
    [("library", "NAME=FOLDER"), ("a b=.", "a suite's name"), ("x=gone", "no such"), ("x=.", "no suite")],
)
def test_a_runner_does_not_start_without_its_suite(cli, pair, message):
    assert message in cli("runner", "--suite", pair, status=2).stderr
