"""One call to the service from a command. The client loads only now, so `--help` stays quick."""

from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from wayline.service.client.address import Address
    from wayline.service.client.client import Client

T = TypeVar("T")
Data = dict[str, Any]


def with_client(work: "Callable[[Client], Coroutine[Any, Any, T]]", address: "Address | None" = None) -> T:
    import asyncio

    from wayline.service.client.address import find_address
    from wayline.service.client.client import Client

    async def connected() -> T:
        async with Client(address or find_address()) as client:
            return await work(client)

    return asyncio.run(connected())


def get(call: Any, /, **variables: object) -> Any:  # TEMPORARY
    return with_client(lambda client: client.get(call, **variables))


def get_all(call: Any, /, *, limit: int | None = None, **variables: Any) -> Any:
    return with_client(lambda client: client.all(call, limit=limit, **variables))


def mutate(call: Any, /, **variables: object) -> Any:
    return with_client(lambda client: client.mutate(call, **variables))
