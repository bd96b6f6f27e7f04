"""A Playwright trace, and the removal of secrets from it."""

import io
import json
import zipfile
from dataclasses import dataclass
from typing import Any

from wayline.workers.browser.secrets import Secrets

_PICTURES = (".jpeg", ".png", ".webp")
_SHOWN_ATTRIBUTES = ("__playwright_value_", "value", "placeholder")


@dataclass(frozen=True, slots=True)
class Trace:
    context: str
    """The name given to `app.as`."""
    archive: bytes
    """Playwright's zip."""


def mask_trace(archive: bytes, secrets: Secrets) -> bytes:
    """Pictures cannot be painted over afterwards, so a trace in which a page showed a secret loses them."""
    if not secrets.values:
        return archive
    masked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as source, zipfile.ZipFile(masked, "w", zipfile.ZIP_DEFLATED) as copy:
        logs = {
            name: [json.loads(line) for line in source.read(name).splitlines() if line]
            for name in source.namelist()
            if name.endswith((".trace", ".network"))
        }
        pages = (it["snapshot"]["html"] for events in logs.values() for it in events if it["type"] == "frame-snapshot")
        shown = any(_shows(page, secrets) for page in pages)
        for name in source.namelist():
            if name in logs:
                # Only strings are masked here: a PIN may also occur in a timestamp, and the line must stay JSON.
                kept = (it for it in logs[name] if not (shown and it["type"] == "screencast-frame"))
                copy.writestr(name, "".join(f"{json.dumps(secrets.mask_within(it))}\n" for it in kept))
            elif not name.endswith(_PICTURES):
                copy.writestr(name, secrets.mask_bytes(source.read(name)))
            elif not shown:
                copy.writestr(name, source.read(name))
    return masked.getvalue()


def _shows(node: Any, secrets: Secrets) -> bool:
    """A node of a page's snapshot is a text, an element, or a pointer to a node of an earlier snapshot."""
    match node:
        case str():
            return secrets.found_in(node)
        case [str(), dict(attributes), *children] if attributes.get("type", "").lower() not in {"password", "hidden"}:
            values = [attributes.get(name) for name in _SHOWN_ATTRIBUTES]
            return any(_shows(part, secrets) for part in (*values, *children))
    return False
