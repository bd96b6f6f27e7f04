"""Generated from common.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call


class PayloadError(TypedDict):
    code: ReadOnly[str]
    field: ReadOnly[str | None]
    message: ReadOnly[str]
    path: ReadOnly[str | None]
    line: ReadOnly[int | None]
    column: ReadOnly[int | None]


class PageCursor(TypedDict):
    hasNextPage: ReadOnly[bool]
    endCursor: ReadOnly[str | None]


class ActionState(TypedDict):
    name: ReadOnly[str]
    enabled: ReadOnly[bool]
    reason: ReadOnly[str | None]
