"""Patterns that reach a Cucumber runner through a list, a table or another name."""

import pytest

from tests.fixtures.contract import check_steps, places

STEPS = ["I buy 2", "I book 3", "I by 2"]
PYTHON = '["I buy {n:d}", "I book {n:d}"]'
WORDINGS = """
import behave
def given(patterns):
    if isinstance(patterns, str):
        patterns = [patterns]
    def decorate(function):
        for pattern in patterns:
            function = behave.given(pattern)(function)
        return function
    return decorate
"""
SPREAD = """
from pytest_bdd import given, parsers
def any_of(*patterns):
    return lambda function: [given(parsers.parse(pattern))(function) for pattern in patterns]
@any_of("I buy {n:d}", "I book {n:d}")
def buy(n): ...
"""
BUY, BOOK = r"`^I buy (\d+)$`", r"`^I book (\d+)$`"


def go(body, outside=""):
    return {"a_test.go": f"package a\n{outside}\nfunc steps(sc *godog.ScenarioContext) {{\n{body}\n}}"}


def php(imports, buy, book):
    methods = f"#[{buy}('I buy :n')] public function a() {{}}\n#[{book}('I book :n')] public function b() {{}}"
    return {"A.php": f"<?php\n{imports}\n#[When(env: 'test')]\nclass A {{\n{methods} }}"}


SUITES = {
    "a wrapper in another module": {
        "wordings.py": WORDINGS,
        "a.py": f"from wordings import given\n@given({PYTHON})\ndef buy(context, n): ...",
    },
    "a wrapper that is renamed, given a constant": {
        "wordings.py": WORDINGS,
        "a.py": f"from wordings import given as all_of\nALL = {PYTHON}\n@all_of(patterns=ALL)\ndef buy(c, n): ...",
    },
    "a wrapper of many arguments": {"a.py": SPREAD},
    "a wrapper that is given the decorator": {"a.py": f"from behave import *\n@each(given, {PYTHON})\ndef buy(c): ..."},
    "a Python loop": {"a.py": f"from behave import given\nfor text in {PYTHON}:\n    given(text)(buy)"},
    "a Python table": {
        "a.py": "import behave\nfor verb, run in {'buy': a, 'book': b}.items():\n"
        "    @behave.given(f'I {verb} {{n:d}}')\n    def step(context, n): ..."
    },
    "a Go map": go(
        f"all := map[string]any{{{BUY}: a, {BOOK}: b}}\nfor text, run := range all {{ sc.Step(text, run) }}"
    ),
    "a Go slice": go('for _, verb := range []string{"buy", "book"} { sc.Given("^I "+verb+` (\\d+)$`, a) }'),
    "Go structs": go(
        f"for _, it := range []struct{{ run any; text string }}{{{{a, {BUY}}}, {{text: {BOOK}}}}} {{\n"
        "sc.Step(it.text, it.run) }"
    ),
    "a Go package's table": go(
        "for _, it := range table { sc.Step(it.text, it.run) }",
        f"type row struct {{ id, text string }}\nconst book = {BOOK}\nvar table = []row{{{{``, {BUY}}}, {{``, book}}}}",
    ),
    "PHP aliases": php(
        r"use Behat\Step\Given as Angenommen; use Behat\Step\{Then, When as Wenn};", "Angenommen", "Wenn"
    ),
    "a PHP namespace's alias": php(r"use Behat\Step as S;", r"S\Given", r"\Behat\Step\When"),
}


@pytest.mark.parametrize("name", SUITES)
def test_each_pattern_is_a_definition_and_a_typo_is_an_error(name):
    report = check_steps(STEPS, SUITES[name])
    assert [(each.severity, each.code, each.line) for each in report.findings] == [("error", "UNDEFINED_STEP", 5)]
    assert report.definitions == 2


@pytest.mark.parametrize(
    "files",
    [
        {"wordings.py": WORDINGS, "a.py": f"from wordings import given\n@given([*{PYTHON}, *more()])\ndef a(c): ..."},
        {"wordings.py": WORDINGS, "a.py": "from wordings import given\n@given(load())\ndef a(context): ..."},
        go("for text, run := range load() { sc.Given(text, run) }"),
        go(f"all := map[string]any{{{BUY}: a}}\nall[other] = b\nfor text, run := range all {{ sc.Step(text, run) }}"),
    ],
)
def test_a_list_that_is_built_at_run_time_gives_no_error(files):
    report = check_steps(STEPS, files)
    assert places(report, "error") == []
    assert ("UNDEFINED_STEP", 5) in places(report, "warning")
