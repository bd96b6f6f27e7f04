"""Generated from jobs.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.schema_types import JobStatus


class JobRow(TypedDict):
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


class QueuedJob(TypedDict):
    job: ReadOnly[JobRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class JobVariables(TypedDict):
    id: str


class _Job(str):
    def __call__(self, **variables: Unpack[JobVariables]) -> Call[JobRow]:
        return Call(self, variables)


JOB = _Job('query Job($id:ID!){job(id:$id){...JobRow}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt}')


class JobsReply(TypedDict):
    nodes: ReadOnly[Sequence[JobRow]]
    pageInfo: ReadOnly[PageCursor]


class JobsVariables(TypedDict):
    status: NotRequired[JobStatus | None]
    after: NotRequired[str | None]


class _Jobs(str):
    def __call__(self, **variables: Unpack[JobsVariables]) -> Call[JobsReply]:
        return Call(self, variables)


JOBS = _Jobs('query Jobs($status:JobStatus$after:String){jobs(status:$status first:200 after:$after){nodes{...JobRow}pageInfo{...PageCursor}}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PageCursor on PageInfo{hasNextPage endCursor}')


class JobLogReplyLines(TypedDict):
    number: ReadOnly[int]
    text: ReadOnly[str]
    at: ReadOnly[str]


class JobLogReply(TypedDict):
    lines: ReadOnly[Sequence[JobLogReplyLines]]
    job: ReadOnly[JobRow]
    last: ReadOnly[bool]


class JobLogVariables(TypedDict):
    id: str
    after: NotRequired[int]


class _JobLog(str):
    def __call__(self, **variables: Unpack[JobLogVariables]) -> Call[JobLogReply]:
        return Call(self, variables)


JOB_LOG = _JobLog('subscription JobLog($id:ID!$after:Int!=0){jobLog(id:$id after:$after){lines{number text at}job{...JobRow}last}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt}')


class JobCancelReply(TypedDict):
    job: ReadOnly[JobRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class JobCancelVariables(TypedDict):
    id: str


class _JobCancel(str):
    def __call__(self, **variables: Unpack[JobCancelVariables]) -> Call[JobCancelReply]:
        return Call(self, variables)


JOB_CANCEL = _JobCancel('mutation JobCancel($id:ID!){jobCancel(id:$id){job{...JobRow}errors{...PayloadError}}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PayloadError on UserError{code field message path line column}')


class JobRetryReplyJob(TypedDict):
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


class JobRetryReply(TypedDict):
    job: ReadOnly[JobRetryReplyJob | None]
    errors: ReadOnly[Sequence[PayloadError]]


class JobRetryVariables(TypedDict):
    id: str


class _JobRetry(str):
    def __call__(self, **variables: Unpack[JobRetryVariables]) -> Call[JobRetryReply]:
        return Call(self, variables)


JOB_RETRY = _JobRetry('mutation JobRetry($id:ID!){jobRetry(id:$id){job{...JobRow logLength}errors{...PayloadError}}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PayloadError on UserError{code field message path line column}')
