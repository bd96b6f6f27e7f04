import json

import pytest
from gherkin import Parser

from wayline.service.core.errors import BadFiles
from wayline.service.core.gherkin.model import DocString, Table
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import parse_feature, read_feature

LOANS = """\
@library
Feature: Loans
  Background:
    Given the library is open

  # Borrowing
  @happy
  Scenario: Borrow
    And I am a member
    When I borrow:
      | title |
      | Emma  |

  # Limits
  Rule: Three at most
    Background:
      Given I hold 3 books
    Scenario Outline: Pay <fine ($)>
      When I pay <fine ($)> for <a(b>
        \"\"\"
        # <a(b>
        \"\"\"
      Examples:
        | fine ($) | a(b |
        | 3        | \\1  |
"""


def without_ids(value):
    if isinstance(value, dict):
        return {k: without_ids(v) for k, v in value.items() if k not in {"id", "astNodeId", "astNodeIds", "uri"}}
    return [without_ids(item) for item in value] if isinstance(value, list) else value


def messages(file):
    return [json.loads(line) for line in file.read_text().split("\n") if line]


def test_cucumbers_good_files_give_their_pickles(corpora):
    files = sorted((corpora / "gherkin/good").glob("*.feature"))
    assert len(files) == 50
    for file in files:
        pickles = compile_pickles(read_feature(file.name, file.read_bytes()))
        expected = [message["pickle"] for message in messages(file.with_name(f"{file.name}.pickles.ndjson"))]
        assert without_ids([pickle.message for pickle in pickles]) == without_ids(expected), file.name
        texts = [[step.text for steps in (*pickle.backgrounds, pickle.steps) for step in steps] for pickle in pickles]
        assert texts == [[step["text"] for step in pickle["steps"]] for pickle in expected], file.name


def test_the_quick_parser_gives_the_librarys_own_tree(corpora):
    files = [*(corpora / "gherkin/good").glob("*.feature"), *sorted((corpora / "sylius").rglob("*.feature"))[::20]]
    for text in [LOANS, *(file.read_text() for file in files)]:
        assert parse_feature("a.feature", text).document == Parser().parse(text)


def test_cucumbers_bad_files_are_refused_at_the_right_lines(corpora):
    files = sorted((corpora / "gherkin/bad").glob("*.feature"))
    assert len(files) == 12
    for file in files:
        with pytest.raises(BadFiles) as refusal:
            read_feature(file.name, file.read_bytes())
        errors = messages(file.with_name(f"{file.name}.errors.ndjson"))
        expected = [error["parseError"]["source"]["location"]["line"] for error in errors]
        assert [problem.line for problem in refusal.value.problems] == expected, file.name


def test_a_scenario_spans_its_tags_and_steps_but_not_the_comments_around_it():
    borrow, pay = parse_feature("loans.feature", LOANS).scenarios
    assert (borrow.first_line, borrow.line, borrow.last_line) == (7, 8, 12)
    assert (pay.first_line, pay.last_line, pay.rule) == (18, 25, "Three at most")
    assert borrow.tag_names == ["@library", "@happy"]
    assert [step.kind for step in borrow.steps] == ["given", "when"]
    assert borrow.steps[1].arguments == (Table((("title",), ("Emma",))),)


def test_an_examples_header_is_plain_text():
    pickle = compile_pickles(parse_feature("loans.feature", LOANS))[1]
    assert (pickle.name, pickle.steps[0].text) == ("Pay 3", "I pay 3 for \\1")
    assert pickle.steps[0].arguments == (DocString("# \\1", None),)
    assert [len(steps) for steps in pickle.backgrounds] == [1, 1]


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_byte_order_mark_and_other_line_ends_change_nothing(line_end):
    saved = LOANS.replace("\n", line_end).encode("utf-8-sig")
    assert read_feature("a.feature", saved) == parse_feature("a.feature", LOANS)


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("Scenario: Borrow", "Scenario: Take out", True),
        ("@happy", "@sad\n  # why", True),
        ("And I am", "Given   I am", True),
        ("| Emma  |", "|Emma|", True),
        ("| Emma  |", "| Persuasion |", False),
        ("is open", "is closed", False),
        ("When I borrow", "Then I borrow", False),
    ],
)
def test_meaning_follows_steps_and_background_only(old, new, same):
    before, after = (parse_feature("a.feature", text).scenarios[0] for text in (LOANS, LOANS.replace(old, new)))
    assert (before.meaning == after.meaning) is same


def test_a_file_that_is_not_utf8_says_so():
    with pytest.raises(BadFiles, match=r"a\.feature:2: this file is not UTF-8"):
        read_feature("a.feature", "Feature: x\n  Café\n".encode("latin-1"))


def test_an_outline_that_expands_past_the_limit_is_refused():
    text = "Feature: x\nScenario Outline: y\n" + "Given <a>\n" * 500 + "Examples:\n|a|\n" + "|1|\n" * 500
    with pytest.raises(BadFiles, match=r"a\.feature:2: .* more than 200,000 steps"):
        parse_feature("a.feature", text)
