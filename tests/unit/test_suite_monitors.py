"""A monitor that names a suite, what its runs report, and snippets for a team's runner."""

import re

import pytest

from wayline.service.core.errors import BadFiles
from wayline.service.core.gherkin.model import Step, Table
from wayline.service.core.monitors.read import read_monitor
from wayline.service.core.results.model import ExecutionResult, ScenarioResult, StepError, StepResult, worst_status
from wayline.service.core.suites.blame import with_blame
from wayline.service.core.suites.monitor_run import run_result
from wayline.service.core.suites.snippets import snippet_for

HEAD = """\
apiVersion = "v1alpha1"
kind = "Monitor"
[metadata]
name = "a"
[spec]
interval = "1h"
selector = { matchLabels = { a = "b" } }
"""


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ('suite = "own"\ntimeout = "16m"', ":9: timeout is 16m, but a run may take at most 15m"),
        ('suite = "own"\nscript = "1"', ":9: script cannot stand beside suite"),
        ('suite = "own"\nenv = { A = "1" }', ":9: env cannot stand beside suite"),
        ('suite = "own"\ncommand = ["sh"]', ":9: command is not a known key"),
        ('suite = "own"\ntags = "@a and"', ":9: tags is not a tag expression"),
        ('suite = "../own"', ":8: suite is '../own', but"),
        ('http = { baseUrl = "http://a.test" }\ntags = "@a"', ":9: tags chooses among a suite's scenarios"),
    ],
)
def test_a_monitor_gives_a_suite_nothing_but_a_choice_of_scenarios(spec, message):
    with pytest.raises(BadFiles, match=re.escape(message)):
        read_monitor("a.toml", (HEAD + spec).encode())


def scenario(name, *statuses, exception="AssertionError", message="no"):
    cause = "check" if exception == "AssertionError" else "unknown"
    error = StepError(message=message, cause=cause, exception=exception)
    parts = [
        StepResult(text=f"step {number}", status=status, error=error if status == "failed" else None)
        for number, status in enumerate(statuses, 1)
    ]
    return with_blame(ScenarioResult(path="a.feature", name=name, status=worst_status(statuses), parts=parts))


def run_of(*scenarios):
    return run_result(ExecutionResult(scenarios=list(scenarios)), "", is_journey=False)


def test_the_failing_step_comes_last_and_a_failure_of_the_application_before_an_error():
    crashed = scenario("A", "failed", exception="KeyError")
    run = run_of(crashed, scenario("B", "passed", "failed", "skipped"), scenario("C", "passed"))
    assert [step.name for step in run.steps] == ["C: step 1", "B: step 1", "B: step 2"]
    assert (run.result, run.output.strip()) == ("failed", "Also failed: A")


@pytest.mark.parametrize(
    ("result", "verdict"),
    [
        (scenario("A", "failed", exception="ConnectionRefusedError"), "failed"),
        (scenario("A", "failed", exception=None, message="Error: locator.click: Timeout 500ms exceeded."), "failed"),
        (scenario("A", "failed", exception="TypeError", message="x is no function\n    at setTimeout"), "error"),
        (scenario("A", "undefined"), "error"),
        (scenario("A", "passed", "unknown"), "error"),
        (scenario("A", "skipped"), "error"),
    ],
)
def test_what_checked_nothing_or_broke_by_itself_is_an_error(result, verdict):
    assert run_of(result).result == verdict


@pytest.mark.parametrize(
    ("runner", "opening"),
    [
        (
            "behave",
            """@when('I lend "{value1}" for {value2:d} days')\ndef step_i_lend_for_days(context, value1, value2):""",
        ),
        ("cucumber-js", 'When("I lend {string} for {int} days", async function (value1, value2, table) {'),
        ("playwright-bdd", 'When("I lend {string} for {int} days", async ({}, value1, value2, table) => {'),
        ("cucumber-ruby", "When('I lend {string} for {int} days') do |value1, value2, table|"),
        ("behat", """#[When('/^I lend "([^"]*)" for (\\\\d+) days$/')]"""),
    ],
)
def test_a_snippet_is_in_the_runners_language(runner, opening):
    step = Step("And ", "when", 'I lend "Dune" for 3 days', 1, (Table((("a",),)),))
    assert snippet_for(step, runner).startswith(opening)
