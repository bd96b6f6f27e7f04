"""The gql client: the only way in for the TUI, the commands and runners."""

import json
import ssl
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager, suppress
from functools import lru_cache
from typing import Any, Self
from urllib.parse import urlencode

from gql import Client, GraphQLRequest
from gql.transport.exceptions import TransportError, TransportQueryError, TransportServerError
from gql.transport.httpx import HTTPXAsyncTransport
from graphql import DocumentNode, GraphQLSyntaxError, parse

from wayline.service.client.address import Address
from wayline.service.client.failures import Unreachable, from_graphql, from_payload
from wayline.service.core.errors import BadInput

Data = dict[str, Any]

_TIMEOUT = 300


class Service:
    """Use it as `async with Service(address) as service`. Every failure is a `WaylineError`."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._transport = HTTPXAsyncTransport(
            f"{address.url}/graphql",
            headers=address.headers,
            timeout=(10, _TIMEOUT, _TIMEOUT, _TIMEOUT),
            trust_env=not address.is_local,
            # The same certificates as for the WebSocket. Loading them is slow, and plain HTTP needs none.
            verify=address.url.startswith("https:") and ssl.create_default_context(),
        )
        self._client = Client(transport=self._transport, execute_timeout=None)

    async def __aenter__(self) -> Self:
        self._session = await self._client.connect_async()  # type: ignore[no-untyped-call]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._client.close_async()  # type: ignore[no-untyped-call]

    async def query(self, operation: str, /, **variables: object) -> Data:
        """The operation's `data`."""
        with self._translating():
            data: Data = await self._session.execute(_request(operation, variables))
        return data

    async def get(self, operation: str, /, **variables: object) -> Any:
        """The value of the operation's only field."""
        (value,) = (await self.query(operation, **variables)).values()
        return value

    async def mutate(self, operation: str, /, **variables: object) -> Data:
        """The payload of the operation's only field. Its `errors`, if any, are raised."""
        payload: Data = await self.get(operation, **variables)
        if payload["errors"]:
            raise from_payload(payload["errors"])
        return payload

    async def all(self, operation: str, /, *, limit: int | None = None, **variables: object) -> list[Data]:
        """The rows of every page. The operation takes `$after`, and its only field is a connection."""
        rows: list[Data] = []
        after = None
        while True:
            page = await self.get(operation, after=after, **variables)
            rows += page["nodes"]
            after = page["pageInfo"]["endCursor"]
            if not page["pageInfo"]["hasNextPage"] or (limit is not None and len(rows) >= limit):
                return rows[:limit]

    async def subscribe(self, operation: str, /, **variables: object) -> AsyncGenerator[Data]:
        """Each `data` of a subscription, over a connection of its own. `follow.py` has ones that resume."""
        from gql.transport.websockets import WebsocketsTransport

        transport = WebsocketsTransport(
            f"ws{self.address.url.removeprefix('http')}/graphql",
            init_payload=self.address.headers,
            subprotocols=[WebsocketsTransport.GRAPHQLWS_SUBPROTOCOL],
            close_timeout=1,
            connect_args={"max_size": None, "ping_interval": 10, "ping_timeout": 20}
            | ({"proxy": None} if self.address.is_local else {}),
        )
        with self._translating():
            async with (
                Client(transport=transport) as session,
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
        try:
            response = await self._transport.client.request(method, self.address.url + path)
        except Exception as error:  # gql chooses between two HTTP libraries, whose errors share no base
            raise self._unreachable(error) from None
        if response.is_success:
            return response.content
        with suppress(ValueError, LookupError, TypeError, AttributeError):  # a proxy or another server may answer
            raise from_graphql(response.json()["errors"][0])
        raise self._unreachable(f"HTTP {response.status_code}")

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
        if "CERTIFICATE_VERIFY_FAILED" in str(cause):
            remedy = "if its certificate is a private one, name a file with its issuer in SSL_CERT_FILE"
        detail = str(cause).partition("\n")[0][:200] or type(cause).__name__
        return Unreachable(f"no answer from a Wayline service at {self.address.url} ({detail}); {remedy}")


def _request(operation: str, variables: dict[str, object]) -> GraphQLRequest:
    return GraphQLRequest(document(operation), variable_values=variables)


@lru_cache(maxsize=256)
def document(operation: str) -> DocumentNode:
    try:
        return parse(operation)
    except GraphQLSyntaxError as error:
        line, column = error.locations[0] if error.locations else (1, 1)
        raise BadInput(f"query:{line}:{column}: {error.message}") from None
