"""Matches hosts against `shop.example.com` and `*.example.com`."""

from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlsplit


def canonical(host: str) -> str:
    host = host.strip().strip("[]").removesuffix(".").lower()
    with suppress(UnicodeError):
        return host.encode("idna").decode()
    return host


def host_of(url: str) -> str:
    """The host of an address, or an empty string if it has none."""
    try:
        # A browser reads a backslash as a slash.
        return canonical(urlsplit(url.replace("\\", "/")).hostname or "")
    except ValueError:
        return ""


def origin_of(url: str) -> str:
    """The scheme, host and port of an address, as a browser writes them."""
    parts = urlsplit(url)
    host = host_of(url)
    port = "" if parts.port in {None, {"http": 80, "https": 443}.get(parts.scheme)} else f":{parts.port}"
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}"


def matches(host: str, patterns: Iterable[str]) -> bool:
    return bool(host) and any(
        host.endswith(pattern[1:]) if pattern.startswith("*.") else host == pattern
        for pattern in map(canonical, patterns)
    )
