import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from wayline.service.core.errors import BadFiles
from wayline.service.host.report_files import read_results

CASES = Path(__file__).parents[1] / "cases"


def report(status, name="Borrow"):
    steps = [{"keyword": "When ", "name": "I borrow", "result": {"status": status}}]
    return json.dumps([{"uri": "a.feature", "elements": [{"name": name, "line": 2, "steps": steps}]}])


@pytest.mark.parametrize("file", sorted(CASES.glob("*/cucumber.json")), ids=lambda file: file.parent.name)
def test_each_case_gives_its_expected_statuses(cli, file):
    shown = cli.json("results", "show", file)["scenarios"]
    assert [each["status"] for each in shown] == json.loads(file.with_name("expect.json").read_text())["statuses"]


@pytest.mark.parametrize(
    "folder", [file.parent for file in sorted(CASES.glob("suites/*/cucumber.json"))], ids=lambda folder: folder.name
)
def test_each_unfinished_or_retried_run_reads_as_it_went(cli, folder):
    expected = json.loads((folder / "expect.json").read_text())
    shutil.copytree(folder, cli.cwd, dirs_exist_ok=True)
    shown = json.loads(cli("results", "show", "cucumber.json", "--json", status=expected.get("exit", 0)).stdout)
    assert [each["status"] for each in shown.get("scenarios", [])] == expected["statuses"]
    if "outcome" in expected:
        assert shown["passes"][0]["outcome"] == expected["outcome"]
    assert any(each["flaky"] for each in shown.get("scenarios", [])) == (folder.name == "passed-on-retry")


TAGGED = """\
Feature: F
  Scenario: Borrow
    When I borrow
  Scenario: Return <n>
    When I return <n>
    Examples:
      | n |
      | 1 |
  @wip
  Scenario: Renew
    When I borrow
  @manual
  Scenario: Browse
    When I browse
"""


def test_scenarios_of_the_reported_passes_that_have_no_result_are_listed(cli):
    cli.write("specs/a.feature", TAGGED)
    cli.write("out/gating/cucumber.json", report("passed"))
    cli.write("out/wip/cucumber.json", "[]")
    row = {"path": "a.feature", "line": 8, "name": "Return 1"}
    bundled = cli.json("results", "bundle", "out", "--features", "specs")
    assert (bundled["missing"], list(bundled["passes"])) == ([row], ["gating"])
    said = cli("results", "show", "out/gating/cucumber.json", "--features", "specs").stdout
    assert "No result for 2 scenarios:\n  a.feature:8: Return 1\n  a.feature:10: Renew\n" in said


def test_a_wip_scenario_that_ran_in_the_gating_pass_is_refused_but_not_one_that_was_left_out(cli):
    cli.write("a.feature", TAGGED)
    cli.write("out/gating/cucumber.json", report("passed", "Renew"))
    assert "@wip scenarios, such as 'Renew'" in cli("results", "bundle", "out", status=1).stderr
    assert not (cli.cwd / "out/evidence.json").exists()
    cli.write("out/gating/cucumber.json", report("skipped", "Renew"))
    properties = cli.write("out/gating/allure-results/environment.properties", "cli_version=0\nruntime=JDK 21")
    cli("results", "bundle", "out", "--cli-version", "2.0")
    assert properties.read_text() == "runtime=JDK 21\ncli_version=2.0\n"


def test_an_undefined_step_that_pytest_bdd_leaves_out_is_no_pass(cli):
    cli.write("f/a.feature", "Feature: A\n  Scenario: Whole\n    Given x\n  Scenario: Short\n    Given x\n    Then y\n")
    cli.write("test_a.py", "from pytest_bdd import *\nscenarios('f')\n@given('x')\ndef x(): ...")
    pytest_bdd = [sys.executable, "-m", "pytest", "-p", "pytest_bdd.plugin", "--cucumberjson", "cucumber.json"]
    alone = cli.environment | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    assert subprocess.run(pytest_bdd, cwd=cli.cwd, env=alone, capture_output=True).returncode == 1
    shown = cli.json("results", "show", "cucumber.json", "--features", ".")["scenarios"]
    assert [(each["name"], each["status"]) for each in shown] == [("Whole", "passed"), ("Short", "undefined")]


@pytest.mark.quick
def test_a_bundle_records_where_each_pass_came_from_and_reads_back(cli):
    cli.write("out/gating/cucumber.json", report("passed"))
    cli.write("out/gating/junit/results.xml", "<testsuite/>")
    cli.write("out/wip/cucumber.json", report("undefined", "Renew \x1b[2J"))
    ci = {"SHA": "abc123", "SERVER_URL": "https://ci.test", "REPOSITORY": "team/shop", "RUN_ID": "9"}
    cli(
        "results",
        "bundle",
        "out",
        "--os",
        "windows",
        "--cli-version",
        "2.0",
        **{f"GITHUB_{k}": v for k, v in ci.items()},
    )
    evidence = json.loads((cli.cwd / "out/evidence.json").read_text())
    gating, wip = evidence.pop("passes").values()
    assert evidence == {
        "schema_version": 1,
        "commit_sha": "abc123",
        "cli_version": "2.0",
        "os": "windows",
        "run_url": "https://ci.test/team/shop/actions/runs/9",
    }
    assert gating["paths"] == {"cucumber_json": "gating/cucumber.json", "junit": "gating/junit"}
    assert (gating["outcome"], gating["scenarios"]["passed"]) == ("passed", 1)
    assert (wip["outcome"], wip["scenarios"]["undefined"], wip["scenarios"]["total"]) == ("failed", 1, 1)
    shown = cli.json("results", "show", "out")
    assert [(each["pass"], each["status"]) for each in shown["scenarios"]] == [
        ("gating", "passed"),
        ("wip", "undefined"),
    ]
    assert shown["evidence"]["os"] == "windows"
    assert "Renew \ufffd[2J" in cli("results", "show", "out").stdout


@pytest.mark.parametrize("gating", [None, "[]"])
def test_no_bundle_is_written_without_gating_results(cli, gating):
    cli.write("out/wip/cucumber.json", report("passed"))
    if gating:
        cli.write("out/gating/cucumber.json", gating)
    assert "the gating results are missing" in cli("results", "bundle", "out", status=1).stderr
    assert not (cli.cwd / "out/evidence.json").exists()


def bundle(cli, **evidence):
    cli.write("out/gating/cucumber.json", report("passed"))
    return cli.write("out/evidence.json", json.dumps(evidence))


def test_fields_that_are_not_known_are_ignored(cli):
    passes = {"gating": {"mood": "calm", "paths": {"video": [1]}, "scenarios": {"flaky": {}}}}
    results = read_results(bundle(cli, schema_version=1, os="linux", weather="fine", passes=passes))
    assert (results.index.os, results.passes["gating"].result) == ("linux", "passed")


@pytest.mark.parametrize(
    ("evidence", "message"),
    [
        ({"schema_version": 2, "passes": []}, "schema_version is 2, but this Wayline reads only 1"),
        ({"schema_version": True}, "schema_version is true"),
        ({}, "'schema_version' is missing"),
        ({"schema_version": 1, "passes": {"wip": {"paths": {"cucumber_json": "../a.json"}}}}, "outside the bundle"),
        ({"schema_version": 1, "passes": {"wip": {"paths": {"cucumber_json": "gone.json"}}}}, "cannot be read"),
    ],
)
def test_evidence_that_cannot_be_trusted_is_refused(cli, evidence, message):
    with pytest.raises(BadFiles, match=message):
        read_results(bundle(cli, **evidence))


def test_a_bundle_does_not_count_a_result_with_missing_steps_as_passed(cli):
    cli.write("specs/a.feature", "Feature: F\nScenario: S\nGiven one\nThen two")
    element = {"name": "S", "steps": [{"name": "one", "result": {"status": "passed"}}]}
    cli.write("out/gating/cucumber.json", json.dumps([{"uri": "a.feature", "elements": [element]}]))
    gating = cli.json("results", "bundle", "out", "--features", "specs")["passes"]["gating"]
    assert (gating["outcome"], gating["scenarios"]["undefined"]) == ("failed", 1)
