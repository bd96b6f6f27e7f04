"""A definition's pattern, ready to be tried on steps."""

import re
from dataclasses import dataclass
from functools import lru_cache

import regex

from wayline.service.core.contract.definitions.model import UNKNOWN
from wayline.service.core.contract.dialects import tokens

MATCH_SECONDS = 0.25
"""Processor time, so a busy machine does not trip it."""
MAX_REPEATS = 10_000
VARIES = "\0"
"""Stands in a skeleton for whatever is not literal text."""


@dataclass(frozen=True, slots=True)
class Pattern:
    compiled: regex.Pattern[str]
    skeleton: str
    preamble: str = ""
    """Goes before the step's text, for a `compiled` that several patterns share."""
    is_guess: bool = False
    """A part of it is unknown and matches anything."""

    @property
    def words(self) -> frozenset[str]:
        """Words, case-folded, that every matching step holds."""
        return frozenset(word for word in self.skeleton.casefold().split() if VARIES not in word)

    def matches(self, text: str) -> bool:
        """Raises `TimeoutError` when it backtracks past the limit."""
        return self.compiled.search(self.preamble + text, timeout=MATCH_SECONDS) is not None


def from_regex(source: str, *, start: bool = False, end: bool = False) -> Pattern:
    """`source` is for `regex.V1`. With `start` and `end`, a match must reach that end of the step."""
    body = re.sub(r"^\(\?[ims]+\)", "", source)
    skeleton = VARIES if re.search(r"\(\?\w*x", source) else _skeleton(body, start, end)
    # A verbose pattern may end in a comment, which would swallow the closing bracket.
    close = "(?x)\n)" if re.search(r"\(\?\w*x", source) else ")"
    whole = (r"\A" if start else "") + f"(?:{source}{close}" + (r"\Z" if end else "")
    return Pattern(compile_regex(whole), skeleton, is_guess=UNKNOWN in source)


@lru_cache(maxsize=1024)
def compile_regex(source: str) -> regex.Pattern[str]:
    repeats = 1
    # `regex` unrolls counted repeats when it compiles, with no limit of its own.
    for count, closes_group in [
        (int(found[2]), bool(found[1])) for found in re.finditer(r"(\)?)\{([0-9]+)[,}]", source)
    ]:
        if max(count, repeats := repeats * max(count, 1) if closes_group else max(repeats, count)) > MAX_REPEATS:
            raise re.error(f"it repeats a part more than {MAX_REPEATS:,} times")
    return regex.compile(source.replace(UNKNOWN, "(?:.*)"), regex.V1)


def _skeleton(source: str, start: bool, end: bool) -> str:
    parts = tokens(source)
    if parts and parts[0] in {"^", r"\A"}:
        start, parts = True, parts[1:]
    if parts and parts[-1] in {"$", r"\Z"}:
        end, parts = True, parts[:-1]
    skeleton = [" " if start else VARIES]
    groups = classes = 0
    for token in parts:
        if token == "[" or (classes and token == "]"):
            classes += 1 if token == "[" else -1
        elif not classes and ((token[0] == "(" and token[-1] != ")") or token == ")"):
            groups += -1 if token == ")" else 1
        elif not classes and not groups:
            if token == "|":
                return VARIES
            if token in "?*+" or (token[0] == "{" and len(token) > 1):
                skeleton[-1] = VARIES
                continue
            if (len(token) == 1 and token not in f".^${UNKNOWN}") or (
                len(token) == 2 and not token[1].isalnum() and token[0] == "\\"
            ):
                skeleton.append(token[-1])
                continue
        skeleton.append(VARIES)
    return "".join(skeleton) + ("" if end else VARIES)
