"""Makes one replay of an execution's traces, which come one for each browser context."""

import json
import zipfile
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from wayline.service.core.errors import BadInput
from wayline.service.core.text import storable
from wayline.service.core.traces.archive import GROUP, Archive, Call, read_archive
from wayline.service.core.traces.elements import elements_of
from wayline.service.core.traces.model import LOOK, Action, CallNote, Page, Replay, Step

# A page is drawn a little after the call that changed it has returned.
_DRAWING_MS = 250
# A note reaches the trace a little after its call has ended.
_SENDING_MS = 100


def convert(traces: Iterable[tuple[str, bytes]], read: Callable[[bytes], Archive] = read_archive) -> Replay:
    """The replay of `traces`, which are each context's name and zip. Raises `BadInput` for an unreadable one."""
    try:
        return _convert([(context, read(content)) for context, content in traces])
    except (zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError) as error:
        raise BadInput(f"this is not a whole Playwright trace: {error}") from None


@dataclass
class _Span:
    start: float
    end: float
    step: Step


def _convert(archives: list[tuple[str, Archive]]) -> Replay:
    spans = _spans(call for _, archive in archives for call in archive.calls.values())
    # A monitor's script need not name a step.
    spans = spans or [_Span(0, float("inf"), Step(title="start"))]
    starts = [span.start for span in spans]
    captures = _Captures()
    timed = [pair for context, archive in archives for pair in _actions(context, archive, captures)]
    for number, (end, action) in enumerate(sorted(timed, key=lambda pair: pair[0]), 1):
        action.number = number
        spans[_latest(starts, end)].step.actions.append(action)
    pages = [Page(url=url, elements=elements_of(json.loads(tree))) for url, tree in captures.pages]
    return Replay(steps=[span.step for span in spans], pages=pages, screenshots=list(captures.screenshots))


def _spans(calls: Iterable[Call]) -> list[_Span]:
    """The steps and their times. Every open context has a group for a step, so groups that overlap are one step."""
    spans: list[_Span] = []
    groups = (call for call in calls if call.method == GROUP and not CallNote.from_title(call.title))
    for group in sorted(groups, key=lambda call: call.start):
        title = storable(group.title)
        if not spans or spans[-1].step.title != title or spans[-1].end <= group.start:
            spans.append(_Span(group.start, group.end, Step(title=title)))
    return spans


class _Captures:
    """Keeps each page and screenshot once, in the order of their indexes."""

    def __init__(self) -> None:
        self.pages: dict[tuple[str, bytes], int] = {}
        self.screenshots: dict[bytes, int] = {}

    def page(self, archive: Archive, call: Call) -> int | None:
        if not call.tree:
            return None
        return self.pages.setdefault((storable(call.url), archive.files.read(call.tree)), len(self.pages))

    def screenshot(self, archive: Archive, moment: float) -> int | None:
        if not (drawn := [file for at, file in archive.frames if at <= moment]):
            return None
        return self.screenshots.setdefault(archive.files.read(drawn[-1]), len(self.screenshots))


def _actions(context: str, archive: Archive, captures: _Captures) -> list[tuple[float, Action]]:
    """Each noted call as an action, with the moment at which it ended."""
    calls = sorted(archive.calls.values(), key=lambda call: call.start)
    noted = [(call, note) for call in calls if call.method == GROUP and (note := CallNote.from_title(call.title))]
    if not noted:
        return []
    # Each call began after the note before it, which is surer than its own duration on another clock.
    earliest = [0.0, *(group.start for group, _ in noted)]
    starts = [
        max(group.start - note.duration_ms - _SENDING_MS, at)
        for (group, note), at in zip(noted, earliest, strict=False)
    ]
    changes = [start for start, (_, note) in zip(starts, noted, strict=True) if note.verb not in {LOOK, "assert"}]
    pictured = [call for call in calls if call.tree]
    actions = []
    for group, note in noted:
        action = Action(number=0, context=context, **note.model_dump(by_alias=False, exclude={"request"}))
        action.network = [note.request] if note.request else []
        if before := [call for call in pictured if call.start <= group.end]:
            action.page = captures.page(archive, before[-1])
        later_changes = (max(start, group.end) for start in changes if start >= group.start)
        action.screenshot = captures.screenshot(archive, min([group.start + _DRAWING_MS, *later_changes]))
        actions.append(action)
    for at, message in archive.console:
        actions[_latest(starts, at)].console.append(message)
    for at, request in sorted(archive.network, key=lambda pair: pair[0]):
        actions[_latest(starts, at)].network.append(request)
    return [(group.start, action) for (group, _), action in zip(noted, actions, strict=True)]


def _latest(starts: list[float], moment: float) -> int:
    """The index of the last thing that had begun by then, or else of the first."""
    return max(bisect_right(starts, moment) - 1, 0)
