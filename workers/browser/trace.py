"""Removes secrets from a Playwright trace."""

import io
import json
import zipfile
from typing import Any

from wayline.workers.browser.secrets import Secrets

_PICTURES = (".jpeg", ".png", ".webp")
_SHOWN_ATTRIBUTES = ("__playwright_value_", "value", "placeholder")


def mask_trace(archive: bytes, secrets: Secrets) -> bytes:
    """Masks every secret. Pictures cannot be painted over, so they are dropped if a page showed a secret."""
    if not secrets.values:
        return archive
    masked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as source, zipfile.ZipFile(masked, "w", zipfile.ZIP_DEFLATED) as copy:
        logs = {
            name: [json.loads(line) for line in source.read(name).splitlines() if line]
            for name in source.namelist()
            if name.endswith((".trace", ".network"))
        }
        pages = (
            event["snapshot"]["html"]
            for events in logs.values()
            for event in events
            if event["type"] == "frame-snapshot"
        )
        shown = any(_shows(page, secrets) for page in pages)
        for name in source.namelist():
            if name in logs:
                # Only strings are masked here: a PIN may also occur in a timestamp, and the line must stay JSON.
                kept = (event for event in logs[name] if not (shown and event["type"] == "screencast-frame"))
                copy.writestr(
                    name, "".join(f"{json.dumps(secrets.mask_within(_without_keys(event)))}\n" for event in kept)
                )
            elif not name.endswith(_PICTURES):
                copy.writestr(name, secrets.mask_bytes(source.read(name)))
            elif not shown:
                copy.writestr(name, source.read(name))
    return masked.getvalue()


def _without_keys(event: dict[str, Any]) -> dict[str, Any]:
    """A secret that is typed goes over the DevTools protocol a key at a time, which no mask would recognise."""
    return event | {"params": {}} if event["type"] == "before" and event.get("method") == "send" else event


def _shows(node: Any, secrets: Secrets) -> bool:
    """A node of a page's snapshot is a text, an element, or a pointer to a node of an earlier snapshot."""
    match node:
        case str():
            return secrets.found_in(node)
        case [str(), dict(attributes), *children] if attributes.get("type", "").lower() not in {"password", "hidden"}:
            values = [attributes.get(name) for name in _SHOWN_ATTRIBUTES]
            return any(_shows(part, secrets) for part in (*values, *children))
    return False
