"""Generated from runners.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.schema_types import Receipt
from wayline.service.client.operations.schema_types import RunnerStatus


class RunnerDetailMissingSecrets(TypedDict):
    name: ReadOnly[str]
    monitors: ReadOnly[Sequence[str]]


class RunnerDetail(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    labels: ReadOnly[Mapping[str, str]]
    status: ReadOnly[RunnerStatus]
    problems: ReadOnly[Sequence[str]]
    explore: ReadOnly[bool]
    exploreSessions: ReadOnly[int]
    pairedBy: ReadOnly[str | None]
    concurrency: ReadOnly[int]
    monitorCount: ReadOnly[int]
    load: ReadOnly[float]
    overloaded: ReadOnly[bool]
    platform: ReadOnly[str]
    browserVersion: ReadOnly[str | None]
    browserSandboxed: ReadOnly[bool | None]
    spooled: ReadOnly[int]
    appliedHash: ReadOnly[str | None]
    desiredHash: ReadOnly[str]
    upToDate: ReadOnly[bool]
    seenAt: ReadOnly[str]
    missingSecrets: ReadOnly[Sequence[RunnerDetailMissingSecrets]]


class RunnersReply(TypedDict):
    nodes: ReadOnly[Sequence[RunnerDetail]]
    pageInfo: ReadOnly[PageCursor]


class RunnersVariables(TypedDict):
    after: NotRequired[str | None]
    search: NotRequired[str]


class _Runners(str):
    def __call__(self, **variables: Unpack[RunnersVariables]) -> Call[RunnersReply]:
        return Call(self, variables)


RUNNERS = _Runners('query Runners($after:String$search:String!=""){runners(first:200 after:$after search:$search){nodes{...RunnerDetail}pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment RunnerDetail on Runner{id name labels status problems explore exploreSessions pairedBy concurrency monitorCount load overloaded platform browserVersion browserSandboxed spooled appliedHash desiredHash upToDate seenAt missingSecrets{name monitors}}')


class RunnerRemoveReply(TypedDict):
    runner: ReadOnly[RunnerDetail | None]
    errors: ReadOnly[Sequence[PayloadError]]


class RunnerRemoveVariables(TypedDict):
    id: str


class _RunnerRemove(str):
    def __call__(self, **variables: Unpack[RunnerRemoveVariables]) -> Call[RunnerRemoveReply]:
        return Call(self, variables)


RUNNER_REMOVE = _RunnerRemove('mutation RunnerRemove($id:ID!){runnerRemove(id:$id){runner{...RunnerDetail}errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column} fragment RunnerDetail on Runner{id name labels status problems explore exploreSessions pairedBy concurrency monitorCount load overloaded platform browserVersion browserSandboxed spooled appliedHash desiredHash upToDate seenAt missingSecrets{name monitors}}')


class CheckInReply(TypedDict):
    configurationHash: ReadOnly[str | None]
    time: ReadOnly[str | None]
    errors: ReadOnly[Sequence[PayloadError]]


class CheckInVariables(TypedDict):
    input: object


class _CheckIn(str):
    def __call__(self, **variables: Unpack[CheckInVariables]) -> Call[CheckInReply]:
        return Call(self, variables)


CHECK_IN = _CheckIn('mutation CheckIn($input:JSON!){runnerCheckIn(input:$input){configurationHash time errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column}')


class LeaveReply(TypedDict):
    errors: ReadOnly[Sequence[PayloadError]]


class _Leave(str):
    def __call__(self) -> Call[LeaveReply]:
        return Call(self, {})


LEAVE = _Leave('mutation Leave{runnerLeave{errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column}')


class _Configuration(str):
    def __call__(self) -> Call[object]:
        return Call(self, {})


CONFIGURATION = _Configuration('query Configuration{runnerConfiguration}')


class WorkReplyRequests(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[str]
    arguments: ReadOnly[object]


class WorkReply(TypedDict):
    configurationHash: ReadOnly[str]
    explorations: ReadOnly[Sequence[str]]
    requests: ReadOnly[Sequence[WorkReplyRequests]]


class _Work(str):
    def __call__(self) -> Call[WorkReply]:
        return Call(self, {})


WORK = _Work('subscription Work{runnerWork{configurationHash explorations requests{id kind arguments}}}')


class RunReportReply(TypedDict):
    receipt: ReadOnly[Receipt | None]
    errors: ReadOnly[Sequence[PayloadError]]


class RunReportVariables(TypedDict):
    report: object
    sentAt: str


class _RunReport(str):
    def __call__(self, **variables: Unpack[RunReportVariables]) -> Call[RunReportReply]:
        return Call(self, variables)


RUN_REPORT = _RunReport('mutation RunReport($report:JSON!$sentAt:DateTime!){runReport(report:$report sentAt:$sentAt){receipt errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column}')


class RequestClaimReply(TypedDict):
    errors: ReadOnly[Sequence[PayloadError]]


class RequestClaimVariables(TypedDict):
    id: str


class _RequestClaim(str):
    def __call__(self, **variables: Unpack[RequestClaimVariables]) -> Call[RequestClaimReply]:
        return Call(self, variables)


REQUEST_CLAIM = _RequestClaim('mutation RequestClaim($id:ID!){runnerRequestClaim(id:$id){errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column}')


class RequestProgressReply(TypedDict):
    errors: ReadOnly[Sequence[PayloadError]]


class RequestProgressVariables(TypedDict):
    id: str
    entries: Sequence[object]


class _RequestProgress(str):
    def __call__(self, **variables: Unpack[RequestProgressVariables]) -> Call[RequestProgressReply]:
        return Call(self, variables)


REQUEST_PROGRESS = _RequestProgress('mutation RequestProgress($id:ID!$entries:[JSON!]!){runnerRequestProgress(id:$id entries:$entries){errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column}')


class RequestAnswerReply(TypedDict):
    errors: ReadOnly[Sequence[PayloadError]]


class RequestAnswerVariables(TypedDict):
    id: str
    answer: NotRequired[object | None]
    refusal: NotRequired[str | None]


class _RequestAnswer(str):
    def __call__(self, **variables: Unpack[RequestAnswerVariables]) -> Call[RequestAnswerReply]:
        return Call(self, variables)


REQUEST_ANSWER = _RequestAnswer('mutation RequestAnswer($id:ID!$answer:JSON$refusal:String){runnerRequestAnswer(id:$id answer:$answer refusal:$refusal){errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column}')
