"""One HTTP exchange on a connection of its own, with its timings. It needs no browser, and follows no redirect."""

import asyncio
import re
import ssl
import time
import zlib
from contextlib import closing
from dataclasses import dataclass

import h11
import httpx

from wayline.service.core.shape import Shape
from wayline.workers.browser import hosts, upstream
from wayline.workers.browser.certificates import explain_tls, tls_context
from wayline.workers.browser.failure import Failure

MAX_RESPONSE_BYTES = 4 << 20
_MAX_HEAD_BYTES = 256 << 10
_TOKEN = re.compile(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+")
_HEADER_VALUE = re.compile(r"[\t\x20-\x7e\x80-\xff]*")
_DEFAULT_HEADERS = {"user-agent": "Wayline", "accept": "*/*", "accept-encoding": "gzip"}
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


class Timings(Shape):
    """The phases of an exchange, in milliseconds."""

    connect_ms: float
    """Looking the host up and connecting to it."""
    tls_ms: float
    first_byte_ms: float
    """From sending the request until the answer's head has come."""
    download_ms: float
    total_ms: float


class Response(Shape):
    """An answer, as a script sees it."""

    url: str
    status: int
    headers: dict[str, str]
    text: str
    bytes: int
    """The size of the body, after unpacking."""
    timings: Timings
    certificate_days_left: float | None

    @property
    def cookies(self) -> list[str]:
        """The value of each Set-Cookie header."""
        return self.headers["set-cookie"].split("\n") if "set-cookie" in self.headers else []


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    url: str
    host: str
    """The host that the guard has admitted. The request goes to no other."""
    headers: dict[str, str]
    """Names are in lower case."""
    body: bytes | None = None


async def exchange(request: Request) -> Response:
    """Sends a request. Reading stops once the body has passed `MAX_RESPONSE_BYTES`, which `bytes` then shows."""
    address = _address_of(request)
    head = _head_of(request, address)
    try:
        return await _exchange(request, address, head)
    except Failure as failure:
        raise Failure(failure.cause, f"{request.url} did not load: {failure.message}") from None
    except (OSError, h11.RemoteProtocolError, zlib.error) as error:
        cause = explain_tls(error) or f"its answer broke off or is not HTTP ({error})"
        raise Failure("action", f"{request.url} did not load: {cause}") from None


def _address_of(request: Request) -> httpx.URL:
    try:
        address = httpx.URL(request.url)
    except httpx.InvalidURL as error:
        raise Failure("script", f"{request.url} is not a valid address: {error}") from None
    if hosts.canonical(address.raw_host.decode()) != request.host:
        raise Failure("guard", f"{request.url} is refused: its host can be read in two ways")
    return address


def _head_of(request: Request, address: httpx.URL) -> dict[str, str]:
    """The request's headers. A fault never quotes a value, which may hold a secret."""
    headers = {"host": address.netloc.decode()} | _DEFAULT_HEADERS
    if address.userinfo:
        headers["authorization"] = upstream.basic_login(address.username, address.password)
    headers |= request.headers | {"connection": "close"}
    if request.body is not None or request.method in {"POST", "PUT", "PATCH"}:
        headers["content-length"] = str(len(request.body or b""))
    if not _TOKEN.fullmatch(request.method):
        raise Failure("script", f"app.request: {request.method!r} is not a method")
    for name, value in headers.items():
        if not _TOKEN.fullmatch(name):
            raise Failure("script", f"app.request: Header name must be a valid HTTP token, which {name!r} is not")
        if not _HEADER_VALUE.fullmatch(value):
            raise Failure("script", f"app.request: the header {name} holds a character that HTTP does not allow")
    return headers


async def _exchange(request: Request, address: httpx.URL, headers: dict[str, str]) -> Response:
    secure = address.scheme == "https"
    port = address.port or (443 if secure else 80)
    tls = tls_context(request.host) if secure else None
    began = time.monotonic()
    link = await upstream.open_link(request.host, port, "https" if secure else "http")
    with closing(link.writer):
        connected = time.monotonic()
        if tls:
            await link.writer.start_tls(tls, server_hostname=request.host)
        secured = time.monotonic()
        days_left = _certificate_days_left(link.writer) if tls else None
        connection = h11.Connection(h11.CLIENT, max_incomplete_event_size=_MAX_HEAD_BYTES)
        message = _message(connection, request, address, headers)
        link.writer.write(upstream.forwarded(message, request.host, port) if link.forwarded else message)
        while not isinstance(head := await _next_event(connection, link.reader), h11.Response):
            pass  # an informational answer comes before the real one
        if link.forwarded and head.status_code == 407:
            raise upstream.login_wanted()
        answered = time.monotonic()
        content = await _body(connection, link.reader)
    ended = time.monotonic()
    received = _joined(head)
    if content and received.get("content-encoding", "").lower() in {"gzip", "x-gzip", "deflate"}:
        content = _unpacked(content)
    timings = Timings(
        connect_ms=milliseconds(connected - began),
        tls_ms=milliseconds(secured - connected),
        first_byte_ms=milliseconds(answered - secured),
        download_ms=milliseconds(ended - answered),
        total_ms=milliseconds(ended - began),
    )
    return Response(
        url=request.url,
        status=head.status_code,
        headers=received,
        text=body_text(content, received.get("content-type", "")),
        bytes=len(content),
        timings=timings,
        certificate_days_left=days_left,
    )


def milliseconds(seconds: float) -> float:
    return round(seconds * 1000, 1)


def _message(connection: h11.Connection, request: Request, address: httpx.URL, headers: dict[str, str]) -> bytes:
    pairs = [(name.title().encode(), value.strip(" \t").encode("latin-1")) for name, value in headers.items()]
    try:
        head = connection.send(h11.Request(method=request.method, target=address.raw_path, headers=pairs))
        return head + connection.send(h11.Data(request.body or b"")) + connection.send(h11.EndOfMessage())
    except h11.LocalProtocolError as error:
        raise Failure("script", f"its headers do not fit its body ({error})") from None


async def _next_event(connection: h11.Connection, reader: asyncio.StreamReader) -> object:
    while (event := connection.next_event()) is h11.NEED_DATA:
        chunk = await reader.read(1 << 16)
        if not chunk and connection.their_state is h11.SEND_RESPONSE:
            raise Failure("action", "the server closed the connection without an answer")
        connection.receive_data(chunk)
    if event is h11.PAUSED:
        raise Failure("action", "the server switched to another protocol")
    return event


async def _body(connection: h11.Connection, reader: asyncio.StreamReader) -> bytes:
    content = bytearray()
    while len(content) <= MAX_RESPONSE_BYTES and isinstance(event := await _next_event(connection, reader), h11.Data):
        content += event.data
    return bytes(content)


def _unpacked(packed: bytes) -> bytes:
    """A body that is too large even when packed is left as it is, so that its size still shows that."""
    if len(packed) > MAX_RESPONSE_BYTES:
        return packed
    unpacker = zlib.decompressobj(_ZLIB_OR_GZIP)
    content = unpacker.decompress(packed, MAX_RESPONSE_BYTES + 1)
    if not unpacker.eof and len(content) <= MAX_RESPONSE_BYTES:
        raise zlib.error("the packed body is incomplete")
    return content


def _joined(head: h11.Response) -> dict[str, str]:
    """The headers by name. Cookies are joined by line breaks, since their dates hold commas."""
    values: dict[str, list[str]] = {}
    for name, value in head.headers:
        values.setdefault(name.decode(), []).append(value.decode(errors="replace"))
    return {name: ("\n" if name == "set-cookie" else ", ").join(parts) for name, parts in values.items()}


def _certificate_days_left(writer: asyncio.StreamWriter) -> float:
    expires_at = ssl.cert_time_to_seconds(writer.get_extra_info("peercert")["notAfter"])
    return round((expires_at - time.time()) / 86_400, 3)


def body_text(content: bytes, content_type: str) -> str:
    """Decodes a body as a browser does: in the declared charset or else UTF-8, and without a byte order mark."""
    declared = re.search(r"""charset=["']?([\w-]+)""", content_type, re.IGNORECASE)
    try:
        text = content.decode(declared[1] if declared else "utf-8", "replace")
    except (LookupError, UnicodeError):
        text = content.decode(errors="replace")
    return text.removeprefix("\ufeff")
