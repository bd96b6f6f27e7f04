"""Describes a script's call for a replay, in a reader's words."""

from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from wayline.service.core.traces.model import LOOK, CallNote, Request
from wayline.workers.browser.selectors import RegExp, Selector, show

_VERBS = {
    "clickAt": "click",
    "clear": "fill",
    "closePopup": "close",
    "awaitResponse": "response",
    **dict.fromkeys(("waitFor", "find", "count", "text", "value", "attribute"), LOOK),
    **{name: name for name in ("navigate", "reload", "back", "tab", "click", "hover", "drag", "scroll", "press")},
    **{
        name: name for name in ("fill", "type", "select", "check", "uncheck", "upload", "download", "request", "assert")
    },
}
_TAKING_A_VALUE = {"fill", "type", "select", "press"}
_LONGEST_TEXT = 2000


def note_of(name: str, arguments: list[Any], answer: object, error: str | None, duration_ms: int) -> CallNote | None:
    """None for a call that neither acts nor looks."""
    if name not in _VERBS:
        return None
    first, second = [*arguments, None, None][:2]
    note = CallNote(verb=_VERBS[name], duration_ms=duration_ms, error=error and error.partition("\n")[0])
    if name == "request":
        reply = answer if isinstance(answer, dict) else {}
        method = str(first).upper()
        note.target = f"{method} {reply.get('url', second)}"
        note.request = Request(
            method=method, url=str(reply.get("url", second)), status=reply.get("status"), duration_ms=duration_ms
        )
    elif name == "awaitResponse" and isinstance(answer, dict):
        note.target = f"{answer['status']} {answer['url']}"
    elif name == "assert":
        note.target = "" if second == "an assertion failed" else str(second)[:_LONGEST_TEXT]
    elif name == "press" and second is None:
        note.value = str(first)
    elif name in {"navigate", "clickAt", "tab"}:
        note.target = ", ".join(it if isinstance(it, str) else _words(it) for it in arguments if it is not None)
    else:
        note.target = _words(first)
        if name in _TAKING_A_VALUE:
            note.value = (", ".join(map(str, second)) if isinstance(second, list) else str(second))[:_LONGEST_TEXT]
    return note


def _words(given: object) -> str:
    with suppress(ValidationError):
        if isinstance(given, dict) and "url" in given:
            return given["url"] if isinstance(given["url"], str) else str(RegExp.model_validate(given["url"]))
        return Selector.model_validate(given).words
    return "" if given is None or isinstance(given, dict) else show(given)
