"""What rules make of a journey's scenarios."""

import uuid
from dataclasses import replace

import pytest
from gherkin.dialect import DIALECTS, Dialect

from wayline.service.core.errors import Refused
from wayline.service.core.gherkin.model import steps_digest
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import parse_feature
from wayline.workers.agents.alignment.by_rules import align_by_rules
from wayline.workers.agents.alignment.parts import part_of
from wayline.workers.agents.alignment.values import with_value
from wayline.workers.agents.alignment.writing import assemble

AWKWARD = r"""
@shelf
Feature: Shelves
  Background:
    Given a note saying "<title>"

  Rule: Labels
    Background:
      And these labels:
        | a \| b | back\\slash | two\nlines | |

    @own
    Scenario Outline: Label <title>
      And a book "<title>" at <price ($)>
      When I write:
        ```json
        {"title": "<title>", "quote": QUOTES}

          # indented
        ```
      * I wait 2 days
      Then I see "<title>"

      @first
      Examples:
        | title | price ($) |
        | Dune  | 2         |

      Examples:
        | price ($) | title |
        | 3         | Emma  |
""".replace("QUOTES", '"""')

FRENCH = """# language: fr
Fonctionnalité: Prêts
  Contexte:
    Étant donné qu'il pleut
  Scénario: Emprunter
    Et que j'ai une carte
    Quand j'emprunte "Dune"
    Alors il est à moi
"""


def parts_of(*texts):
    features = [parse_feature(f"{number}.feature", text) for number, text in enumerate(texts)]
    return [part_of(uuid.uuid4(), feature, it.line) for feature in features for it in feature.scenarios]


def what_runs(*texts):
    pickles = [pickle for text in texts for pickle in compile_pickles(parse_feature("x", text))]
    return [(it.name, it.tags, steps_digest([*sum(it.backgrounds, ()), *it.steps])) for it in pickles]


def steps_left(text):
    aligned = align_by_rules("A journey", parts_of(text))
    return [[step.keyword + step.text for step in it.steps] for it in parse_feature("x", aligned.text).scenarios]


@pytest.mark.parametrize(("texts", "language"), [([AWKWARD], "en"), ([FRENCH], "fr"), ([FRENCH, AWKWARD], "en")])
def test_the_aligned_feature_runs_what_its_sources_run(texts, language):
    aligned = align_by_rules("Two\nlines", parts_of(*texts))
    feature = parse_feature("x", aligned.text)
    assert what_runs(aligned.text) == what_runs(*texts)
    assert (feature.language, feature.name) == (language, "Two lines")
    assert [it.line for it in aligned.scenarios] == [it.line for it in feature.scenarios]


def test_every_language_keeps_the_kinds_of_its_steps():
    for language in DIALECTS:
        it = Dialect.for_name(language)
        steps = (it.given_keywords, it.and_keywords, it.when_keywords, it.then_keywords, it.but_keywords)
        lines = [f"# language: {language}", f"{it.feature_keywords[0]}: F", f"{it.scenario_keywords[0]}: S"]
        text = "\n".join([*lines, *(f"{keywords[-1]}x{number}" for number, keywords in enumerate(steps))])
        assert what_runs(align_by_rules("J", parts_of(text)).text) == what_runs(text), language


def test_set_up_is_dropped_only_when_nothing_but_checks_came_since():
    assert steps_left("""Feature: F
      Scenario: Look
        Given I am in
        Then I see it
      Scenario: Act
        Given I am in
        And it is dry
        When I leave
        Then I am out
      Scenario: Look again
        Given I am in
        Then I see it
      Scenario: Swap
        Given I am in
        And I am someone else
        Then I see less
      Scenario: Look once more
        Given I am in
        Then I see it
    """) == [
        ["Given I am in", "Then I see it"],
        ["Given it is dry", "When I leave", "Then I am out"],
        ["Given I am in", "Then I see it"],
        ["Given I am someone else", "Then I see less"],
        ["Given I am in", "Then I see it"],
    ]


def test_a_background_runs_again_after_a_step_that_may_have_undone_it():
    assert steps_left("""Feature: F
      Background:
        Given I sign in
      Scenario: Look
        Then I see it
      Scenario: Leave
        When I sign out
      Scenario: Look again
        And it is dry
        Then I see it
    """) == [
        ["Given I sign in", "Then I see it"],
        ["When I sign out"],
        ["Given I sign in", "And it is dry", "Then I see it"],
    ]


@pytest.mark.parametrize(
    ("between", "is_repeated"),
    [
        ('When I click "Save"', False),
        ('When I click "Log out"', True),
        ('When I go to "/auth/sign_out"', True),
        ('Then I click the "End session" button', True),
        ("Then I sign out", True),
        ("When I am away for an hour", True),
    ],
)
def test_a_sign_in_through_a_form_is_repeated_only_if_it_may_have_ended(between, is_repeated):
    sign_in = ['Given I am on "/"', 'And I fill in "Password" with "x"', 'And I click "Log in"']
    lines = ["Feature: F", "Background:", *sign_in, "Scenario: A", between, "Scenario: B", "Then I see it"]
    assert steps_left("\n".join(lines))[1] == [*sign_in * is_repeated, "Then I see it"]


def test_a_lost_or_reworded_action_or_check_is_refused():
    (source,) = parts_of(FRENCH)
    reworded = replace(source, steps=(*source.steps[:3], replace(source.steps[3], text="il n'est pas à moi")))
    for part in (source.without({2}), source.without({3}), reworded):
        with pytest.raises(Refused, match=r"scenario 1 \(Emprunter\) has lost a When, a Then"):
            assemble("J", [source], [part], [], None)


def test_a_value_changes_only_where_it_is_whole_and_is_data():
    (part,) = parts_of("""Feature: F
      Scenario Outline: S
        Given 1 "Mug" and 12 'Mug' and a Mug and "Mug 1" for $1.50 <n>
          | Mug | Mugs |
        Examples:
          | n |
          | 1 |
    """)
    changed = with_value(with_value(part, "Mug", r"\1 Cup", None), "1", "2", None)
    assert changed.steps[0].text == r"""2 "\1 Cup" and 12 '\1 Cup' and a Mug and "Mug 1" for $1.50 <n>"""
    assert changed.steps[0].arguments[0].rows == ((r"\1 Cup", "Mugs"),)
    assert changed.examples[0].rows == (("2",),)
    assert with_value(part, "12", "no", None) == part


def test_a_scenario_that_would_check_nothing_is_named():
    with pytest.raises(Refused, match=r"0\.feature:2: this scenario has no rows of examples"):
        parts_of("Feature: F\n Scenario Outline: S\n  When <a>\n  Examples:\n   | a |\n")
