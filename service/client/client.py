"""The gql client, through which the TUI, the commands, the MCP server and runners reach the service."""

import asyncio
import json
import ssl
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Mapping
from contextlib import aclosing, asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from typing import Self, TypeVar, cast
from urllib.parse import urlencode

import gql
from gql.transport.exceptions import TransportError, TransportQueryError, TransportServerError
from gql.transport.httpx import HTTPXAsyncTransport
from graphql import DocumentNode, GraphQLSyntaxError, parse

from wayline.service.client.address import Address
from wayline.service.client.failures import Payload, Unreachable, from_graphql, from_payload
from wayline.service.client.operation import Call, Connection, Node, Reply
from wayline.service.core.errors import BadInput
from wayline.service.host.deadline import deadline_seconds

AnyPayload = TypeVar("AnyPayload", bound=Payload)

_TIMEOUT = 300
_HUNG_REMEDY = "run `wayline doctor` on its host"


class Client:
    """Use it as `async with Client(address) as client`. Every failure is a `WaylineError`."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._deadline = deadline_seconds()
        self._transport = HTTPXAsyncTransport(
            f"{address.url}/graphql",
            headers=address.headers,
            timeout=(self._deadline, _TIMEOUT, _TIMEOUT, _TIMEOUT),
            trust_env=not address.is_local,
            # The same certificates as for the WebSocket. Loading them is slow, and plain HTTP needs none.
            verify=address.url.startswith("https:") and ssl.create_default_context(),
        )
        self._client = gql.Client(transport=self._transport, execute_timeout=None)

    async def __aenter__(self) -> Self:
        self._session = await self._client.connect_async()  # type: ignore[no-untyped-call]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._client.close_async()  # type: ignore[no-untyped-call]

    async def send(self, operation: str, variables: Mapping[str, object]) -> dict[str, object]:
        """The `data` of an operation that is only known as text, such as one that a user typed."""
        async with self._while_service_answers():
            with self._translating():
                data: dict[str, object] = await self._session.execute(_request(operation, variables))
        return data

    async def get(self, call: Call[Reply], /) -> Reply:
        """The reply to a query."""
        return _reply(call, await self.send(call.operation, call.variables))

    async def mutate(self, call: Call[AnyPayload], /) -> AnyPayload:
        """The payload of a mutation. Its `errors`, if any, are raised."""
        payload = await self.get(call)
        if payload["errors"]:
            raise from_payload(payload["errors"])
        return payload

    async def all(self, call: Call[Connection[Node]], /, *, limit: int | None = None) -> list[Node]:
        """The rows of every page of a list. The query takes `$after`."""
        rows: list[Node] = []
        cursor = None
        while True:
            page = await self.get(call.after(cursor))
            rows += page["nodes"]
            cursor = page["pageInfo"]["endCursor"]
            has_enough = limit is not None and len(rows) >= limit
            if has_enough or not page["pageInfo"]["hasNextPage"]:
                return rows[:limit]

    async def stream(self, call: Call[Reply]) -> AsyncGenerator[Reply]:
        """Each reply to a subscription. `follow.py` has subscriptions that resume."""
        async with aclosing(self.listen(call.operation, call.variables)) as results:
            async for data in results:
                yield _reply(call, data)

    async def listen(self, operation: str, variables: Mapping[str, object]) -> AsyncGenerator[dict[str, object]]:
        """Each `data` of a subscription that is only known as text. It has a connection of its own."""
        from gql.transport.websockets import WebsocketsTransport

        transport = WebsocketsTransport(
            f"ws{self.address.url.removeprefix('http')}/graphql",
            init_payload=self.address.headers,
            subprotocols=[WebsocketsTransport.GRAPHQLWS_SUBPROTOCOL],
            connect_timeout=self._deadline,
            ack_timeout=2 * self._deadline,
            close_timeout=1,
            connect_args={"max_size": None, "close_timeout": 1}
            | {"ping_interval": self._deadline, "ping_timeout": 2 * self._deadline}
            | ({"proxy": None} if self.address.is_local else {}),
        )
        with self._translating():
            async with (
                gql.Client(transport=transport) as session,
                aclosing(session.subscribe(_request(operation, variables))) as results,
            ):
                async for data in results:
                    yield data

    async def download(self, url: str) -> bytes:
        """The bytes at an `Evidence.url`."""
        return await self._fetch("GET", url)

    async def pair(self, hostname: str) -> object:
        """Exchanges the address's token, which is a pairing code, for an `Enrolled`."""
        answer = await self._fetch("POST", f"/pair?{urlencode({'hostname': hostname})}")
        try:
            return json.loads(answer)
        except ValueError:
            raise self._unreachable("what answered is something else") from None

    async def _fetch(self, method: str, path: str) -> bytes:
        assert self._transport.client
        async with self._while_service_answers():
            try:
                response = await self._transport.client.request(method, self.address.url + path)
            except Exception as error:  # gql chooses between two HTTP libraries, whose errors share no base
                raise self._unreachable(error) from None
        if response.is_success:
            return response.content
        with suppress(ValueError, LookupError, TypeError, AttributeError):  # a proxy or another server may answer
            raise from_graphql(response.json()["errors"][0])
        raise self._unreachable(f"HTTP {response.status_code}")

    @asynccontextmanager
    async def _while_service_answers(self) -> AsyncIterator[None]:
        """Ends a call to a service that hangs. A slow call goes on for as long as the service answers other ones."""
        try:
            async with asyncio.timeout(None) as limit:
                watch = asyncio.create_task(self._expire_on_silence(limit))
                try:
                    yield
                finally:
                    watch.cancel()
        except TimeoutError:
            raise self._silent() from None

    async def _expire_on_silence(self, limit: asyncio.Timeout) -> None:
        assert self._transport.client
        while True:
            await asyncio.sleep(self._deadline)
            limit.reschedule(asyncio.get_running_loop().time() + 2 * self._deadline)
            with suppress(Exception):  # A replica that is stopping refuses this, and still finishes its calls.
                await self._transport.client.get(f"{self.address.url}/healthz")
            if limit.expired():
                return
            limit.reschedule(None)

    def _silent(self) -> Unreachable:
        cause = f"it has been silent for {3 * self._deadline} s"
        return Unreachable(f"no answer from a Wayline service at {self.address.url} ({cause}); {_HUNG_REMEDY}")

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except TransportQueryError as error:
            raise from_graphql(error.errors[0] if error.errors else {"message": str(error)}) from None
        except (TransportError, OSError) as error:
            if isinstance(error, TransportServerError) and error.code == 413:
                raise BadInput("this request is larger than the service's limit of 64 MiB") from None
            raise self._unreachable(error) from None

    def _unreachable(self, cause: object) -> Unreachable:
        remedy = "start it with `wayline up --detach`" if self.address.is_local else "check WAYLINE_URL"
        if isinstance(cause, TimeoutError) or "ping timeout" in str(cause):
            remedy = _HUNG_REMEDY
        if "CERTIFICATE_VERIFY_FAILED" in str(cause):
            remedy = "if its certificate is a private one, name a file with its issuer in SSL_CERT_FILE"
        detail = str(cause).partition("\n")[0][:200] or type(cause).__name__
        return Unreachable(f"no answer from a Wayline service at {self.address.url} ({detail}); {remedy}")


def _reply(call: Call[Reply], data: dict[str, object]) -> Reply:
    """The operation was checked against the schema when its type was generated, and the service keeps to the schema."""
    values = list(data.values())
    return cast(Reply, values[0] if len(values) == 1 else data)


def _request(operation: str, variables: Mapping[str, object]) -> gql.GraphQLRequest:
    return gql.GraphQLRequest(document(operation), variable_values=dict(variables))


@lru_cache(maxsize=256)
def document(operation: str) -> DocumentNode:
    try:
        return parse(operation)
    except GraphQLSyntaxError as error:
        line, column = error.locations[0] if error.locations else (1, 1)
        raise BadInput(f"query:{line}:{column}: {error.message}") from None
