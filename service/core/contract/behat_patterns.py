"""Behat's patterns with placeholders, such as `I have :count book(s)`, as regular expressions."""

import re

_SPECIAL = re.compile(r"[.\\+*?\[^\]$(){}=!<>|:\-#/]")
_PLACEHOLDER = re.compile(r"\\:\w+")
_OPTIONAL = re.compile(r"(\s?)\\\(([^\\]+)\\\)(\s?)")
_ALTERNATIVES = re.compile(r"(\w+)\\/(\w+)")
_QUOTE = "[\"']?"
_VALUE = "|".join([*(f"(?<={quote})[^{quote}]*(?={quote})" for quote in "\"'"), r"-?[\w.,]+"])


def placeholders_as_regex(pattern: str) -> str:
    """The pattern's regular expression, which must match the whole step and ignores case."""
    source = _SPECIAL.sub(r"\\\g<0>", pattern)
    source = _PLACEHOLDER.sub(lambda _: f"{_QUOTE}({_VALUE}){_QUOTE}", source)
    source = _OPTIONAL.sub(lambda found: "".join(f"(?:{part})?" for part in found.groups() if part), source)
    source = _ALTERNATIVES.sub(r"(?:\1|\2)", source)
    return "(?i)" + source.replace(r"\\\/", "/")
