"""`wayline prove` and `wayline test --suite`, under the real Cucumber runners."""

import json
import sys

import psutil
import pytest

from tests.fixtures.deployment import eventually
from tests.fixtures.forks import start_wayline
from tests.fixtures.pseudo_terminal import on_a_terminal
from tests.fixtures.suites import RUNNERS, commit_all, write_suite
from wayline.service.core.suites.case import Case
from wayline.workers.suites.execute import run_suite
from wayline.workers.suites.suite import find_suite

STEPS = "features/steps/library.py"
RECEIPT = """\
Feature: Receipts
  Scenario: Get a receipt
    Given I am a member
    When I borrow "Emma"
    Then I get a receipt
"""
# What each team has set up that a proof must not honour: reports in its own folder, retries and an early exit.
SETTINGS = {
    "behave": ("behave.ini", "[behave]\nformat = json\noutfiles = REPORT\nstop = true\n"),
    "pytest-bdd": ("pytest.ini", "[pytest]\naddopts = --disable-plugin-autoload -p pytest-bdd -x --junitxml=REPORT\n"),
    "cucumber-js": ("cucumber.json", '{"default": {"format": ["json:REPORT"], "retry": 2, "failFast": true}}'),
    "playwright-bdd": (
        "playwright.config.js",
        "const testDir = require('playwright-bdd').defineBddConfig("
        "{ features: 'features/*.feature', steps: 'features/steps/*.js' });\n"
        "module.exports = { testDir, retries: 2, maxFailures: 1, reporter: [['json', { outputFile: 'REPORT' }]] };\n",
    ),
}


def verdicts(proof):
    return {scenario["name"]: scenario["verdict"] for scenario in proof["scenarios"]}


def files(folder):
    found = (file for file in folder.rglob("*") if file.is_file() and ".wayline" not in file.parts)
    return {file: file.read_bytes() for file in found}


def edit(cli, path, old, new):
    text = (cli.cwd / path).read_text()
    assert old in text
    cli.write(path, text.replace(old, new))


@pytest.mark.parametrize("runner", [*RUNNERS, "ruby"])
def test_each_runner_gives_the_same_verdicts_and_the_teams_files_stay(cli, runner):
    write_suite(cli.cwd, runner, ("loans", "desk"))
    if runner in SETTINGS:
        path, text = SETTINGS[runner]
        cli.write(path, text.replace("REPORT", str(cli.write("reports/last", "the team's own"))))
    before = files(cli.cwd)

    proof = cli.json("prove", status=1)

    assert verdicts(proof) == {
        "Borrow a book": "proven",
        "Return a book": "proven",
        "Get a receipt": "unproven",
        "Pay a fine": "proven",
        "Start with an empty shelf": "proven",
        "Print a statement": "inconclusive",
    }
    assert proof["holds"] is False
    (weak,) = proof["weakDefinitions"]
    assert "I get a receipt" in (cli.cwd / weak["path"]).read_text().splitlines()[weak["line"] - 1]
    assert weak["scenarios"] == [{"path": "features/desk.feature", "line": 7, "name": "Get a receipt"}]
    assert files(cli.cwd) == before


def test_the_report_leads_with_definitions_and_a_waiver_lasts_until_one_changes(cli):
    write_suite(cli.cwd, "behave", ())
    cli.write("features/receipts.feature", RECEIPT)

    report = cli("prove", "--out", "proof", status=1).stdout
    assert report.index(f"{STEPS}:44  I get a receipt") < report.index("it passes without its When steps")
    assert verdicts(json.loads((cli.cwd / "proof/proof.json").read_text())) == {"Get a receipt": "unproven"}

    annotations = cli("prove", "--format", "github", status=1).stdout
    assert "::error file=features/receipts.feature,line=2,title=UNPROVEN::Get a receipt is unproven" in annotations
    assert "1 kept from an earlier run" in annotations

    cli("waive", "Get a receipt", "--reason", "It is on paper")
    edit(cli, STEPS, '== "printed"', '== "on paper"')
    assert cli.json("prove")["scenarios"][0]["waiver"] == "It is on paper"

    edit(cli, STEPS, "    pass\n", "    return\n")
    assert "its waiver has lapsed" in cli("prove", status=1).stdout
    assert "no suite is recognised in features/steps" in cli("prove", "features/steps", status=2).stderr


def test_a_survivor_counts_only_if_it_passes_alone(cli):
    write_suite(cli.cwd, "behave", ())
    cli.write(
        "features/steps/lamp.py",
        "from pathlib import Path\nfrom behave import when, then\n"
        "when('I light the lamp')(lambda context: Path('lit').touch())\n"
        "@then('it is lit')\ndef lit(context):\n    assert Path('lit').exists()\n",
    )
    cli.write(
        "features/lamp.feature", "Feature: Lamp\n  Scenario: Light\n    When I light the lamp\n    Then it is lit\n"
    )
    assert verdicts(cli.json("prove")) == {"Light": "proven"}


def test_a_copy_that_kills_the_runner_costs_only_its_own_verdict(cli):
    write_suite(cli.cwd, "behave", ("loans", "desk"))
    edit(
        cli,
        STEPS,
        "def receipt(context):\n    pass",
        'def receipt(context):\n    context.member["shelf"] or os._exit(9)',
    )
    edit(cli, STEPS, "from pathlib", "import os\nfrom pathlib")
    found = verdicts(cli.json("prove", "--jobs", "2"))
    assert (found["Get a receipt"], found["Pay a fine"], found["Borrow a book"]) == ("inconclusive", "proven", "proven")


def test_since_proves_what_a_branch_changed_and_a_failing_scenario_is_no_green(cli):
    write_suite(cli.cwd, "behave", ("loans", "desk"))
    commit_all(cli.cwd)
    assert cli.json("prove", "--since", "main") == {"holds": True, "scenarios": [], "weakDefinitions": [], "errors": []}
    assert "no commit of that name" in cli("prove", "--since", "--help-me", status=2).stderr

    edit(cli, "features/loans.feature", 'When I borrow "Dune"', 'When I borrow "Ulysses"')
    edit(cli, STEPS, "days * 2", "days + days")
    proof = cli.json("prove", "--since", "main", status=1)
    assert verdicts(proof) == {"Borrow a book": "inconclusive", "Pay a fine": "proven"}
    assert "it fails as it stands" in proof["scenarios"][1]["reason"]


@pytest.mark.quick
def test_a_suite_runs_in_passes_that_make_a_bundle(cli):
    write_suite(cli.cwd, "behave")
    cli.write("behave.ini", "[behave]\ndefault_tags = not @wip\n")
    edit(cli, "features/loans.feature", "  Scenario: Return", "  @wip\n  Scenario: Return")
    edit(cli, "features/loans.feature", 'I return "Dune"', "I lose it")

    gating = cli.json("test", "--suite", "behave", "--pass", "gating", "--out", "build")
    wip = cli.json("test", "--suite", "behave", "--pass", "wip", "--out", "build")
    assert [(it["name"], it["line"], it["status"]) for it in gating["scenarios"]] == [("Borrow a book", 8, "passed")]
    assert [step["status"] for step in wip["scenarios"][0]["steps"]] == ["passed", "passed", "undefined", "skipped"]
    assert "gating: passed" in cli("results", "bundle", "build").stdout

    cli.write("BROKEN", "")
    assert "Dune is not on the shelf" in cli("test", "--suite", "behave", "--tags", "@smoke", status=1).stdout
    assert "takes no --headed" in cli("test", "--suite", "behave", "--headed", status=2).stderr


def test_a_failed_fixture_of_pytest_fails_its_scenario(cli):
    write_suite(cli.cwd, "pytest-bdd")
    edit(cli, "test_library.py", "    return {}", "    yield {}\n    assert False, 'the desk is left untidy'")
    result = cli.json("test", "--suite", "pytest-bdd", status=1)
    assert "the desk is left untidy" in result["error"]["message"]


def test_a_scenario_that_a_hook_of_behave_marks_as_failed_is_no_pass(cli):
    write_suite(cli.cwd, "behave")
    cli.write("features/environment.py", "def after_scenario(context, scenario):\n    scenario.set_status('failed')\n")
    assert "marked the scenario as failed" in cli("test", "--suite", "behave", status=1).stdout


def test_an_undefined_step_of_playwright_bdd_costs_only_its_own_scenario(cli):
    write_suite(cli.cwd, "playwright-bdd")
    # This one test has Playwright load its files as it does for any team.
    (cli.cwd / "env/bin/node").unlink()
    edit(cli, "features/loans.feature", 'I return "Dune"', "I lose it")
    borrow, give_back = cli.json("test", "--suite", "playwright-bdd", status=1)["scenarios"]
    assert borrow["status"] == "passed"
    assert [step["status"] for step in give_back["steps"]] == ["passed", "passed", "undefined", "skipped"]


def test_a_suite_whose_definitions_cannot_be_read_keeps_no_outcome(cli):
    write_suite(cli.cwd, "behave", ())
    cli.write("features/receipts.feature", RECEIPT)
    (cli.cwd / STEPS).rename(cli.cwd / "steps.code")
    cli.write(STEPS, "import behave\nexec(open('steps.code').read())\n")
    cli.write("wayline.toml", '[suites.own]\nrunner = "behave"\n')
    assert verdicts(cli.json("prove", status=1)) == {"Get a receipt": "unproven"}
    edit(
        cli,
        "steps.code",
        "def receipt(context):\n    pass",
        'def receipt(context):\n    assert context.member["shelf"]',
    )
    assert verdicts(cli.json("prove")) == {"Get a receipt": "proven"}


async def test_a_joined_case_of_pytest_finds_the_definitions_of_each_of_its_modules(tmp_path):
    write_suite(tmp_path, "pytest-bdd")
    (tmp_path / "door.feature").write_text("Feature: Door\n  Scenario: Leave\n    Then I hold a book\n")
    (tmp_path / "test_door.py").write_text(
        "from pytest_bdd import scenarios, then\nscenarios('door.feature')\n"
        "@then('I hold a book')\ndef holds(member):\n    assert member['shelf'] == ['Dune']\n"
    )
    suite = find_suite(tmp_path)
    pickles = {pickle.name: pickle for pickle in suite.pickles()}
    execution = await run_suite(suite, [Case.joined("Visit", [pickles["Borrow a book"], pickles["Leave"]])])
    assert [step.status for step in execution.result.scenarios[0].steps] == ["passed"] * 4


def test_a_terminal_shows_a_bar_with_a_count(cli):
    write_suite(cli.cwd, "behave")
    assert "[--------------------] 0/2 Running the suite" in on_a_terminal(cli, "prove")


def test_waylines_own_features_get_its_own_proof(cli, web):
    cli.write("wayline.toml", f'[target]\nbaseUrl = "{web.url}"\n')
    outline = "  Scenario Outline: Look <n>\n    When I look\n    Then all is well\n    Examples:\n|n|\n|1|\n|2|\n"
    cli.write("features/home.feature", f"Feature: Home\n{outline}")
    steps = 'When("I look", () => {});\nThen("all is well", () => app.assert(true));'
    cli.write("user-journey-tests/step_definitions/home.js", steps)
    proof = cli.json("prove", "features", status=1)
    assert (proof["holds"], verdicts(proof), proof["weakDefinitions"]) == (False, {"Look <n>": "unproven"}, [])
    assert len(proof["scenarios"]) == 1


def test_a_gap_that_a_branch_adds_to_waylines_own_features_is_annotated(cli, web):
    cli.write("wayline.toml", f'[target]\nbaseUrl = "{web.url}"\n')
    cli.write("features/old.feature", "Feature: Old\n  Scenario: Undefined\n    Then nobody knows\n")
    web.pages["/tea"] = "<p>Tea</p><button>Dead</button>"
    commit_all(cli.cwd)
    assert cli.json("prove", "features", "--since", "main")["scenarios"] == []

    steps = 'When I go to "/tea"\nAnd I click "Dead"\nThen I see "Tea"\n'
    cli.write("features/new.feature", f"Feature: New\nScenario: Click\n{steps}")
    (annotation,) = cli("prove", "features", "--since", "main", "--format", "github", status=1).stdout.splitlines()
    assert annotation.startswith("::error file=features/new.feature,line=2,title=GAP::'Click' has a gap")


def with_command(cli, code, timeout="1m"):
    write_suite(cli.cwd, "behave")
    command = json.dumps([sys.executable, "-c", code, "{report}", "{features}"])
    cli.write("wayline.toml", f'[suites.own]\nrunner = "command"\ncommand = {command}\ntimeout = "{timeout}"\n')


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("print('no database'); exit(7)", "exited with status 7 and wrote no report; its last lines:\n  no database"),
        ("import sys; open(sys.argv[1], 'w').write('[{')", "wrote a report that cannot be read"),
    ],
)
def test_a_runner_that_breaks_is_an_error_with_its_last_lines(cli, code, cause):
    with_command(cli, code)
    assert cause in cli("prove", status=3).stderr


def test_a_runner_that_stops_early_with_status_0_is_no_pass(cli):
    write_suite(cli.cwd, "behave")
    edit(cli, STEPS, 'context.member["shelf"].remove(title)', '__import__("os")._exit(0)')
    assert "exited with status 0 before it had finished" in cli("test", "--suite", "behave", status=3).stderr


def test_a_missing_runner_is_named(cli):
    write_suite(cli.cwd, "behave")
    (cli.cwd / ".venv").unlink()
    assert "behave is in no virtual environment, node_modules or PATH" in cli("prove", status=3, PATH="").stderr


def hanging(pid_file):
    """Code that starts a server of its own, which leaves the process group and outlives its parent."""
    server = f"import os, time; os.setsid(); os.fork() and exit(); open({str(pid_file)!r}, 'w').write(str(os.getpid()))"
    start = f"subprocess.run([sys.executable, '-c', {server + '; time.sleep(99)'!r}])"
    return f"import subprocess, sys, time; {start}; print('waiting', flush=True); time.sleep(99)"


def has_ended(pid_file):
    pid = int(pid_file.read_text())
    return not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_a_runner_that_hangs_is_ended_with_all_that_it_started(cli, tmp_path):
    with_command(cli, hanging(tmp_path / "pid"), timeout="2s")
    assert "its timeout of 2 s; its last lines:\n  waiting" in cli("test", "--suite", "own", status=3).stderr
    eventually(lambda: has_ended(tmp_path / "pid"))


def test_stopping_wayline_ends_the_runner(cli, tmp_path):
    with_command(cli, hanging(tmp_path / "pid"))
    with start_wayline(["prove"], cli.environment, cli.cwd) as process:
        eventually(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text())
        process.terminate()
        process.communicate()
    eventually(lambda: has_ended(tmp_path / "pid"))


def test_verdicts_reach_the_service_and_stand_beside_scenarios_and_promises(project):
    cli = project.cli
    write_suite(cli.cwd, "behave", ())
    cli.write("features/receipts.feature", f"@promise:DESK-1\n{RECEIPT}")
    cli("prove", status=1)
    cli("push")

    (scenario,) = cli.json("scenario", "list")
    assert (scenario["lastVerdict"]["verdict"], scenario["lastVerdict"]["outdated"]) == ("UNPROVEN", False)
    assert "unproven: it passes without its When steps" in cli("promise", "show", "DESK-1").stdout
    assert "1 unproven" in cli("promise", "list").stdout

    cli("waive", "Get a receipt", "--reason", "It is on paper")
    assert "Sent the verdicts on 1 scenario" in cli("prove").stderr
    assert "waived: It is on paper" in cli("scenario", "show", "Get a receipt").stdout

    edit(cli, "features/receipts.feature", "Emma", "Dune")
    cli("push")
    assert "outdated" in cli("scenario", "list").stdout
