"""Makes one replay of an execution's traces, which come one for each browser context."""

import json
import zipfile
import zlib
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace

from wayline.service.core.errors import BadInput
from wayline.service.core.text import storable
from wayline.service.core.traces.archive import Archive, Call, read_archive
from wayline.service.core.traces.elements import elements_of, plain_selector
from wayline.service.core.traces.model import Action, Page, Replay, Step

LOOK = "look for"
_VERBS = {
    "goto": "navigate",
    "reload": "reload",
    "click": "click",
    "mouseClick": "click",
    "dblclick": "double-click",
    "hover": "hover",
    "fill": "fill",
    "press": "press",
    "keyboardPress": "press",
    "check": "check",
    "uncheck": "uncheck",
    "selectOption": "select",
    "setInputFiles": "upload",
    "dragAndDrop": "drag",
    "fetch": "request",
    "queryCount": LOOK,
    "evalOnSelectorAll": LOOK,
}
# A page is drawn a little after the call that changed it has returned.
_DRAWING_MS = 250


def convert(traces: Iterable[tuple[str, bytes]]) -> Replay:
    """The replay of `traces`, which are each context's name and zip. Raises `BadInput` for an unreadable one."""
    try:
        return _convert([(context, read_archive(content)) for context, content in traces])
    except (zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError) as error:
        raise BadInput(f"this is not a whole Playwright trace: {error}") from None


@dataclass
class _Span:
    start: float
    end: float
    step: Step


def _convert(archives: list[tuple[str, Archive]]) -> Replay:
    spans = _spans(call for _, archive in archives for call in archive.calls.values())
    if not spans:
        raise BadInput("this trace has no steps")
    starts = [span.start for span in spans]
    captures = _Captures()
    timed = [pair for context, archive in archives for pair in _actions(context, archive, starts, captures)]
    for number, (start, action) in enumerate(sorted(timed, key=lambda pair: pair[0]), 1):
        action.number = number
        spans[_latest(starts, start)].step.actions.append(action)
    pages = [Page(url=url, elements=elements_of(json.loads(tree))) for url, tree in captures.pages]
    return Replay(steps=[span.step for span in spans], pages=pages, screenshots=list(captures.screenshots))


def _spans(calls: Iterable[Call]) -> list[_Span]:
    """The steps and their times. Every open context has a group for a step, so groups that overlap are one step."""
    spans: list[_Span] = []
    for group in sorted((call for call in calls if call.method == "tracingGroup"), key=lambda call: call.start):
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


def _actions(
    context: str, archive: Archive, step_starts: list[float], captures: _Captures
) -> list[tuple[float, Action]]:
    calls = _folded(archive, step_starts)
    changes = [call.start for call in calls if _VERBS[call.method] != LOOK]
    actions = []
    for call in calls:
        moment = min([call.end + _DRAWING_MS, *(start for start in changes if start >= call.end)])
        action = _action(context, call)
        action.page = captures.page(archive, call)
        action.screenshot = captures.screenshot(archive, moment)
        actions.append(action)
    if not actions:
        return []
    starts = [call.start for call in calls]
    for at, message in archive.console:
        actions[_latest(starts, at)].console.append(message)
    for at, request in sorted(archive.network, key=lambda pair: pair[0]):
        actions[_latest(starts, at)].network.append(request)
    return list(zip(starts, actions, strict=True))


def _folded(archive: Archive, step_starts: list[float]) -> list[Call]:
    """The calls that become actions. The repeated looks of a wait, and the gesture they lead to, fold into one."""
    folded: list[Call] = []
    for call in sorted(archive.calls.values(), key=lambda call: call.start):
        if call.method not in _VERBS:
            continue
        if folded and _waited_for(folded[-1], call, step_starts):
            folded[-1] = replace(call, start=folded[-1].start, params=folded[-1].params | call.params)
        else:
            folded.append(call)
    return folded


def _waited_for(look: Call, call: Call, step_starts: list[float]) -> bool:
    if _VERBS[look.method] != LOOK or _latest(step_starts, look.start) != _latest(step_starts, call.start):
        return False
    # A secret is typed into an element that is already held, so that call names no selector.
    typed_secret = call.method == "fill" and "selector" not in call.params
    return typed_secret or call.params.get("selector") == look.params["selector"]


def _action(context: str, call: Call) -> Action:
    params = call.params
    target = plain_selector(params.get("selector") or params.get("source") or "") or params.get("url", "")
    if call.method == "fetch":
        target = f"{params.get('method', 'GET')} {target}"
    chosen = ", ".join(str(*option.values()) for option in params.get("options", [])) or None
    value = params.get("value", params.get("key", chosen))
    return Action(
        number=0,
        context=context,
        verb=_VERBS[call.method],
        target=storable(target),
        value=None if value is None else storable(value),
        duration_ms=0 if call.end == float("inf") else round(call.end - call.start),
        error=storable(call.error.partition("\n")[0]) if call.error else None,
    )


def _latest(starts: list[float], moment: float) -> int:
    """The index of the last thing that had begun by then, or else of the first."""
    return max(bisect_right(starts, moment) - 1, 0)
