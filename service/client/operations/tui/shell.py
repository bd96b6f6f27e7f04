"""Generated from shell.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.schema_types import Role


class SessionViewerProject(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class SessionViewer(TypedDict):
    handle: ReadOnly[str]
    role: ReadOnly[Role]
    scenarioProposalsEnabled: ReadOnly[bool]
    project: ReadOnly[SessionViewerProject]
    actions: ReadOnly[Sequence[ActionState]]


class SessionReply(TypedDict):
    eventCursor: ReadOnly[str]
    viewer: ReadOnly[SessionViewer]


class _Session(str):
    def __call__(self) -> Call[SessionReply]:
        return Call(self, {})


SESSION = _Session('query Session{eventCursor viewer{...SessionViewer}} fragment ActionState on Action{name enabled reason} fragment SessionViewer on Viewer{handle role scenarioProposalsEnabled project{id name}actions{...ActionState}}')


class WaitingReplyInbox(TypedDict):
    totalCount: ReadOnly[int]


class WaitingReplyIncidents(TypedDict):
    totalCount: ReadOnly[int]


class WaitingReply(TypedDict):
    inbox: ReadOnly[WaitingReplyInbox]
    incidents: ReadOnly[WaitingReplyIncidents]


class _Waiting(str):
    def __call__(self) -> Call[WaitingReply]:
        return Call(self, {})


WAITING = _Waiting('query Waiting{inbox(merged:true first:0){totalCount}incidents(resolved:false first:0){totalCount}}')
