"""JSON to an http or https address, signed as Standard Webhooks."""

import asyncio
import base64
import json
import re
import secrets
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from uuid import UUID

import httpx
from standardwebhooks.webhooks import Webhook

from wayline.service.core.errors import BadInput, Broken
from wayline.service.core.incidents.destination import Destination
from wayline.service.core.incidents.facts import IncidentFacts
from wayline.service.core.incidents.kinds import NotificationEvent
from wayline.service.core.incidents.message import TEST_MESSAGE, message_of

TIMEOUT_SECONDS = 10


def destination(url: str, secret: str | None) -> Destination:
    """A webhook's destination, with a new secret unless one is given."""
    try:
        parts = httpx.URL(url)
    except httpx.InvalidURL:
        parts = httpx.URL()
    if not parts.host or not 0 < (parts.port or 80) < 2**16:
        raise BadInput("url is not a whole address, such as https://example.com/hooks/wayline", field="url")
    if secret is None:
        secret = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
    if not re.fullmatch(r"whsec_([A-Za-z0-9+/]{4}){8,32}([A-Za-z0-9+/]{2,3}=*)?", secret):
        raise BadInput("secret must be whsec_ and then at least 24 bytes in base64", field="secret")
    return Destination(url=url, secret=secret)


class Clients:
    """HTTP clients, each lent to one request at a time.

    One shared client would look at all of its connections for each request, which takes longer than the request.
    """

    def __init__(self) -> None:
        self._certificates = httpx.create_ssl_context()
        self._idle: list[httpx.AsyncClient] = []

    @contextmanager
    def borrow(self) -> Iterator[httpx.AsyncClient]:
        client = self._idle.pop() if self._idle else new_client(self._certificates)
        try:
            yield client
        finally:
            self._idle.append(client)


def new_client(certificates: ssl.SSLContext | bool = True) -> httpx.AsyncClient:
    return httpx.AsyncClient(timeout=None, verify=certificates, limits=httpx.Limits(max_keepalive_connections=2))


async def send(
    client: httpx.AsyncClient, to: Destination, id: UUID, event: NotificationEvent, facts: IncidentFacts | None
) -> None:
    payload = {
        "id": str(id),
        "event": event,
        "incident": facts and facts.model_dump(mode="json"),
        "message": str(message_of(event, facts) if facts else TEST_MESSAGE),
    }
    body = json.dumps(payload)
    moment = datetime.now(UTC)
    headers = {
        "content-type": "application/json",
        "webhook-id": str(id),
        "webhook-timestamp": str(int(moment.timestamp())),
        "webhook-signature": Webhook(to.secret or "").sign(str(id), moment, body),
    }
    await call(client, "POST", to.url, headers, body)


async def call(
    client: httpx.AsyncClient, method: str, url: str, headers: dict[str, str] | None = None, body: str | None = None
) -> None:
    """Makes a request that must succeed. The error holds neither the address nor anything that it answered."""
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS), client.stream(method, url, headers=headers, content=body) as reply:
            async for _ in reply.aiter_raw():  # Reading to the end frees the connection for the next message.
                pass
    except TimeoutError:
        raise Broken(f"the address did not answer within {TIMEOUT_SECONDS} s") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Broken(f"the address cannot be reached ({type(error).__name__})") from None
    if not reply.is_success:
        raise Broken(f"the address answered with status {reply.status_code}")
