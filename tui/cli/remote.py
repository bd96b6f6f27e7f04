"""Calls to the service from a command. The client is loaded only for a call, so `--help` stays quick."""

from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from wayline.service.client.address import Address
    from wayline.service.client.client import Client
    from wayline.service.client.failures import Payload
    from wayline.service.client.operation import Call, Connection

T = TypeVar("T")
SomePayload = TypeVar("SomePayload", bound="Payload")


def with_client(work: "Callable[[Client], Coroutine[object, None, T]]", address: "Address | None" = None) -> T:
    import asyncio

    from wayline.service.client.address import find_address
    from wayline.service.client.client import Client

    async def connected() -> T:
        async with Client(address or find_address()) as client:
            return await work(client)

    return asyncio.run(connected())


def get(call: "Call[T]") -> T:
    return with_client(lambda client: client.get(call))


def get_all(call: "Call[Connection[T]]", *, limit: int | None = None) -> list[T]:
    return with_client(lambda client: client.all(call, limit=limit))


def mutate(call: "Call[SomePayload]") -> SomePayload:
    return with_client(lambda client: client.mutate(call))
