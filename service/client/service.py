"""The client for outside programs, which send their own operations as text. Wayline itself uses `Client`."""

from collections.abc import AsyncGenerator, Mapping
from typing import Any

from wayline.service.client.client import Client, document
from wayline.service.client.operation import Call

__all__ = ["Data", "Service", "document"]

Data = dict[str, Any]


class Service(Client):
    """A `Client` that also takes an operation as text, with its variables as keyword arguments."""

    async def query(self, operation: str, /, **variables: object) -> Data:
        """The whole `data` of an operation."""
        return await self.send(operation, variables)

    async def get(self, operation: str | Call[Any], /, **variables: object) -> Any:
        """The value of an operation's only field."""
        return await super().get(_call(operation, variables))

    async def mutate(self, operation: str | Call[Any], /, **variables: object) -> Any:
        """The payload of a mutation. Its `errors`, if any, are raised."""
        return await super().mutate(_call(operation, variables))

    async def all(self, operation: str | Call[Any], /, *, limit: int | None = None, **variables: object) -> list[Any]:
        """The rows of every page of a list. The query takes `$after`."""
        return await super().all(_call(operation, variables), limit=limit)

    def subscribe(self, operation: str, /, **variables: object) -> AsyncGenerator[Data]:
        """Each `data` of a subscription."""
        return self.listen(operation, variables)


def _call(operation: str | Call[Any], variables: Mapping[str, object]) -> Call[Any]:
    return Call(operation, variables) if isinstance(operation, str) else operation
