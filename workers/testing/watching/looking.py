"""Looks at the page before a `When` acts and after the checks, to see in any language what came of a write."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote_plus

from playwright import async_api as playwright

from wayline.service.sandbox.sandbox import Call
from wayline.workers.engine_api.conduct import Conduct, Finding, FormField, Write

_LOOK = Path(__file__).with_name("look.js").read_text("utf-8")
_LOOK_SECONDS = 5
_SOUGHT_UNDER = {"text", "name", "hasText"}
_SHORTEST_TEXT = 3
_LONGEST_TEXT = 300
_MOST_SOUGHT = 20


@dataclass(frozen=True, slots=True)
class _Look:
    text: str = ""
    fields: tuple[FormField, ...] = ()
    errors: tuple[str, ...] = ()
    has_invalid_field: bool = False
    alerts: tuple[str, ...] = ()
    findings: tuple[Finding, ...] = ()


class Lookout:
    """Follows one scenario."""

    def __init__(self) -> None:
        self._latest = _Look()
        self._before_saving: _Look | None = None
        self._last_save: Write | None = None
        self._sought: list[object] = []
        self._absent: list[str] = []

    async def look_before_acting(self, page: playwright.Page) -> None:
        self._latest = await _look(page, [])

    def fields_in(self, body: str) -> list[FormField]:
        """The fields of the latest look that a request's body carries, by their name or their value."""
        sent = f"&{unquote_plus(body)}"
        return [field for field in self._latest.fields if _is_carried(field, sent)]

    def note_save(self, write: Write) -> None:
        self._before_saving = self._before_saving or self._latest
        self._last_save = write
        self._sought = []

    def note_check(self, call: Call, value: object) -> None:
        """Notes the texts that a `Then`'s call looked for or read."""
        options = [argument for argument in call.arguments if isinstance(argument, dict)]
        sought = [text for option in options for text in _texts_in(option)]
        if any(option.get("state") in ("hidden", "detached") for option in options):
            self._absent += [text for text in sought if isinstance(text, str)]
        else:
            self._sought += [*sought, *_texts_in({"text": value if call.name == "text" else None})]

    async def note_outcome(self, page: playwright.Page, conduct: Conduct) -> None:
        """Adds to the conduct what the page shows now and did not show before the first save."""
        now = await _look(page, self._sought[-_MOST_SOUGHT:])
        before = self._before_saving.text if self._before_saving else ""
        sent = self._last_save.fields if self._last_save else ()
        typed = {field.value for field in sent}
        conduct.alerts = [alert for alert in now.alerts if alert not in before]
        conduct.marks_an_error = now.has_invalid_field or any(error not in before for error in now.errors)
        conduct.findings = [found for found in now.findings if found.text not in before and found.text not in typed]
        conduct.absent = self._absent
        kept = [field for field in sent if field.type != "password"]
        conduct.form_stayed = bool(kept) and all(field in now.fields for field in kept)


def _is_carried(field: FormField, sent: str) -> bool:
    is_named = bool(field.name) and (f"&{field.name}=" in sent or f'"{field.name}"' in sent)
    return is_named or (len(field.value) >= _SHORTEST_TEXT and field.value in sent)


def _texts_in(option: dict[str, Any]) -> Iterator[object]:
    """The strings and patterns in a selector or in a call's options."""
    for key in _SOUGHT_UNDER:
        match option.get(key):
            case str(text) if _SHORTEST_TEXT <= len(text) <= _LONGEST_TEXT:
                yield text
            case {"source": str(), "flags": str()} as pattern:
                yield pattern


async def _look(page: playwright.Page, sought: list[object]) -> _Look:
    with suppress(playwright.Error, TimeoutError):
        seen = await asyncio.wait_for(page.evaluate(_LOOK, sought), _LOOK_SECONDS)
        return _Look(
            text=seen["text"],
            fields=tuple(FormField(**field) for field in seen["fields"]),
            errors=tuple(seen["errors"]),
            has_invalid_field=seen["hasInvalidField"],
            alerts=tuple(seen["alerts"]),
            findings=tuple(Finding(**finding) for finding in seen["findings"]),
        )
    return _Look()
