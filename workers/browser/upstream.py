"""Connects to a host directly, or through the company proxy of `HTTPS_PROXY`."""

import asyncio
import base64
import ipaddress
from contextlib import suppress
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

from wayline.workers.browser.failure import Failure

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]
_THIS_MACHINE = {"localhost", "127.0.0.1", "::1"}


def proxy_for(host: str, port: int) -> str | None:
    if host in _THIS_MACHINE or host.endswith(".localhost"):
        return None
    proxies = getproxies_environment()
    if "https" not in proxies or proxy_bypass_environment(f"{host}:{port}", proxies):
        return None
    for entry in proxies.get("no", "").split(","):
        with suppress(ValueError):
            if ipaddress.ip_address(host) in ipaddress.ip_network(entry.strip(), strict=False):
                return None
    return proxies["https"] if "://" in proxies["https"] else f"http://{proxies['https']}"


async def connect(host: str, port: int) -> Streams:
    address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    if proxy := proxy_for(host, port):
        return await _tunnel(proxy, address)
    try:
        # Browsers take every name under localhost for this machine; not every resolver does.
        name = "localhost" if host.endswith(".localhost") else host
        return await asyncio.open_connection(name, port, happy_eyeballs_delay=0.25)
    except ConnectionRefusedError:
        raise Failure("action", f"{address} refused the connection") from None
    except (OSError, UnicodeError) as error:
        raise Failure("action", f"{address} cannot be reached: {error}") from None


async def _tunnel(proxy_url: str, address: str) -> Streams:
    try:
        proxy = urlsplit(proxy_url)
        secure = proxy.scheme == "https"
        reader, writer = await asyncio.open_connection(
            proxy.hostname, proxy.port or (443 if secure else 80), ssl=secure
        )
    except (OSError, ValueError) as error:
        raise Failure("runner", f"the proxy of HTTPS_PROXY cannot be reached: {error}") from None
    lines = [f"CONNECT {address} HTTP/1.1", f"Host: {address}"]
    if proxy.username:
        login = f"{unquote(proxy.username)}:{unquote(proxy.password or '')}"
        lines.append(f"Proxy-Authorization: Basic {base64.b64encode(login.encode()).decode()}")
    writer.write("\r\n".join([*lines, "", ""]).encode())
    status = "nothing"
    try:
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.LimitOverrunError):
            head = await reader.readuntil(b"\r\n\r\n")
            status = head.decode("latin-1").splitlines()[0].partition(" ")[2]
        if not status.startswith("2"):
            message = f"the proxy of HTTPS_PROXY answered {status} for {address}"
            raise Failure("action" if status.startswith("5") else "runner", message)
    except BaseException:
        writer.close()
        raise
    return reader, writer
