"""What the generated operations are made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from typing_extensions import ReadOnly, TypedDict

from wayline.service.core.errors import Broken

Reply = TypeVar("Reply", covariant=True)
Node = TypeVar("Node", covariant=True)


@dataclass(frozen=True)
class Call(Generic[Reply]):
    """An operation with its variables. `Reply` is the value of its only field, or all its data if it has several."""

    operation: str
    variables: Mapping[str, object]

    def after(self, cursor: str | None) -> Self:
        """The same call for the page that follows `cursor`."""
        return replace(self, variables={**self.variables, "after": cursor})


class PageInfo(TypedDict):
    hasNextPage: ReadOnly[bool]
    endCursor: ReadOnly[str | None]


class Connection(TypedDict, Generic[Node]):
    """One page of a list."""

    nodes: ReadOnly[Sequence[Node]]
    pageInfo: ReadOnly[PageInfo]


class CountedConnection(Connection[Node]):
    """One page of a list, with the length of the whole list."""

    totalCount: ReadOnly[int]


def present(value: Node | None) -> Node:
    """A field that the schema lets be null, where it cannot be, such as the object of a mutation without errors."""
    if value is None:
        raise Broken("the service left a field out of its reply")
    return value


def members(value: object) -> dict[str, object]:
    """The members of a JSON scalar that holds an object. Any other value has none."""
    return dict(value) if isinstance(value, dict) else {}


def without(reply: Mapping[str, object], *keys: str) -> dict[str, object]:
    """A copy of a reply that lacks some fields, to print as JSON."""
    return {key: value for key, value in reply.items() if key not in keys}
