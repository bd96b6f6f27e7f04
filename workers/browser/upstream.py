"""Connects to a host directly, or through the company proxy of `HTTPS_PROXY` or `HTTP_PROXY`."""

import asyncio
import base64
import ipaddress
import re
from contextlib import suppress
from typing import Literal, NamedTuple
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

from wayline.workers.browser.failure import Failure

Scheme = Literal["http", "https"]
_THIS_MACHINE = {"localhost", "127.0.0.1", "::1"}
TLS_HANDSHAKE = b"\x16"


class Link(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    forwarded: bool = False
    """Whether the answer comes from a proxy, in which case it may be the proxy's own refusal."""


def is_this_machine(host: str) -> bool:
    return host in _THIS_MACHINE or host.endswith(".localhost")


def proxy_for(host: str, port: int, scheme: Scheme = "https") -> str | None:
    if is_this_machine(host):
        return None
    proxies = getproxies_environment()
    if scheme not in proxies or proxy_bypass_environment(f"{host}:{port}", proxies):
        return None
    for entry in proxies.get("no", "").split(","):
        with suppress(ValueError):
            if ipaddress.ip_address(host) in ipaddress.ip_network(entry.strip(), strict=False):
                return None
    return proxies[scheme] if "://" in proxies[scheme] else f"http://{proxies[scheme]}"


async def connect(host: str, port: int) -> Link:
    try:
        # Browsers take every name under localhost for this machine; not every resolver does.
        name = "localhost" if host.endswith(".localhost") else host
        return Link(*await asyncio.open_connection(name, port, happy_eyeballs_delay=0.25))
    except ConnectionRefusedError:
        raise Failure("action", f"{_address(host, port)} refused the connection") from None
    except (OSError, UnicodeError) as error:
        raise Failure("action", f"{_address(host, port)} cannot be reached: {error}") from None


async def open_link(host: str, port: int, scheme: Scheme) -> Link:
    """Connects for one request. If the link is `forwarded`, the request must pass through `forwarded` first."""
    if not (proxy := proxy_for(host, port, scheme)):
        return await connect(host, port)
    if scheme == "https":
        return await _tunnel(proxy, scheme, _address(host, port))
    # Many proxies allow tunnels to port 443 alone.
    return Link(*await _reach(proxy, scheme), forwarded=True)


def forwarded(request: bytes, host: str, port: int) -> bytes:
    """A plain request as its proxy takes it, with the whole address. The connection must end with it."""
    head, _, body = request.partition(b"\r\n\r\n")
    start, *headers = head.decode("latin-1").split("\r\n")
    start = start.replace(" ", f" http://{_address(host, port).removesuffix(':80')}", 1)
    kept = [header for header in headers if not re.match(r"(proxy-)?connection:", header, re.IGNORECASE)]
    return _head(start, *kept, "Connection: close", *_login(proxy_for(host, port, "http") or "")) + body


def login_wanted() -> Failure:
    return Failure("runner", "the proxy of HTTP_PROXY answered 407: it wants a login")


def basic_login(username: str, password: str) -> str:
    """The value of an Authorization header."""
    return f"Basic {base64.b64encode(f'{username}:{password}'.encode()).decode()}"


async def route(host: str, port: int, browser: asyncio.StreamReader, opening: bytes) -> Link:
    """Connects to the host. SOCKS names no scheme, so the browser's first bytes, passed on, choose the way."""
    scheme: Scheme = "https" if opening == TLS_HANDSHAKE else "http"
    if scheme == "http":
        opening += await browser.readuntil(b"\r\n\r\n")
    if b"\r\nupgrade:" in opening.lower() and (proxy := proxy_for(host, port, scheme)):
        link = await _tunnel(proxy, scheme, _address(host, port))
    else:
        link = await open_link(host, port, scheme)
    link.writer.write(forwarded(opening, host, port) if link.forwarded else opening)
    return link


async def _tunnel(proxy: str, scheme: Scheme, address: str) -> Link:
    reader, writer = await _reach(proxy, scheme)
    writer.write(_head(f"CONNECT {address} HTTP/1.1", f"Host: {address}", *_login(proxy)))
    status = "nothing"
    try:
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.LimitOverrunError):
            head = await reader.readuntil(b"\r\n\r\n")
            status = head.decode("latin-1").splitlines()[0].partition(" ")[2]
        if not status.startswith("2"):
            message = f"the proxy of {scheme.upper()}_PROXY answered {status} for {address}"
            raise Failure("action" if status.startswith("5") else "runner", message)
    except BaseException:
        writer.close()
        raise
    return Link(reader, writer)


async def _reach(proxy: str, scheme: Scheme) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    try:
        parts = urlsplit(proxy)
        if parts.scheme not in {"http", "https"}:
            raise ValueError("its address must start with http:// or https://")
        secure = parts.scheme == "https"
        return await asyncio.open_connection(parts.hostname, parts.port or (443 if secure else 80), ssl=secure)
    except (OSError, ValueError) as error:
        raise Failure("runner", f"the proxy of {scheme.upper()}_PROXY cannot be reached: {error}") from None


def _login(proxy: str) -> list[str]:
    parts = urlsplit(proxy)
    login = basic_login(unquote(parts.username or ""), unquote(parts.password or ""))
    return [f"Proxy-Authorization: {login}"] if parts.username else []


def _head(*lines: str) -> bytes:
    return "\r\n".join([*lines, "", ""]).encode("latin-1")


def _address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
