from datetime import date

import pytest

from wayline.service.core.errors import BadFiles, BadInput, NotFound, Refused
from wayline.service.core.gherkin.block import mark_wip, read_block
from wayline.service.core.gherkin.edit import create_scenario, delete_scenario, replace_scenario, restore_scenario

NEW = read_block("Scenario: New\nWhen I borrow\n")
DAY = date(2030, 1, 2)
RULES = b"""Feature: Loans
    Scenario: First
        Given a book

    # About fines
    @fines
    Rule: Fines
        Background:
            Given a late book

        Scenario: Late
            Then I pay

    Rule: Empty
"""


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "expected one scenario"),
        ("\n# only a comment\n", 2, "expected one scenario"),
        ("\n\nGiven a\n", 3, "expected one scenario"),
        ("Feature: f\nScenario: a\nGiven a\n", 1, "expected one scenario"),
        ("# note\nSure, here it is\nScenario: a\nGiven a\n", 2, "expected one scenario"),
        ("Background:\nGiven a\nScenario: a\n", 1, "Background"),
        ("Scenario: a\nGiven a\nRule: r\n", 3, "Rule"),
        ("\r\nScenario: a\r\nGiven a\r\nScenario: b\r\n", 4, "second scenario"),
        ("Scenario: a\nGiven a\nWhem b\n", 3, "Whem b"),
        ("Scenario: a\nGiven a\n| a |\n| a | b |\n", 4, "cell count"),
        ('Scenario: a\nGiven a\n"""\nopen\n', 4, "end of file"),
        ("Scenario: a\nGiven a\n@dangling\n", 3, "end of file"),
        ("Scenario: a\nGiven \x00\n", 2, "not text"),
        ("Scenario: a\nGiven \ud800\n", 2, "not text"),
    ],
)
def test_anything_but_one_valid_scenario_is_refused_at_its_own_line(text, line, cause):
    with pytest.raises(BadFiles) as refusal:
        read_block(text, source="new.feature")
    problem = refusal.value.problems[0]
    assert (problem.path, problem.line) == ("new.feature", line)
    assert cause in problem.message


def test_a_block_is_read_in_the_language_of_its_feature():
    french = read_block("Scénario: Payer\nQuand je paie\n", "fr")
    assert french.scenario.steps[0].kind == "when"
    with pytest.raises(BadFiles, match="'Scénario:'"):
        read_block(NEW.text, "fr")
    with pytest.raises(Refused, match="written in en"):
        create_scenario("a.feature", RULES, french)


def test_a_block_as_an_editor_saves_it_reads_like_a_clean_one():
    assert read_block("\ufeff\r\nScenario: New\r\nWhen I borrow\r\n  \r\n").text == NEW.text


def test_a_created_scenario_stays_clear_of_rules_and_their_comments():
    edited = create_scenario("a.feature", RULES, NEW)
    assert edited.content == RULES.replace(b"a book\n", b"a book\n\n    Scenario: New\n        When I borrow\n")
    assert (edited.index, edited.scenario.line, edited.scenario.backgrounds) == (1, 5, ())


@pytest.mark.parametrize(("rule", "after"), [("Fines", b"I pay\n"), ("Empty", b"Rule: Empty\n")])
def test_a_scenario_is_created_at_the_end_of_a_named_rule(rule, after):
    edited = create_scenario("a.feature", RULES, NEW, rule)
    assert edited.content == RULES.replace(after, after + b"\n        Scenario: New\n            When I borrow\n")
    assert edited.scenario.rule == rule


def test_steps_that_were_commented_out_stay_with_their_scenario():
    content = b"Feature: f\n  Scenario: a\n    Given a\n    # And b"
    assert create_scenario("a.feature", content, NEW).content == content + b"\n\n  Scenario: New\n    When I borrow"


def test_every_part_of_a_block_takes_the_indentation_and_line_ends_of_the_file():
    block = read_block(
        '  # why\n  @a\n  Scenario Outline: o\n    Given <x>\n    """\n    {\n      1\n\n    """\n'
        "    # more\n    And a table\n     | a |\n  Examples:\n   | x |\n   | 1 |\n"
    )
    edited = replace_scenario("a.feature", b"Feature: f\r\n\tScenario: a\r\n\t\tGiven a\r\n", 2, block)
    assert edited.content.decode().split("\r\n")[1:-1] == [
        *("\t# why", "\t@a", "\tScenario Outline: o", "\t\tGiven <x>"),
        *('\t\t\t"""', "\t\t\t{", "\t\t\t  1", "", '\t\t\t"""'),
        *("\t\t# more", "\t\tAnd a table", "\t\t\t| a |", "\t\tExamples:", "\t\t\t| x |", "\t\t\t| 1 |"),
    ]


def test_a_deletion_is_undone_in_its_rule_after_the_file_changed_elsewhere():
    deleted = delete_scenario("a.feature", RULES, 11)
    changed = create_scenario("a.feature", deleted.content, NEW).content
    block = read_block("        Scenario: Late\n            Then I pay\n")
    restored = restore_scenario("a.feature", changed, block, deleted.place)
    assert restored.content == create_scenario("a.feature", RULES, NEW).content


def test_a_missing_rule_scenario_or_feature_is_named():
    with pytest.raises(NotFound, match="no Rule named 'Fees'; it has 'Fines', 'Empty'"):
        create_scenario("a.feature", RULES, NEW, "Fees")
    with pytest.raises(NotFound, match=r"a\.feature:3"):
        delete_scenario("a.feature", RULES, 3)
    with pytest.raises(Refused, match="no Feature"):
        create_scenario("a.feature", b"# nothing yet\n", NEW)


@pytest.mark.parametrize(
    ("tags", "added"),
    [
        ("", "  @wip @wip-owner:ann @wip-since:2030-01-02\n"),
        ("  @wiper # a comment\n", "  @wip @wip-owner:ann @wip-since:2030-01-02\n"),
        ("  @wip @wip-owner:bob\n", "  @wip-since:2030-01-02\n"),
        ("  @wip @wip-owner:bob @wip-since:2029-01-01\n", ""),
    ],
)
def test_only_the_missing_wip_tags_are_added(tags, added):
    body = "  Scenario: a\n    Given a\n"
    assert mark_wip(read_block(tags + body), "ann", DAY).text == tags + added + body


def test_a_wip_tag_of_the_feature_is_not_repeated():
    assert mark_wip(NEW, "ann", DAY, ["@wip", "@wip-owner:bob"]).scenario.tag_names == ["@wip-since:2030-01-02"]


def test_a_handle_cannot_add_tags_of_its_own():
    with pytest.raises(BadInput, match="wip-owner"):
        mark_wip(NEW, "ann @promise:x", DAY)
