"""The host guard: a SOCKS5 proxy that is a browser context's only way to the network."""

import asyncio
import ipaddress
import re
from collections.abc import Iterable
from contextlib import closing, suppress

from wayline.workers.browser import barred, certificates, hosts, tls_relay, upstream
from wayline.workers.browser.failure import Failure

MAX_CONNECTION_BYTES = 256 << 20
_MOST_HOSTS_LISTED = 100
_CONNECT, _IPV4, _NAME = 1, 1, 3
_GRANTED, _NOT_ALLOWED, _UNREACHABLE = 0, 2, 4


class Guard:
    def __init__(self, allow_hosts: Iterable[str]) -> None:
        self.blocked: list[str] = []
        self.ends_tls = certificates.in_use()
        """Whether the guard checks every server's certificate, in which case the browser must not."""
        self._allow_hosts = list(allow_hosts)
        self._barred = barred.barred_now()
        self._faults: dict[str, Failure] = {}
        self._server: asyncio.Server | None = None
        self._connections: set[asyncio.Task[None]] = set()

    async def address(self) -> str:
        self._server = self._server or await asyncio.start_server(self._accept, "127.0.0.1", 0, limit=1 << 18)
        return f"socks5://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    async def close(self) -> None:
        if self._server:
            self._server.close()
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def admits(self, host: str) -> bool:
        """Whether the host is allowed. One that is not is added to `blocked`."""
        if re.fullmatch(r"[\w.:-]+", host) and hosts.matches(host, self._allow_hosts):
            return True
        if host and host not in self.blocked and len(self.blocked) < _MOST_HOSTS_LISTED:
            self.blocked.append(host)
        return False

    def require(self, url: str) -> None:
        if not url.lower().startswith(("http://", "https://")):
            raise Failure("guard", f"{url} is refused: only http and https addresses load")
        if not self.admits(host := hosts.host_of(url)):
            raise Failure("guard", f"{url} is blocked: {host or 'its host'} is not in allowHosts")
        if self._barred.covers(url):
            raise Failure("guard", f"{url} is blocked: it is a monitor's own address, which a test stays away from")

    def explain(self, url: str, browser_says: str) -> Failure:
        """Why an address did not load. Chromium reports a blocked host and a dead one alike."""
        try:
            self.require(url)
        except Failure as failure:
            return failure
        if "ERR_CERT_AUTHORITY_INVALID" in browser_says:
            browser_says += f"; {certificates.TRUST_ADVICE}"
        if "ERR_SSL_CLIENT_AUTH_CERT_NEEDED" in browser_says:
            browser_says += "; name a client certificate in WAYLINE_CLIENT_CERT"
        fault = self._faults.get(hosts.host_of(url), Failure("action", browser_says))
        return Failure(fault.cause, f"{url} did not load: {fault.message}")

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._keep(asyncio.create_task(self._serve(reader, writer)))

    def _keep(self, connection: asyncio.Task[None]) -> None:
        self._connections.add(connection)
        connection.add_done_callback(self._connections.discard)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, asyncio.IncompleteReadError, asyncio.LimitOverrunError):
            command, host, port = await _handshake(reader, writer)
            if command != _CONNECT or not self.admits(host) or barred.endpoint(host, port) in self._barred.endpoints:
                _reply(writer, _NOT_ALLOWED)
                return
            try:
                link = await self._connect(host, port, reader, writer)
            except Failure as fault:
                self._faults[host] = fault
                return
            self._faults.pop(host, None)
            await asyncio.gather(_pump(reader, link.writer), self._pump_back(host, link, writer))

    async def _connect(
        self, host: str, port: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> upstream.Link:
        if self.ends_tls or upstream.proxy_for(host, port, "https") or upstream.proxy_for(host, port, "http"):
            _reply(writer, _GRANTED)
            opening = await reader.readexactly(1)
            if self.ends_tls and opening == upstream.TLS_HANDSHAKE:
                return await self._relay_tls(host, port, opening)
            return await upstream.route(host, port, reader, opening)
        try:
            link = await upstream.connect(host, port)
        except Failure:
            _reply(writer, _UNREACHABLE)
            raise
        _reply(writer, _GRANTED)
        return link

    async def _relay_tls(self, host: str, port: int, opening: bytes) -> upstream.Link:
        """A link that takes the browser's TLS, and carries what is inside it over a TLS connection of our own."""
        server = await tls_relay.secure_link(host, port)
        link, unwrapping = await tls_relay.unwrapping_pair()
        link.writer.write(opening)

        async def carry_back(browser: upstream.Link) -> None:
            await _pump(server.reader, browser.writer)
            # A server says only after the handshake that it misses a client certificate.
            if refusal := certificates.explain_tls(server.reader.exception()):
                self._faults[host] = Failure("action", refusal)

        async def carry() -> None:
            with closing(server.writer), suppress(OSError):
                browser = await unwrapping
                await asyncio.gather(_pump(browser.reader, server.writer), carry_back(browser))

        self._keep(asyncio.create_task(carry()))
        return link

    async def _pump_back(self, host: str, link: upstream.Link, writer: asyncio.StreamWriter) -> None:
        with closing(writer):
            if link.forwarded:
                status = await link.reader.readline()
                if status.split()[1:2] == [b"407"]:
                    self._faults[host] = upstream.login_wanted()
                    return
                writer.write(status)
            await _pump(link.reader, writer)


async def _handshake(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> tuple[int, str, int]:
    _, methods = await reader.readexactly(2)
    await reader.readexactly(methods)
    writer.write(b"\x05\x00")
    _, command, _, kind = await reader.readexactly(4)
    if kind == _NAME:
        (length,) = await reader.readexactly(1)
        host = (await reader.readexactly(length)).decode("latin-1")
    else:
        host = str(ipaddress.ip_address(await reader.readexactly(4 if kind == _IPV4 else 16)))
    return command, hosts.canonical(host), int.from_bytes(await reader.readexactly(2))


def _reply(writer: asyncio.StreamWriter, code: int) -> None:
    writer.write(bytes([5, code, 0, _IPV4, 0, 0, 0, 0, 0, 0]))


async def _pump(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    carried = 0
    with closing(writer), suppress(OSError):
        while carried < MAX_CONNECTION_BYTES and (chunk := await reader.read(1 << 16)):
            carried += len(chunk)
            writer.write(chunk)
            await writer.drain()
