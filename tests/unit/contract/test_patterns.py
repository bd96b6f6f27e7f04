import re

import cucumber_tag_expressions
import pytest
import yaml
from cucumber_expressions.errors import CucumberExpressionError
from cucumber_expressions.expression import CucumberExpression
from cucumber_expressions.parameter_type_registry import ParameterTypeRegistry
from hypothesis import given, settings
from hypothesis import strategies as st

from wayline.service.core.contract.compiling import Compiler
from wayline.service.core.contract.definitions.model import Definition
from wayline.service.core.contract.index import WordIndex


def binds(runner, syntax, source, text, flags=""):
    """Through the index, as the check does it. None if the pattern is refused."""
    compiler = Compiler([])
    pattern = compiler.compile(Definition("a", 1, runner, syntax, source, flags))
    if compiler.faults:
        return None
    return any(each.matches(text) for each in WordIndex([(pattern.words, pattern)]).candidates(text))


@pytest.mark.parametrize(
    ("runner", "source", "flags", "matching", "other"),
    [
        ("javascript", "a cart", "", "ha carts", "a car"),
        ("ruby", "a cart", "", "ha carts", "a car"),
        ("java", "^a cart", "", "a cart", "a carts"),
        ("behave", "a cart", "", "a carts", "ha cart"),
        ("pytest-bdd", "a|b", "", "b", "ab"),
        ("javascript", r"^(?<n>\d) \k<n>$", "", "1 1", "1 2"),
        ("javascript", r"^\p{L}+$", "u", "été", "1"),
        ("javascript", r"^\p{L}\z$", "", "p{L}z", "é"),
        ("javascript", r"^\w\b", "", "aé", "éa"),
        ("javascript", r"^[[:alpha:]]$", "", "a]", "b"),
        ("javascript", r"^[^]b[]?$", "", "ab", "abc"),
        ("javascript", r"^[\w&&|-]$", "", "&", "!"),
        ("javascript", r"^a{s}b{,2}$", "", "a{s}b{,2}", "xb"),
        ("javascript", r"^\u{1F600}$", "u", "😀", "u"),
        ("javascript", "^a$", "", "a", "a\n"),
        ("javascript", "^Straße b$", "i", "STRAßE B", "STRASSE B"),
        ("ruby", r"\A[[:alpha:]]+\z", "", "été", "a]"),
        ("ruby", r"^\h+$", "", "c0ffee", " "),
        ("ruby", "^b$", "", "a\nb", "ab"),
        ("ruby", r"\Aa.b\Z", "m", "a\nb\n", "ab"),
        ("ruby", r"^[a-z&&[^x]]$", "", "a", "x"),
        ("ruby", r"^\d$", "", "3", "٣"),
        ("ruby", r"^(?i)a cart$", "", "A CART", "A CAR"),
        ("ruby", r"^a(?#note)? b$", "", "a b", "c b"),
        ("java", r"^\Qa.b (c)\E\z", "", "a.b (c)", "axb (c)"),
        ("java", r"^\p{Alpha}\h\P{Digit}$", "", "a b", "é b"),
        ("java", r"^[\p{Upper}\d]++$", "", "A1", "a"),
        ("java", r"^(?i)a (?<n>cart)$", "", "A Cart", "A"),
        ("java", r"(?U)^\w$", "", "é", "!"),
        ("java", r"^[]a]$", "", "]", "b"),
        ("behave", r"^\w [[:alpha:]]$", "", "é a]", "é b"),
    ],
)
def test_regular_expressions_keep_their_languages_dialect_and_anchoring(runner, source, flags, matching, other):
    assert binds(runner, "regex", source, matching, flags) is True
    assert binds(runner, "regex", source, other, flags) is False


def texts(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=7).map("".join)


@settings(max_examples=120)
@given(texts("a", "b ", " ", "(s)", "( a)", "/", "{int}", "{word}", "{}", "\\", "(", ")", "{", "}", "."), st.data())
def test_an_expression_compiled_word_by_word_means_what_the_library_says(source, data):
    try:
        whole = CucumberExpression(source, ParameterTypeRegistry())
    except CucumberExpressionError:
        assert binds("behave", "expression", source, "") is None
        return
    matching = data.draw(st.from_regex(whole.regexp, fullmatch=True, alphabet="abdinorstw 1-./\\(){}"))
    for text in (matching, matching[1:], f"{matching} a"):
        assert binds("behave", "expression", source, text) == (whole.match(text) is not None)


@settings(max_examples=120)
@given(texts("a", "b", " ", "a b", "?", "*", "|", "(a|b )", "[ b]", "{2}", r"\s", r"\.", ".", "^", "$"), st.data())
def test_the_index_never_hides_a_regular_expression_that_matches(source, data):
    try:
        expected = re.compile(source)
    except re.error:
        return
    for text in data.draw(st.lists(texts("a", "b", " ", "a b", "."), min_size=5, max_size=5)):
        assert binds("ruby", "regex", source, text) == (expected.search(text) is not None)


WORDS = st.frozensets(st.sampled_from("abcdef"))


@given(st.lists(WORDS, max_size=40), WORDS)
def test_the_index_gives_exactly_the_entries_whose_words_are_all_there(entries, words):
    index = WordIndex((needed, place) for place, needed in enumerate(entries))
    assert sorted(index.candidates(" ".join(words))) == [at for at, needed in enumerate(entries) if needed <= words]


def load(file):
    return yaml.safe_load(file.read_text(encoding="utf-8"))


@pytest.mark.parametrize("runner", ["java", "javascript", "ruby", "behave"])
def test_cucumbers_expression_data_gives_its_expected_results(corpora, runner):
    files = sorted((corpora / "cucumber-expressions").glob("*/matching/*.yaml"))
    assert len(files) > 60
    for file in files:
        case = load(file)
        syntax = "regex" if "regular-expression" in file.parts else "expression"
        expected = None if "exception" in case else case["expected_args"] is not None
        assert binds(runner, syntax, case["expression"], case.get("text", "")) is expected, file.name


def test_expressions_that_cucumber_cannot_tokenize_or_parse_are_refused(corpora):
    cases = [load(file) for file in (corpora / "cucumber-expressions").glob("*/[tp][oa]*/*.yaml")]
    refused = [case["expression"] for case in cases if "exception" in case]
    assert refused
    assert [each for each in refused if binds("javascript", "expression", each, "") is not None] == []


def test_cucumbers_tag_expression_data_gives_its_expected_results(corpora):
    folder = corpora / "tag-expressions"
    for case in load(folder / "evaluations.yml"):
        expression = cucumber_tag_expressions.parse(case["expression"])
        assert [expression.evaluate(each["variables"]) for each in case["tests"]] == [
            each["result"] for each in case["tests"]
        ]
    for case in load(folder / "parsing.yml"):
        assert str(cucumber_tag_expressions.parse(case["expression"])) == case["formatted"]
    for case in load(folder / "errors.yml"):
        with pytest.raises(cucumber_tag_expressions.TagExpressionError):
            cucumber_tag_expressions.parse(case["expression"])
