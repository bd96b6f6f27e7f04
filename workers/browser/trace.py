"""A Playwright trace, and the removal of secrets from it."""

import io
import json
import zipfile
from dataclasses import dataclass

from wayline.workers.browser.secrets import Secrets


@dataclass(frozen=True, slots=True)
class Trace:
    context: str
    """The name given to `app.as`."""
    archive: bytes
    """Playwright's zip."""


def mask_trace(archive: bytes, secrets: Secrets) -> bytes:
    if not secrets.values:
        return archive
    masked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as source, zipfile.ZipFile(masked, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in source.namelist():
            copy.writestr(name, _mask_entry(name, source.read(name), secrets))
    return masked.getvalue()


def _mask_entry(name: str, content: bytes, secrets: Secrets) -> bytes:
    if name.endswith((".jpeg", ".png", ".webp")):
        return content
    if not name.endswith((".trace", ".network")):
        return secrets.mask_bytes(content)
    # Only strings are masked here: a PIN may also occur in a timestamp, and the line must stay JSON.
    events = (secrets.mask_within(json.loads(line)) for line in content.splitlines() if line)
    return "".join(f"{json.dumps(event)}\n" for event in events).encode()
