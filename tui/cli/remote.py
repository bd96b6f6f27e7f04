"""One call to the service from a command. The client loads only now, so `--help` stays quick."""

from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from wayline.service.client.address import Address
    from wayline.service.client.service import Service

T = TypeVar("T")
Data = dict[str, Any]


def with_service(work: "Callable[[Service], Coroutine[Any, Any, T]]", address: "Address | None" = None) -> T:
    import asyncio

    from wayline.service.client.address import find_address
    from wayline.service.client.service import Service

    async def connected() -> T:
        async with Service(address or find_address()) as service:
            return await work(service)

    return asyncio.run(connected())


def get(operation: str, /, **variables: object) -> Any:
    return with_service(lambda service: service.get(operation, **variables))


def get_all(operation: str, /, *, limit: int | None = None, **variables: Any) -> list[Data]:
    return with_service(lambda service: service.all(operation, limit=limit, **variables))


def mutate(operation: str, /, **variables: object) -> Data:
    return with_service(lambda service: service.mutate(operation, **variables))
