"""The proof's rules for a team's suite, with the definitions played by plain functions."""

import pytest

from wayline.service.core.contract.bindings import Bindings
from wayline.service.core.contract.suite import Suite
from wayline.service.core.errors import BadFiles
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.project.project_file import read_project_file
from wayline.service.core.results.model import ScenarioResult, StepError, StepResult, reported_error
from wayline.service.core.suites.assertions import is_assertion
from wayline.service.core.suites.case import Case, by_scenario
from wayline.service.core.suites.inquiry import Inquiry
from wayline.service.core.suites.negation import polarity
from wayline.service.core.suites.outcomes import outcome_of
from wayline.service.core.suites.results import by_case
from wayline.service.core.suites.sources import Sources
from wayline.service.core.suites.usage import Usage
from wayline.service.core.suites.writing import Placed, narrowed, rewritten

DEFINITIONS = """\
from behave import given, then, when

@given("a cart with {count:d} items")
def cart(context, count): context.count = int(count)

@given("a gift cart")
def gift_cart(context): context.count = 9

@when("I add an item")
def add(context): context.count += 1

@when("I check out")
def check_out(context): context.total = context.count * 5

@then("it has {count:d} items")
def has(context, count): assert context.count == int(count)

@then("it has at least {count:d} items")
def at_least(context, count): assert context.count >= int(count)

@then("the total is {total:d}")
def total_is(context, total): context.total

@then("it is a gift")
def is_gift(context): assert context.count == 9

@then("it is full")
def full(context): assert context.count > 5

@then("it is not full")
def not_full(context): pass

@then("it is tidy")
def tidy(context): pass
"""


class World:
    pass


def play(case, usage):
    functions = {}
    exec("\n".join(line for line in DEFINITIONS.splitlines() if line.startswith("def ")), functions)
    world = World()
    steps = []
    for use in usage.of(case):
        try:
            functions[use.definition.function](world, *use.values)
        except (AssertionError, AttributeError) as error:
            failure = StepError(message=repr(error), cause="check" if isinstance(error, AssertionError) else "unknown")
            steps.append(StepResult(text=use.step.text, status="failed", error=failure))
            return ScenarioResult(path="", name="", status="failed", error=failure, parts=steps)
        steps.append(StepResult(text=use.step.text, status="passed"))
    return ScenarioResult(path="", name="", status="passed", parts=steps)


def cases_in(text):
    return [Case.of(pickle) for pickle in compile_pickles(parse_feature("cart.feature", text))]


def prove(*scenarios):
    """Each scenario is its lines, joined by semicolons. Gives the verdicts and the weak definitions' patterns."""
    cases = cases_in("Feature: Cart\n" + "".join(f"Scenario: S\n{text.replace('; ', chr(10))}\n" for text in scenarios))
    files = {"steps.py": DEFINITIONS.encode()}
    bindings = Bindings(Suite([("cart.feature", b"")], list(files.items())))
    usage = Usage(bindings, cases, Sources(files, bindings.own))
    assert {play(case, usage).status for case in cases} == {"passed"}
    inquiry = Inquiry(by_scenario(cases), usage, "", {})
    for probes in inquiry.rounds():
        for probe in probes:
            inquiry.outcomes.record(probe, outcome_of(probe, play(probe.case, usage)))
    return [judge.verdict for judge in inquiry.judges], [weak.pattern for weak in inquiry.weak_definitions()]


def test_a_check_that_holds_without_the_action_is_unproven_though_its_definition_can_fail():
    assert prove("Given a cart with 2 items; When I add an item; Then it has at least 1 items") == (["unproven"], [])


def test_a_check_may_hold_for_one_other_value():
    assert prove("Given a cart with 2 items; Then it has at least 2 items") == (["proven"], [])


def test_a_check_that_holds_for_several_other_values_is_unproven():
    scenario = "Given a cart with 2 items; When I check out; Then the total is 10"
    assert prove(scenario) == (["unproven"], ["the total is {total:d}"])


def test_an_outline_is_proven_by_any_row_that_notices():
    outline = "Given a cart with 2 items; When I add an item; Then it has at least <n> items; Examples:; |n|; |1|; |3|"
    assert prove(outline) == (["proven"], [])


def test_an_empty_check_is_found_behind_a_sound_one():
    scenario = "Given a cart with 2 items; When I add an item; Then it has 3 items; And it is tidy"
    assert prove(scenario) == (["proven"], ["it is tidy"])


def test_a_sound_opposite_does_not_prove_an_empty_check():
    scenarios = "Given a cart with 2 items; Then it is not full", "Given a cart with 7 items; Then it is full"
    assert prove(*scenarios) == (["unproven", "proven"], ["it is not full"])


def test_a_given_with_no_value_gives_way_to_a_like_one():
    scenarios = "Given a gift cart; Then it is a gift", "Given a cart with 2 items; Then it has 2 items"
    assert prove(*scenarios) == (["proven", "proven"], [])


def test_a_changed_given_can_only_prove():
    assert prove("Given a cart with 2 items; Then it is tidy") == (["inconclusive"], ["it is tidy"])


def test_a_scenario_with_no_then_is_unproven():
    assert prove("Given a cart with 2 items; When I add an item") == (["unproven"], [])


@pytest.mark.parametrize(
    ("positive", "negative"),
    [
        ("it should contain \0", "it shouldn't contain \0"),
        ("the page has a banner", "the page does not have any banner"),
        ("I see an error", "I see no error"),
        ("the menu is visible", "the menu is hidden"),
        ("sehe ich einen Fehler", "sehe ich keinen Fehler"),
    ],
)
def test_opposites_differ_only_in_what_they_deny(positive, negative):
    meaning, is_negative = polarity(positive)
    assert (is_negative, polarity(negative)) == (False, (meaning, True))


@pytest.mark.parametrize(
    ("message", "exception", "expected"),
    [
        ("org.opentest4j.AssertionFailedError: expected: <1> but was: <2>", None, True),
        ("java.lang.NullPointerException: expected a cart\n\tat Steps.total", None, False),
        ("expected: 1\n got: 2 (RSpec::Expectations::ExpectationNotMetError)\n./steps.rb:3", None, True),
        ("undefined method `[]' for nil:NilClass (NoMethodError)\n./steps.rb:3", None, False),
        ("Error: expect(locator).toBeVisible() failed", None, True),
        ("TimeoutError: locator.click: Timeout 1000ms exceeded.", None, False),
        ("Error: no cart\n    at expected (steps.js:3)", "Error", False),
        ("Error: A snapshot doesn't exist at cart.png\nexpect(page)", None, False),
        ("expected str, bytes or os.PathLike object, not NoneType", "TypeError", False),
        ("Failed asserting that 1 matches expected 2.", None, True),
        ("expected 3 godogs, but there are 4", None, True),
    ],
)
def test_an_assertion_is_told_from_a_crash(message, exception, expected):
    assert is_assertion(message, exception) is expected


FRENCH = """\
# language: fr
@caisse
Fonctionnalité: Panier
  Contexte:
    Soit un panier
  @règle
  Règle: Totaux
    Scénario: Vide
      Alors il est vide
    Plan du scénario: Ajouter <nom>
      Quand j'ajoute <nom>
        | a\\|b | <nom> |
      Et je paie
      Alors je lis
        \"\"\"
        <nom>
        \"\"\"
      @une
      Exemples:
        | nom |
        | thé |
      @autre
      Exemples:
        | nom     |
        | sel     |
        | a\\nb\\|c |
"""


def shape(case):
    return case.name.split(), set(case.tags), [(step.kind, step.text, step.arguments) for step in case.steps]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_chosen_row_keeps_its_line_and_is_the_only_one_left(line_end):
    text = FRENCH.replace("\n", line_end)
    for case in cases_in(text):
        (left,) = cases_in(narrowed(parse_feature("cart.feature", text), text, [case]).text)
        assert (left.source.line, shape(left)) == (case.source.line, shape(case))


def test_a_rewritten_case_reads_back_the_same_and_an_outline_stays_one():
    cases = cases_in(FRENCH)
    written = rewritten(parse_feature("cart.feature", FRENCH), cases)
    again = cases_in(written.text)
    assert [shape(case) for case in again] == [shape(case) for case in cases]
    assert [(case.source.line, case.row) for case in again] == [(it.line, it.case.row) for it in written.placed]


def test_a_report_without_steps_shows_the_failing_one_by_its_message():
    (case,) = cases_in("Feature: F\nScenario: S\nGiven a cart\nThen it is full\nAnd it is tidy\n")
    error = reported_error("Then it is full: Failed asserting that false is true.")
    result = ScenarioResult(path="cart.feature", name="S", line=2, status="failed", error=error, lists_steps=False)
    steps = by_case([result], {"cart.feature": [Placed(case, 2, 2)]})[0][case].steps
    assert [step.status for step in steps] == ["passed", "failed", "skipped"]
    assert steps[1].error.cause == "check"


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ('runner = "command"\ncommand = ["mvn", "{features}"]', "wayline.toml:1: own needs a command with {report}"),
        ('command = "uv run behave"', "wayline.toml:2: command is one string, but it takes a list of words"),
        ('folder = "../other"', "wayline.toml:2: folder is '../other', but it must be a relative path"),
        ("timeout = 30", "wayline.toml:2: timeout is 30, but a duration is a quoted number with a unit"),
    ],
)
def test_a_wrong_setting_of_a_suite_is_named_with_its_line(setting, message):
    with pytest.raises(BadFiles) as refusal:
        read_project_file(f"[suites.own]\n{setting}\n".encode())
    assert message in refusal.value.message
