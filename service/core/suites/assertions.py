"""Tells a failed assertion from a crash, by the exception's type and message."""

import re

_ASSERTION_TYPE = re.compile(
    r"Assert|Expectation|ComparisonFailure|MultipleFailures|ShouldAssert|Xunit\.Sdk|(^|\.)Failed$"
)
_PLAIN_TYPES = {"", "Error", "Exception", "RuntimeError", "RuntimeException"}
_LEADING_TYPE = re.compile(r"\s*([\w.\\$]*(?:Error|Exception|Failure))\b(?: \[\w+\])?(?::|$)", re.MULTILINE)
# Ruby's Cucumber and Behat write the class after the message.
_TRAILING_TYPE = re.compile(r" \(([A-Z][\w:\\]*(?:Error|Exception|Assertion|NotFound))\)$", re.MULTILINE)
_ASSERTING_WORDS = re.compile(r"\bexpect(\.\w+)?\(|\bexpected\b|\bassert(ion|ing)? ?fail|\bfailed asserting", re.I)
_NO_COMPARISON = re.compile(r"snapshot doesn't exist|strict mode violation|Matcher error")


def is_assertion(message: str, exception: str | None = None) -> bool:
    """Whether the error is a check that did not hold. An exception of a general type must say what it expected."""
    if _NO_COMPARISON.search(message):
        return False
    if not exception:
        found = _LEADING_TYPE.match(message) or _TRAILING_TYPE.search(message)
        exception = found[1] if found else ""
    if _ASSERTION_TYPE.search(exception):
        return True
    before_the_stack = re.split(r"\n\s+at ", message)[0]
    return exception.rpartition(".")[2] in _PLAIN_TYPES and bool(_ASSERTING_WORDS.search(before_the_stack))
