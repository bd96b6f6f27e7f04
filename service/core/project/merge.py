"""Two edits of one text, joined line by line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

_MARKS = (b"<<<<<<< yours\n", b"=======\n", b">>>>>>> theirs\n")
_A_MARK = re.compile(rb"^(<<<<<<< yours|>>>>>>> theirs)", re.MULTILINE)


@dataclass(frozen=True, order=True)
class _Change:
    start: int
    end: int
    mine: bool
    lines: list[bytes]


def merge(base: bytes, mine: bytes, theirs: bytes) -> bytes:
    """Where both changed the same lines, both versions stand between marks as git's."""
    old, merged, done = base.splitlines(keepends=True), list[bytes](), 0
    for group in _touching(sorted([*_changes(old, mine, True), *_changes(old, theirs, False)])):
        start, end = group[0].start, max(edit.end for edit in group)
        ours, others = (
            _applied(old, [edit for edit in group if edit.mine == side], start, end) for side in (True, False)
        )
        merged += old[done:start]
        if len({edit.mine for edit in group}) == 1 or ours == others:
            merged.append(ours if group[0].mine else others)
        else:
            merged += [_MARKS[0], _ended(ours), _MARKS[1], _ended(others), _MARKS[2]]
        done = end
    return b"".join(merged + old[done:])


def first_clash(text: bytes) -> int | None:
    """The line of the first mark."""
    mark = _A_MARK.search(text)
    return text.count(b"\n", 0, mark.start()) + 1 if mark else None


def _changes(old: list[bytes], text: bytes, mine: bool) -> list[_Change]:
    new = text.splitlines(keepends=True)
    return [
        _Change(a, b, mine, new[c:d])
        for tag, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes()
        if tag != "equal"
    ]


def _touching(changes: Sequence[_Change]) -> Iterator[list[_Change]]:
    group: list[_Change] = []
    for change in changes:
        if group and change.start > max(earlier.end for earlier in group):
            yield group
            group = []
        group.append(change)
    if group:
        yield group


def _applied(old: list[bytes], changes: Sequence[_Change], start: int, end: int) -> bytes:
    lines = []
    for change in changes:
        lines += old[start : change.start] + change.lines
        start = change.end
    return b"".join(lines + old[start:end])


def _ended(text: bytes) -> bytes:
    return text if not text or text.endswith(b"\n") else text + b"\n"
