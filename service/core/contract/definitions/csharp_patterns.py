"""How Reqnroll reads an attribute's text, and the pattern of an attribute that has none."""

import re

_PARAMETER = re.compile(r"\{(?:[^\W\d]\w*)?\}")
_REGEX_SIGNS = re.compile(r"\([^)]+[*+]\)|\.\*|\\\.|\\d\+")
_WORD_BREAK = re.compile(r"_+|(?<=[^\W_])(?=[A-ZÀ-Þ])|(?<=[^\W\d_])(?=\d)")
_BETWEEN_WORDS = r"[^\w\p{Sc}]*"


def is_expression(pattern: str, *, by_default: bool) -> bool:
    """Whether the text is a Cucumber expression, as opposed to a regular expression."""
    if pattern.startswith("^") or pattern.endswith("$"):
        return False
    if _PARAMETER.search(re.sub(r"\\[pP]\{", "", pattern)):
        return True
    return by_default and not _REGEX_SIGNS.search(pattern)


def pattern_from_name(method: str, parameters: list[str]) -> str:
    """The regular expression of a method such as `When_I_borrow_COUNT_books(int count)`."""
    words = re.sub(r"^(?i:given|when|then)_*", "", method)
    names = [name for index, parameter in enumerate(parameters) for name in (parameter.upper(), f"P{index}")]
    pieces = re.split("|".join(sorted(names, key=len, reverse=True)), words) if names else [words]
    phrases = [_BETWEEN_WORDS.join(filter(None, _WORD_BREAK.split(piece))) for piece in pieces]
    return "^(?i)" + f"{_BETWEEN_WORDS}(.*?){_BETWEEN_WORDS}".join(phrases) + f"{_BETWEEN_WORDS}$"
