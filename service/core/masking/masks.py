"""Masks values in text, in a time that grows no faster than the text."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from wayline.service.core.masking.spellings import base64_parts, escaped_parts

MASK = "***"
OVERHANG = 100_000
"""How far past a cut a text must be read, so that a value across the cut is still recognised."""
Span = tuple[int, int]
_SEARCHED_PARTS = 16
_ELLIPSIS = re.compile(r"…|\.{3,}")
_SHORTEST_PIECE = 4


class Masks:
    def __init__(self, values: Iterable[str] = ()) -> None:
        self.values = frozenset(filter(None, values))
        self._forms = [form for value in self.values for form in _forms_of(value)]

    def spans(self, text: str) -> list[Span]:
        """Where the values stand, in order. Values that overlap are one span."""
        found = [span for form in self._forms for span in form.spans(text)]
        found += [span for value in self.values for span in _beside_ellipses(value, text)]
        spans: list[Span] = []
        for start, end in sorted(found):
            if spans and start < spans[-1][1]:
                spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
            else:
                spans.append((start, end))
        return spans

    def apply(self, text: str, keep: int | None = None) -> str:
        """The text with each value masked. With `keep`, only its first characters, where no value is cut in two."""
        keep = len(text) if keep is None else keep
        pieces = []
        position = 0
        for start, end in self.spans(text[: keep + OVERHANG]):
            if start < keep:
                pieces += [text[position:start], MASK]
                position = end
        return "".join([*pieces, text[position:keep]])


class _Form:
    """One form of a value. Its first parts are searched for, and the others followed one by one.

    One expression for a long value would take seconds to compile, and could backtrack without end.
    """

    def __init__(self, parts: list[str]) -> None:
        self._parts = parts
        self._beginning = re.compile("".join(parts[:_SEARCHED_PARTS]))

    def spans(self, text: str) -> Iterator[Span]:
        position = 0
        wasted = 0
        while found := self._beginning.search(text, position):
            ends, steps = (
                self._follow(text, found.start()) if len(self._parts) > _SEARCHED_PARTS else ({found.end()}, 0)
            )
            if ends:
                yield found.start(), max(ends)
                position = max(ends)
                continue
            position = found.start() + 1
            wasted += steps
            # Only a text that repeats the value's own beginning over and over gets here. It loses its remainder.
            if wasted > len(text) + OVERHANG:
                yield found.start(), len(text)
                return

    def _follow(self, text: str, start: int) -> tuple[set[int], int]:
        """Every place at which the form can end, and how many parts were tried."""
        ends = {start}
        for steps, part in enumerate(self._parts, 1):
            ends = {end for position in ends for end in _ends_of(_compiled(part), text, position)}
            if not ends:
                return ends, steps
        return ends, len(self._parts)


def _ends_of(part: re.Pattern[str], text: str, start: int) -> Iterator[int]:
    limit = len(text)
    while limit >= start and (found := part.match(text, start, limit)):
        yield found.end()
        limit = found.end() - 1


@lru_cache(maxsize=1024)
def _compiled(part: str) -> re.Pattern[str]:
    return re.compile(part)


@lru_cache(maxsize=256)
def _forms_of(value: str) -> list[_Form]:
    return [_Form(parts) for parts in (escaped_parts(value), *base64_parts(value))]


def _beside_ellipses(value: str, text: str) -> Iterator[Span]:
    """What is left of a value that a browser's console or a test framework has abbreviated."""
    if len(value) <= _SHORTEST_PIECE or (value[:_SHORTEST_PIECE] not in text and value[-_SHORTEST_PIECE:] not in text):
        return
    for ellipsis in _ELLIPSIS.finditer(text):
        start, end = ellipsis.span()
        if length := _overlap(text[max(start - len(value), 0) : start], value):
            yield start - length, start
        if length := _overlap(value, text[end : end + len(value)]):
            yield end, end + length


def _overlap(left: str, right: str) -> int:
    """The length of the longest piece that ends `left` and begins `right`, if it is long enough to count."""
    beginning = right[:_SHORTEST_PIECE]
    position = left.find(beginning) if len(beginning) == _SHORTEST_PIECE else -1
    while position >= 0 and not right.startswith(left[position:]):
        position = left.find(beginning, position + 1)
    return len(left) - position if position >= 0 else 0
