"""Generated from events.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call


class _Ping(str):
    def __call__(self) -> Call[str]:
        return Call(self, {})


PING = _Ping('query Ping{__typename}')


class EventsReplyEvents(TypedDict):
    cursor: ReadOnly[str]
    kind: ReadOnly[str]
    subjectId: ReadOnly[str | None]
    summary: ReadOnly[str]
    actor: ReadOnly[str | None]
    at: ReadOnly[str]


class EventsReply(TypedDict):
    cursor: ReadOnly[str]
    events: ReadOnly[Sequence[EventsReplyEvents]]


class EventsVariables(TypedDict):
    after: NotRequired[str | None]


class _Events(str):
    def __call__(self, **variables: Unpack[EventsVariables]) -> Call[EventsReply]:
        return Call(self, variables)


EVENTS = _Events('subscription Events($after:String){events(after:$after){cursor events{cursor kind subjectId summary actor at}}}')
