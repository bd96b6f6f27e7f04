"""Removes secrets from a Playwright trace, and passwords from its snapshots."""

import io
import json
import zipfile
from collections.abc import Collection, Iterator
from typing import Any

from wayline.service.core.masking.masks import MASK
from wayline.workers.browser.secrets import Secrets
from wayline.workers.browser.snapshot import hide_passwords

_PICTURES = (".jpeg", ".png", ".webp")
_SHORTEST_IN_NAMES = 6
_VALUES = ("__playwright_value_", "value")


def mask_trace(archive: bytes, secrets: Secrets, typed_passwords: Collection[str]) -> bytes:
    """Masks every secret. Pictures cannot be painted over, so they are dropped if a page may have shown a secret."""
    with zipfile.ZipFile(io.BytesIO(archive)) as source:
        logs = {
            name: [json.loads(line) for line in source.read(name).splitlines() if line]
            for name in source.namelist()
            if name.endswith((".trace", ".network"))
        }
        events = [event for log in logs.values() for event in log]
        pages = [list(_nodes(event["snapshot"]["html"])) for event in events if event["type"] == "frame-snapshot"]
        styles = [name for name in source.namelist() if name.endswith(".css")]
        shown = bool(secrets.values) and (
            any(secrets.found_in(_drawable_text(page)) for page in pages)
            or any(secrets.found_in(source.read(name).decode(errors="replace")) for name in styles)
        )
        passwords = _hide_password_values([node for page in pages for node in page], typed_passwords)
        if not secrets.values and not passwords:
            return archive
        trees = {event["file"] for event in events if event["type"] == "aria-snapshot"}
        # A trace does not tell whose name a field is part of. A plain word in a name is more likely the page's own.
        in_names = [word for word in passwords if len(word) >= _SHORTEST_IN_NAMES and not word.isalpha()]
        masked = io.BytesIO()
        with zipfile.ZipFile(masked, "w", zipfile.ZIP_DEFLATED) as copy:
            for name in source.namelist():
                # In JSON only strings are masked: a PIN may also occur in a timestamp, and the file must stay JSON.
                if name in logs:
                    kept = (event for event in logs[name] if not (shown and event["type"] == "screencast-frame"))
                    lines = (json.dumps(secrets.mask_within(_without_keys(event))) for event in kept)
                    copy.writestr(name, "".join(f"{line}\n" for line in lines))
                elif name in trees:
                    tree = json.loads(source.read(name))
                    hide_passwords(tree, passwords, in_names)
                    copy.writestr(name, json.dumps(secrets.mask_within(tree)))
                elif not _is_picture(name, content := source.read(name)):
                    copy.writestr(name, secrets.mask_bytes(content))
                elif not shown:
                    copy.writestr(name, content, zipfile.ZIP_STORED)
    return masked.getvalue()


def _is_picture(name: str, content: bytes) -> bool:
    """A screenshot that a test attached has no suffix."""
    return name.endswith(_PICTURES) or content.startswith(b"\x89PNG")


def _without_keys(event: dict[str, Any]) -> dict[str, Any]:
    """A secret that is typed goes over the DevTools protocol a key at a time, which no mask would recognise."""
    return event | {"params": {}} if event["type"] == "before" and event.get("method") == "send" else event


def _nodes(node: Any) -> Iterator[str | dict[str, str]]:
    """The texts of a page's snapshot, and the attributes of its elements. Other nodes point to an earlier snapshot."""
    match node:
        case str():
            yield node
        case [str(), dict(attributes), *children]:
            yield attributes
            for child in children:
                yield from _nodes(child)


def _drawable_text(page: list[str | dict[str, str]]) -> str:
    """A page's running text, and then its attributes, any of which a style sheet can draw."""
    attributes = [
        value
        for node in page
        if isinstance(node, dict)
        for name, value in node.items()
        if name not in _VALUES or node.get("type", "").lower() not in {"password", "hidden"}
    ]
    return "\0".join(["".join(node for node in page if isinstance(node, str)), *attributes])


def _hide_password_values(nodes: list[str | dict[str, str]], typed: Collection[str]) -> set[str]:
    """Masks the values of password fields, and gives every password that a snapshot may hold."""
    passwords = set(typed)
    for attributes in (node for node in nodes if isinstance(node, dict)):
        held = attributes.get(_VALUES[0])
        is_password = attributes.get("type", "").lower() == "password" or (held and held in typed)
        for name in _VALUES:
            if (value := attributes.get(name)) and is_password:
                passwords.add(value)
                attributes[name] = MASK
    return passwords - {""}
