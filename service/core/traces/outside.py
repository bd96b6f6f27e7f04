"""Reads a trace that a team's own Playwright wrote, which has none of Wayline's notes."""

import math
import re

from wayline.service.core.text import storable, without_colour
from wayline.service.core.traces.archive import GROUP, TRACE_FORMAT, Archive, Call, read_archive
from wayline.service.core.traces.model import CallNote

_FORMATS = range(8, TRACE_FORMAT + 1)
_OF_A_TEST = {"pw:api", "expect"}
_OF_A_PAGE = {"Frame", "Page", "ElementHandle"}
# Wayline does not know a suite's passwords, so nothing that was typed is kept.
_TYPED = re.compile(r'^(Fill|Type|Insert|Press sequentially) ".*"', re.DOTALL)
_LONGEST_ERROR = 2000


def read_outside_archive(content: bytes) -> Archive:
    """The trace with a note for each action, under the step of the test in which it happened."""
    archive = read_archive(content, _FORMATS)
    calls = archive.calls
    actions = [call for call in calls.values() if call.method in _OF_A_TEST and not _is_plumbing(call, calls)]
    # A Cucumber runner that drives Playwright's library has only the calls of its pages.
    actions = actions or [call for call in calls.values() if call.owner in _OF_A_PAGE]
    groups = []
    for call in actions:
        end = call.end if math.isfinite(call.end) else call.start
        groups.append(Call(GROUP, _step_of(call, calls), {}, call.start))
        groups.append(Call(GROUP, _note_of(call, end).title, {}, end, end))
    archive.calls = {str(number): group for number, group in enumerate(groups)}
    archive.frames.sort()
    return archive


def _around(call: Call, calls: dict[str, Call]) -> list[Call]:
    """The calls that enclose one, from the outermost."""
    enclosing: list[Call] = []
    while call.parent in calls and len(enclosing) < len(calls):
        call = calls[call.parent]
        enclosing.insert(0, call)
    return enclosing


def _is_plumbing(call: Call, calls: dict[str, Call]) -> bool:
    """Whether the call is a fixture's, such as the browser's start, or a part of another action."""
    return any(outer.method in {"fixture", *_OF_A_TEST} for outer in _around(call, calls))


def _step_of(call: Call, calls: dict[str, Call]) -> str:
    enclosing = _around(call, calls)
    steps = [outer for outer in enclosing if outer.method == "test.step"] or enclosing
    return steps[0].title if steps else "The test"


def _note_of(call: Call, end: float) -> CallNote:
    if call.method in _OF_A_TEST:
        verb, target = _TYPED.sub(r"\1", call.title), call.subtitle
    else:
        verb, target = call.method, str(call.params.get("selector") or call.params.get("url") or "")
    return CallNote(
        verb=storable(verb),
        target=storable(target),
        duration_ms=round(end - call.start),
        error=call.error and storable(without_colour(call.error))[:_LONGEST_ERROR],
    )
