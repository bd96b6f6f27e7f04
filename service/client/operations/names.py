"""Generated from names.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PageCursor


class JourneyNamesReplyNodes(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class JourneyNamesReply(TypedDict):
    nodes: ReadOnly[Sequence[JourneyNamesReplyNodes]]
    pageInfo: ReadOnly[PageCursor]


class JourneyNamesVariables(TypedDict):
    after: NotRequired[str | None]


class _JourneyNames(str):
    def __call__(self, **variables: Unpack[JourneyNamesVariables]) -> Call[JourneyNamesReply]:
        return Call(self, variables)


JOURNEY_NAMES = _JourneyNames('query JourneyNames($after:String){journeys(first:200 after:$after){nodes{id name}pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor}')


class MonitorNamesReplyNodes(TypedDict):
    name: ReadOnly[str]


class MonitorNamesReply(TypedDict):
    nodes: ReadOnly[Sequence[MonitorNamesReplyNodes]]
    pageInfo: ReadOnly[PageCursor]


class MonitorNamesVariables(TypedDict):
    after: NotRequired[str | None]


class _MonitorNames(str):
    def __call__(self, **variables: Unpack[MonitorNamesVariables]) -> Call[MonitorNamesReply]:
        return Call(self, variables)


MONITOR_NAMES = _MonitorNames('query MonitorNames($after:String){monitors(first:200 after:$after){nodes{name}pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor}')
