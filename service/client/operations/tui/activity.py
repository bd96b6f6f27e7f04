"""Generated from activity.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.schema_types import InboxKind
from wayline.service.client.operations.schema_types import JobStatus


class JobLine(TypedDict):
    id: ReadOnly[str]
    title: ReadOnly[str]
    status: ReadOnly[JobStatus]
    createdAt: ReadOnly[str]


class AuditEntry(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[str]
    subjectId: ReadOnly[str | None]
    summary: ReadOnly[str]
    actor: ReadOnly[str | None]
    at: ReadOnly[str]


class InboxEntry(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[InboxKind]
    title: ReadOnly[str]
    detail: ReadOnly[str]
    since: ReadOnly[str]


class JobListReply(TypedDict):
    nodes: ReadOnly[Sequence[JobLine]]
    totalCount: ReadOnly[int]
    pageInfo: ReadOnly[PageCursor]


class JobListVariables(TypedDict):
    search: str
    status: NotRequired[JobStatus | None]
    first: NotRequired[int]
    after: NotRequired[str | None]


class _JobList(str):
    def __call__(self, **variables: Unpack[JobListVariables]) -> Call[JobListReply]:
        return Call(self, variables)


JOB_LIST = _JobList('query JobList($search:String!$status:JobStatus$first:Int!=60$after:String){jobs(search:$search status:$status first:$first after:$after){nodes{...JobLine}totalCount pageInfo{...PageCursor}}} fragment JobLine on Job{id title status createdAt} fragment PageCursor on PageInfo{hasNextPage endCursor}')


class JobPreviewReplyPage(TypedDict):
    title: ReadOnly[str]
    url: ReadOnly[str]
    snapshot: ReadOnly[str]


class JobPreviewReply(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[str]
    title: ReadOnly[str]
    subjectId: ReadOnly[str | None]
    status: ReadOnly[JobStatus]
    attempt: ReadOnly[int]
    outcome: ReadOnly[object | None]
    error: ReadOnly[str | None]
    requestedBy: ReadOnly[str]
    createdAt: ReadOnly[str]
    startedAt: ReadOnly[str | None]
    finishedAt: ReadOnly[str | None]
    logLength: ReadOnly[int]
    page: ReadOnly[JobPreviewReplyPage | None]
    actions: ReadOnly[Sequence[ActionState]]


class JobPreviewVariables(TypedDict):
    id: str


class _JobPreview(str):
    def __call__(self, **variables: Unpack[JobPreviewVariables]) -> Call[JobPreviewReply]:
        return Call(self, variables)


JOB_PREVIEW = _JobPreview('query JobPreview($id:ID!){job(id:$id){...JobRow logLength page{title url snapshot}actions{...ActionState}}} fragment ActionState on Action{name enabled reason} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt}')


class AuditReply(TypedDict):
    nodes: ReadOnly[Sequence[AuditEntry]]
    totalCount: ReadOnly[int]
    pageInfo: ReadOnly[PageCursor]


class AuditVariables(TypedDict):
    search: str
    first: NotRequired[int]
    after: NotRequired[str | None]


class _Audit(str):
    def __call__(self, **variables: Unpack[AuditVariables]) -> Call[AuditReply]:
        return Call(self, variables)


AUDIT = _Audit('query Audit($search:String!$first:Int!=60$after:String){audit(search:$search first:$first after:$after){nodes{...AuditEntry}totalCount pageInfo{...PageCursor}}} fragment AuditEntry on Event{id:cursor kind subjectId summary actor at} fragment PageCursor on PageInfo{hasNextPage endCursor}')


class InboxReply(TypedDict):
    nodes: ReadOnly[Sequence[InboxEntry]]
    totalCount: ReadOnly[int]
    pageInfo: ReadOnly[PageCursor]


class InboxVariables(TypedDict):
    search: str
    first: NotRequired[int]
    after: NotRequired[str | None]


class _Inbox(str):
    def __call__(self, **variables: Unpack[InboxVariables]) -> Call[InboxReply]:
        return Call(self, variables)


INBOX = _Inbox('query Inbox($search:String!$first:Int!=60$after:String){inbox(search:$search merged:true first:$first after:$after){nodes{...InboxEntry}totalCount pageInfo{...PageCursor}}} fragment InboxEntry on InboxItem{id:subjectId kind title detail since} fragment PageCursor on PageInfo{hasNextPage endCursor}')
