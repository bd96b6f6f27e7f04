"""Generated from runners.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.schema_types import Result
from wayline.service.client.operations.schema_types import RunnerStatus


class RunnerLine(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    labels: ReadOnly[Mapping[str, str]]
    status: ReadOnly[RunnerStatus]
    load: ReadOnly[float]
    overloaded: ReadOnly[bool]
    monitorCount: ReadOnly[int]


class RunnerFactsMissingSecrets(TypedDict):
    name: ReadOnly[str]
    monitors: ReadOnly[Sequence[str]]


class RunnerFacts(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    labels: ReadOnly[Mapping[str, str]]
    status: ReadOnly[RunnerStatus]
    load: ReadOnly[float]
    overloaded: ReadOnly[bool]
    monitorCount: ReadOnly[int]
    problems: ReadOnly[Sequence[str]]
    explore: ReadOnly[bool]
    concurrency: ReadOnly[int]
    platform: ReadOnly[str]
    browserVersion: ReadOnly[str | None]
    browserSandboxed: ReadOnly[bool | None]
    spooled: ReadOnly[int]
    appliedHash: ReadOnly[str | None]
    desiredHash: ReadOnly[str]
    upToDate: ReadOnly[bool]
    missingSecrets: ReadOnly[Sequence[RunnerFactsMissingSecrets]]
    seenAt: ReadOnly[str]
    exploreSessions: ReadOnly[int]
    openSessions: ReadOnly[int]
    pairedBy: ReadOnly[str | None]
    actions: ReadOnly[Sequence[ActionState]]


class MonitorOfRunnerStatesRunner(TypedDict):
    id: ReadOnly[str]


class MonitorOfRunnerStates(TypedDict):
    result: ReadOnly[Result | None]
    overdueAt: ReadOnly[str]
    runner: ReadOnly[MonitorOfRunnerStatesRunner]


class MonitorOfRunner(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    states: ReadOnly[Sequence[MonitorOfRunnerStates]]


class RunnerListReply(TypedDict):
    nodes: ReadOnly[Sequence[RunnerLine]]
    totalCount: ReadOnly[int]
    pageInfo: ReadOnly[PageCursor]


class RunnerListVariables(TypedDict):
    search: str
    after: NotRequired[str | None]


class _RunnerList(str):
    def __call__(self, **variables: Unpack[RunnerListVariables]) -> Call[RunnerListReply]:
        return Call(self, variables)


RUNNER_LIST = _RunnerList('query RunnerList($search:String!$after:String){runners(search:$search first:100 after:$after){nodes{...RunnerLine}totalCount pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment RunnerLine on Runner{id name labels status load overloaded monitorCount}')


class RunnerPreviewReplyFailing(TypedDict):
    nodes: ReadOnly[Sequence[MonitorOfRunner]]


class RunnerPreviewReplyOthers(TypedDict):
    nodes: ReadOnly[Sequence[MonitorOfRunner]]


class RunnerPreviewReply(TypedDict):
    runner: ReadOnly[RunnerFacts]
    failing: ReadOnly[RunnerPreviewReplyFailing]
    others: ReadOnly[RunnerPreviewReplyOthers]


class RunnerPreviewVariables(TypedDict):
    id: str


class _RunnerPreview(str):
    def __call__(self, **variables: Unpack[RunnerPreviewVariables]) -> Call[RunnerPreviewReply]:
        return Call(self, variables)


RUNNER_PREVIEW = _RunnerPreview('query RunnerPreview($id:ID!){runner(id:$id){...RunnerFacts}failing:monitors(runner:$id failing:true first:20){nodes{...MonitorOfRunner}}others:monitors(runner:$id failing:false first:20){nodes{...MonitorOfRunner}}} fragment ActionState on Action{name enabled reason} fragment LatestResult on MonitorState{result overdueAt} fragment MonitorOfRunner on Monitor{id name states{...LatestResult runner{id}}} fragment RunnerFacts on Runner{...RunnerLine problems explore concurrency platform browserVersion browserSandboxed spooled appliedHash desiredHash upToDate missingSecrets{name monitors}seenAt exploreSessions openSessions pairedBy actions{...ActionState}} fragment RunnerLine on Runner{id name labels status load overloaded monitorCount}')
