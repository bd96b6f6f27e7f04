"""A definition's pattern, ready to be tried on steps."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import regex

from wayline.service.core.contract.definitions.model import UNKNOWN
from wayline.service.core.contract.dialects import tokens

MATCH_SECONDS = 0.25
"""The limit on one match. It is processor time, so a busy machine does not trip it."""
MAX_REPEATS = 10_000
VARIES = "\0"
"""Stands in a skeleton for whatever is not literal text."""
ARGUMENT = "_argument"
"""The name of the group around each parameter of a Cucumber expression."""
Span = tuple[int, int]
_LITERAL = re.compile(rf"[^.^${UNKNOWN}]|\\\W")


@dataclass(frozen=True, slots=True)
class Pattern:
    compiled: regex.Pattern[str]
    skeleton: str
    preamble: str = ""
    """Text that goes before the step's own, where several patterns share one `compiled`."""
    is_guess: bool = False
    """Whether a part of the pattern is unknown, and so matches anything."""

    @property
    def words(self) -> frozenset[str]:
        """Words, case-folded, that every matching step holds."""
        return frozenset(word for word in self.skeleton.casefold().split() if VARIES not in word)

    def matches(self, text: str) -> bool:
        """Whether the step's text matches. Raises `TimeoutError` when matching backtracks past the limit."""
        return self.compiled.search(self.preamble + text, timeout=MATCH_SECONDS) is not None

    def arguments(self, text: str) -> tuple[Span, ...]:
        """Where the arguments stand in a step's text: an expression's parameters, or else the outermost groups."""
        match = self.compiled.search(self.preamble + text)
        if match is None:
            return ()
        if self.preamble:
            offset = len(self.preamble)
            parameters = match.spans(ARGUMENT) if ARGUMENT in self.compiled.groupindex else []
            return tuple(_unquoted(text, start - offset, end - offset) for start, end in parameters)
        spans: list[Span] = []
        for start, end in match.regs[1:]:
            if start >= (spans[-1][1] if spans else 0):
                spans.append((start, end))
        return tuple(spans)


def _unquoted(text: str, start: int, end: int) -> Span:
    is_quoted = end - start > 1 and text[start] == text[end - 1] and text[start] in "\"'"
    return (start + 1, end - 1) if is_quoted else (start, end)


def from_regex(source: str, *, start: bool = False, end: bool = False) -> Pattern:
    """The pattern of a `regex.V1` source. With `start` and `end`, a match must reach that end of the step."""
    if re.search(r"\(\?\w*x", source):
        # In a verbose pattern spaces are not text, and a last comment would swallow the closing bracket.
        skeleton = VARIES
        grouped = f"(?:{source}(?x)\n)"
    else:
        skeleton = _skeleton(re.sub(r"^\(\?[ims]+\)", "", source), start, end)
        grouped = f"(?:{source})"
    return Pattern(compile_regex(r"\A" * start + grouped + r"\Z" * end), skeleton, is_guess=UNKNOWN in source)


@lru_cache(maxsize=8192)
def compile_regex(source: str) -> regex.Pattern[str]:
    # `regex` unrolls counted repeats when it compiles, with no limit of its own. Those of groups may multiply.
    repeats = 1
    for group, count in re.findall(r"(\)?)\{([0-9]+)[,}]", source):
        repeats = repeats * max(int(count), 1) if group else max(repeats, int(count))
    if repeats > MAX_REPEATS:
        raise re.error(f"it repeats a part more than {MAX_REPEATS:,} times")
    # No runner takes "ß" for "ss", as full case folding does.
    return regex.compile("(?-f)" + source.replace(UNKNOWN, "(?:.*)"), regex.V1)


def _skeleton(source: str, start: bool, end: bool) -> str:
    parts = tokens(source)
    if parts and parts[0] in {"^", r"\A"}:
        start = True
        parts = parts[1:]
    if parts and parts[-1] in {"$", r"\Z"}:
        end = True
        parts = parts[:-1]
    skeleton = [" " if start else VARIES]
    for token in _top_level(parts):
        if token == "|":
            return VARIES
        if token in "?*+" or (token[0] == "{" and len(token) > 1):
            skeleton[-1] = VARIES
        else:
            skeleton.append(token[-1] if _LITERAL.fullmatch(token) else VARIES)
    return "".join(skeleton) + ("" if end else VARIES)


def _top_level(parts: list[str]) -> Iterator[str]:
    """The tokens outside groups and classes, with a dot for each of those."""
    groups = classes = 0
    for token in parts:
        if token == "[" or (classes and token == "]"):
            classes += 1 if token == "[" else -1
        elif not classes and token[0] in "()":
            groups += token.count("(") - token.count(")")
        elif not classes and not groups:
            yield token
            continue
        yield "."
