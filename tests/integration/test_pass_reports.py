"""`wayline test --pass`, and the reports that it writes."""

import json
from collections import Counter
from xml.etree import ElementTree

import pytest

from tests.fixtures.command_line import CommandLine
from wayline.service.core.reports.completeness import held_to
from wayline.service.core.reports.read import read_report

FILES = {
    "features/a.feature": '''\
@promise:P-1
Feature: Odd <things> & "such"
  Background:
    Given it passes

  Scenario: Passes
    Then it passes
      | a | b |
    And it passes
      """
      ]]> text
      """

  Scenario: Fails
    Then it fails
    And it passes

  @hooked
  Scenario: Hook fails
    Then it passes

  Rule: Rows
    Scenario Outline: Row
      Then it <does>
      Examples:
        | does      |
        | passes    |
        | is absent |
      @wip
      Examples:
        | does  |
        | fails |

  @manual
  Scenario: Never
    Then it fails
''',
    "user-journey-tests/features/j.feature": """\
Feature: Journey
  Background:
    Given it passes
  Scenario: First
    Then it passes
  Scenario: Second
    Then it passes
""",
    "user-journey-tests/step_definitions/s.js": """\
Then("it passes", () => {});
Then("it fails", () => app.assert(false, "\\x1b[2J<bad> \\uffff"));
After("@hooked", () => app.assert(false, "no clean-up"));
""",
}
GATING = [
    ("Passes", "passed"),
    ("Fails", "failed"),
    ("Hook fails", "failed"),
    ("Row", "passed"),
    ("Row", "undefined"),
    ("First", "passed"),
    ("Second", "passed"),
]


@pytest.fixture(scope="module")
def out(tmp_path_factory, demo_shop_url):
    """Both passes of one working copy, over what an earlier run and its owner left in the folder."""
    cli = CommandLine(tmp_path_factory.mktemp("passes"), {"GITHUB_RUN_NUMBER": "7", "GITHUB_SHA": "abc"})
    left = dict.fromkeys(["out/gating/allure-results/old-result.json", "out/gating/09-old.png", "out/gating/notes"], "")
    for path, text in (FILES | left).items():
        cli.write(path, text)
    cli("test", ".", "--base-url", demo_shop_url, "--out", "out", "--pass", "gating", "--cli-version", "9", status=1)
    assert cli.json("test", ".", "--base-url", demo_shop_url, "--out", "out", "--pass", "wip")["result"] == "failed"
    return cli.cwd / "out"


def read(file):
    return read_report(str(file), file.read_bytes())


def envelopes(file):
    return [json.loads(line) for line in file.read_text().splitlines()]


@pytest.mark.parametrize("name", ["cucumber.ndjson", "cucumber.json"])
def test_each_pass_reads_back_as_it_ran(out, name):
    gating, wip = read(out / "gating" / name), read(out / "wip" / name)
    assert [(it.name, it.status) for it in gating.scenarios] == GATING
    assert [(it.line, it.status) for it in wip.scenarios] == [(32, "failed")]
    assert ("<bad>" in gating.scenarios[1].error.message, "no clean-up" in gating.scenarios[2].error.message) == (
        True,
        True,
    )
    assert gating.outside_errors == []
    assert held_to(gating.scenarios[-1], ["it passes", "it passes"]).status == "passed"


def test_messages_are_valid_by_cucumbers_schema_and_declare_each_id_once(out, npm):
    from jsonschema import Draft202012Validator

    schema = npm("@cucumber/messages@35.0.0") / "node_modules/@cucumber/messages/messages.schema.json"
    validator = Draft202012Validator(json.loads(schema.read_text()))
    assert not validator.is_valid({"testRunStarted": {}})
    stream, ids = envelopes(out / "gating/cucumber.ndjson"), Counter()
    assert [error.message for envelope in stream for error in validator.iter_errors(envelope)] == []
    json.loads(json.dumps(stream), object_hook=lambda node: ids.update([node["id"]] if "id" in node else []))
    assert set(ids.values()) == {1}
    assert "image/png" in {it["attachment"]["mediaType"] for it in stream if "attachment" in it}


def test_junit_is_well_formed_whatever_an_error_says_and_counts_every_failure(out):
    root = ElementTree.parse(out / "gating/junit/results.xml").getroot()
    assert (root.get("tests"), root.get("failures"), root[0].get("name")) == ("7", "3", 'Odd <things> & "such"')
    failed = [case.get("name") for case in root.iter("testcase") if case.find("failure") is not None]
    assert failed == ["Fails", "Hook fails", "Row (line 28)"]


def test_allure_results_have_a_history_each_with_attachments_environment_and_executor(out):
    folder = out / "gating/allure-results"
    results = [json.loads(file.read_text()) for file in folder.glob("*-result.json")]
    assert Counter(it["status"] for it in results) == {"passed": 4, "failed": 2, "broken": 1}
    assert len({it["historyId"] for it in results}) == 7
    attached = [each["source"] for it in results for step in it["steps"] for each in step["attachments"]]
    assert attached and all((folder / name).stat().st_size for name in attached)
    assert {"pass=gating", "commit_sha=abc", "cli_version=9", "runtime=CPython"} <= set(
        (folder / "environment.properties").read_text().split()
    )
    assert json.loads((folder / "executor.json").read_text())["buildOrder"] == 7


def test_a_pass_removes_an_earlier_runs_files_and_no_others_and_bundles(out, cli):
    assert ((out / "gating/09-old.png").exists(), (out / "gating/notes").exists()) == (False, True)
    passes = cli.json("results", "bundle", out)["passes"]
    assert [(it["scenarios"]["total"], len(it["paths"])) for it in passes.values()] == [(7, 4), (1, 4)]


def test_a_run_that_broke_before_its_scenarios_passes_in_no_format(cli, demo_shop_url):
    cli.write("a.feature", "Feature: F\nScenario: S\nThen it passes")
    cli.write("user-journey-tests/step_definitions/s.js", "throw new Error('no loading')")
    cli("test", ".", "--base-url", demo_shop_url, "--pass", "gating", status=3)
    folder = cli.cwd / "user-journey-tests/reports/gating"
    assert [read(folder / name).result for name in ("cucumber.ndjson", "cucumber.json")] == ["failed", "failed"]
    assert "no loading" in ElementTree.parse(folder / "junit/results.xml").find(".//error").text
    assert "broken" in {json.loads(it.read_text())["status"] for it in folder.glob("allure-results/*-result.json")}


def test_namesakes_and_rows_have_ids_of_their_own(cli, demo_shop_url):
    twins = "Feature: F\nScenario: S\nThen x\nScenario: S\nThen x\nScenario: S\nThen x\nExamples:\n|os|\n|a|\n|b|\n|b|"
    cli.write("a.feature", twins)
    cli.write("b.feature", twins)
    cli("test", ".", "--base-url", demo_shop_url, "--out", "out", "--pass", "gating", status=1)
    cases = ElementTree.parse(cli.cwd / "out/gating/junit/results.xml").iter("testcase")
    assert len({(case.get("classname"), case.get("name")) for case in cases}) == 10
    results = [json.loads(file.read_text()) for file in cli.cwd.glob("out/gating/allure-results/*-result.json")]
    assert [len({it[key] for it in results}) for key in ("historyId", "testCaseId", "fullName")] == [10, 10, 10]


def test_an_outline_with_no_rows_is_refused_or_if_it_is_wip_named(cli):
    empty = "Feature: F\nScenario: S\nThen x\n{}\nScenario Outline: O\nThen <a>\nExamples:\n|a|"
    cli.write("a.feature", empty.format(""))
    assert "a.feature:5: this scenario has no rows of examples" in cli("test", "a.feature", status=2).stderr
    cli.write("a.feature", empty.format("@wip"))
    assert "a.feature:5: this scenario has no rows" in cli("test", "a.feature", "--pass", "wip").stderr


def test_an_empty_wip_pass_is_fine_and_an_empty_gating_pass_is_not(cli):
    cli.write("ready.feature", "Feature: F\nScenario: S\nThen x")
    cli.write("draft.feature", "@wip\nFeature: F\nScenario: S\nThen x")
    assert cli.json("test", "ready.feature", "--pass", "wip")["scenarios"] == []
    assert "all are @wip" in cli("test", "draft.feature", "--pass", "gating", status=2).stderr
