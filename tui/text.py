"""Text for the screen. Whatever a user or a page wrote goes through `plain` or `line`: never markup, never a control.

A bare `str` given to a Textual widget is read as markup, so give widgets only the `Content` made here.
"""

from collections.abc import Iterable
from datetime import UTC, datetime

from textual.content import Content

from wayline.service.core.text import printable

GOOD, BAD, WARN, ACCENT, MUTED = "$text-success", "$text-error", "$text-warning", "$text-primary", "$quiet"
FAINT = "italic $faint"

_LONGEST_LINE = 500
_SIGNS = {
    ("✓", GOOD): ("passed", "succeeded", "approved", "accepted", "implemented"),
    ("✗", BAD): ("failed", "rejected", "failing"),
    ("!", BAD): ("error", "undefined", "ambiguous", "interrupted"),
    ("!", WARN): ("stale", "changed", "conflict"),
    ("●", ACCENT): ("running",),
    ("◆", WARN): ("pending",),
    ("○", ""): ("draft", "queued"),
}
_SIGNS_OF_TESTS = {
    ("✓", GOOD): ("reviewed", "proven", "fixed"),
    ("✗", BAD): ("bug_reported", "fix_failed", "open", "blocked", "unproven"),
    ("!", WARN): ("inconclusive",),
    ("●", ACCENT): ("generating", "fixing"),
    ("◆", WARN): ("ready_for_review",),
    ("○", MUTED): ("not_ready",),
}
_LOOKS = {word: look for signs in (_SIGNS, _SIGNS_OF_TESTS) for look, words in signs.items() for word in words}


def plain(text: str, style: str = "") -> Content:
    return Content.styled(printable(text).expandtabs(4), style)


def line(text: str, style: str = "") -> Content:
    """On one line, and no longer than any terminal is wide."""
    return plain(" ".join(text[:_LONGEST_LINE].split()), style)


def lines(parts: Iterable[Content | None]) -> Content:
    return Content("\n").join(part for part in parts if part is not None)


def dotted(*parts: Content | str | None) -> Content:
    return Content.styled(" · ", MUTED).join(line(part) if isinstance(part, str) else part for part in parts if part)


def heading(text: str) -> Content:
    return Content("\n") + line(text, "bold")


def fit(content: Content, width: int) -> Content:
    """Exactly `width` cells."""
    return content.truncate(width, ellipsis=True, pad=True) if width > 0 else Content()


def wrapped(content: Content, width: int, indent: int = 0) -> list[Content]:
    """As lines of at most `width` cells."""
    pieces = (word.wrap(max(width - indent, 10)) or [word] for word in content.split("\n", allow_blank=True))
    return [Content(" " * indent) + part for piece in pieces for part in piece]


def hanging(content: Content, width: int) -> list[Content]:
    """As lines. Where one wraps, the rest of it stands further in than its start."""
    pieces = []
    for text in content.split("\n", allow_blank=True):
        if text.cell_length <= width:
            pieces.append(text)
            continue
        indent = len(text.plain) - len(text.plain.lstrip(" "))
        first, *rest = wrapped(text[indent:], width, min(indent, width // 2) + 2)
        pieces += [first[2:], *rest]
    return pieces


def sign(state: str) -> Content:
    return Content.styled(*_LOOKS.get(state.lower(), ("·", MUTED)))


def status(state: str) -> Content:
    """A status or result of the schema as sign, word and colour, so that it reads without colour too."""
    mark, colour = _LOOKS.get(state.lower(), ("·", MUTED))
    return line(f"{mark} {words(state)}", colour)


def words(constant: str) -> str:
    return constant.lower().replace("_", " ")


def when(timestamp: str) -> str:
    """A clock time, which unlike an age stays true on a screen that nobody touches."""
    moment = datetime.fromisoformat(timestamp).astimezone()
    return f"{moment:%b %d %H:%M}" if moment.year == datetime.now(UTC).astimezone().year else f"{moment:%Y-%m-%d}"


def lately(timestamp: str) -> str:
    """Today's time or another day's date, and so true only on a screen that is redrawn as the days pass."""
    moment = datetime.fromisoformat(timestamp).astimezone()
    return f"{moment:%H:%M}" if moment.date() == datetime.now(UTC).astimezone().date() else f"{moment:%b %d}"


def duration(milliseconds: float | None) -> str:
    if milliseconds is None:
        return ""
    if milliseconds < 1000:
        return f"{milliseconds:.0f}ms"
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    return f"{minutes}m{seconds:02}s" if minutes else f"{milliseconds / 1000:.1f}s"
