"""Two texts as a diff with the changed words marked. Signs and underlining carry it where there is no colour."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from textual.content import Content

from wayline.tui.text import BAD, GOOD, MUTED, fit, hanging, plain

_WORDS = re.compile(r"\w+|\s+|.")
_MOST_WORDS = 1000
_MARK = "bold underline"


@dataclass(frozen=True)
class Hunk:
    """A run of lines that all changed, or that all did not."""

    old: list[Content]
    new: list[Content]
    changed: bool

    def unified(self, width: int) -> list[Content]:
        if not self.changed:
            return _signed(" ", "", self.old, width)
        return _signed("-", BAD, self.old, width) + _signed("+", GOOD, self.new, width)

    def side_by_side(self, width: int) -> list[Content]:
        half, rows = (width - 3) // 2, []
        signs = (("-", BAD), ("+", GOOD)) if self.changed else ((" ", ""), (" ", ""))
        for index in range(max(len(self.old), len(self.new))):
            left = _signed(*signs[0], self.old[index : index + 1], half)
            right = _signed(*signs[1], self.new[index : index + 1], half)
            pairs = zip_longest(left, right, fillvalue=Content())
            rows += [Content.assemble(fit(old, half), (" │ ", MUTED), new) for old, new in pairs]
        return rows


def hunks(old: str, new: str) -> Iterator[Hunk]:
    before, after = _lines(old), _lines(new)
    for tag, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes():
        removed, added = [Content(text) for text in before[a:b]], [Content(text) for text in after[c:d]]
        if tag == "replace":
            removed, added = _marked("\n".join(before[a:b]), "\n".join(after[c:d]))
        yield Hunk(removed, added, tag != "equal")


def unified(old: str, new: str, width: int, *, only_changes: bool = False) -> list[Content]:
    return [shown for hunk in hunks(old, new) if hunk.changed or not only_changes for shown in hunk.unified(width)]


def _lines(text: str) -> list[str]:
    safe = plain(text.removeprefix("\ufeff")).plain.rstrip("\n")
    return safe.split("\n") if safe else []


def _marked(old: str, new: str) -> tuple[list[Content], list[Content]]:
    before, after = _WORDS.findall(old), _WORDS.findall(new)
    left, right = Content(old), Content(new)
    if max(len(before), len(after)) <= _MOST_WORDS:
        changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        left = Content().join(_piece(before[a:b], tag) for tag, a, b, _, _ in changes)
        right = Content().join(_piece(after[c:d], tag) for tag, _, _, c, d in changes)
    return left.split("\n", allow_blank=True), right.split("\n", allow_blank=True)


def _piece(words: list[str], tag: str) -> Content:
    text = Content("".join(words))
    return text if tag == "equal" else text.highlight_regex(r"\S+(?: \S+)*", style=_MARK)


def _signed(sign: str, colour: str, texts: list[Content], width: int) -> list[Content]:
    return [
        (Content(f"{sign} ") + piece).stylize_before(colour) for text in texts for piece in hanging(text, width - 2)
    ]
