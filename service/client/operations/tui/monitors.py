"""Generated from monitors.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.monitors import PageLogDetail
from wayline.service.client.operations.schema_types import MonitorStatus
from wayline.service.client.operations.schema_types import Result
from wayline.service.client.operations.schema_types import RunnerStatus
from wayline.service.client.operations.tui.executions import EvidenceLink


class RecentResult(TypedDict):
    result: ReadOnly[Result]
    durationMs: ReadOnly[int]
    flaky: ReadOnly[bool]
    degraded: ReadOnly[bool]


class LatestResult(TypedDict):
    result: ReadOnly[Result | None]
    overdueAt: ReadOnly[str]


class MonitorLineSource(TypedDict):
    outdated: ReadOnly[bool]


class MonitorLineStatesRunner(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    status: ReadOnly[RunnerStatus]
    overloaded: ReadOnly[bool]


class MonitorLineStates(TypedDict):
    result: ReadOnly[Result | None]
    overdueAt: ReadOnly[str]
    runner: ReadOnly[MonitorLineStatesRunner]


class MonitorLineUptime(TypedDict):
    uptime: ReadOnly[float | None]


class MonitorLine(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    status: ReadOnly[MonitorStatus]
    failingSince: ReadOnly[str | None]
    maintenanceUntil: ReadOnly[str | None]
    source: ReadOnly[MonitorLineSource | None]
    states: ReadOnly[Sequence[MonitorLineStates]]
    recentResults: ReadOnly[Sequence[RecentResult]]
    uptime: ReadOnly[MonitorLineUptime]


class StateOnRunnerRunner(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    status: ReadOnly[RunnerStatus]
    overloaded: ReadOnly[bool]
    load: ReadOnly[float]
    seenAt: ReadOnly[str]


class StateOnRunner(TypedDict):
    result: ReadOnly[Result | None]
    overdueAt: ReadOnly[str]
    runId: ReadOnly[str | None]
    startedAt: ReadOnly[str | None]
    error: ReadOnly[str | None]
    durationMs: ReadOnly[int | None]
    failingSince: ReadOnly[str | None]
    skippedRuns: ReadOnly[int]
    runner: ReadOnly[StateOnRunnerRunner]


class MonitorFileVersion(TypedDict):
    version: ReadOnly[int]
    text: ReadOnly[str]
    createdBy: ReadOnly[str]
    createdAt: ReadOnly[str]


class RunLineMonitor(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class RunLineRunner(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class RunLine(TypedDict):
    id: ReadOnly[str]
    result: ReadOnly[Result]
    startedAt: ReadOnly[str]
    durationMs: ReadOnly[int]
    triggeredBy: ReadOnly[str | None]
    monitor: ReadOnly[RunLineMonitor]
    runner: ReadOnly[RunLineRunner]


class BoardReply(TypedDict):
    nodes: ReadOnly[Sequence[MonitorLine]]
    totalCount: ReadOnly[int]
    pageInfo: ReadOnly[PageCursor]


class BoardVariables(TypedDict):
    search: str
    failing: NotRequired[bool | None]
    overdue: NotRequired[bool | None]
    outdated: NotRequired[bool | None]
    runner: NotRequired[str | None]
    first: int
    after: NotRequired[str | None]


class _Board(str):
    def __call__(self, **variables: Unpack[BoardVariables]) -> Call[BoardReply]:
        return Call(self, variables)


BOARD = _Board('query Board($search:String!$failing:Boolean$overdue:Boolean$outdated:Boolean$runner:ID$first:Int!$after:String){monitors(search:$search failing:$failing overdue:$overdue outdated:$outdated runner:$runner worstFirst:true first:$first after:$after){nodes{...MonitorLine}totalCount pageInfo{...PageCursor}}} fragment LatestResult on MonitorState{result overdueAt} fragment MonitorLine on Monitor{id name status failingSince maintenanceUntil source{outdated}states{...LatestResult runner{id name status overloaded}}recentResults{...RecentResult}uptime{uptime}} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment RecentResult on RecentResult{result durationMs flaky degraded}')


class TallyReplyAll(TypedDict):
    totalCount: ReadOnly[int]


class TallyReplyFailing(TypedDict):
    totalCount: ReadOnly[int]


class TallyReplyOverdue(TypedDict):
    totalCount: ReadOnly[int]


class TallyReplyOutdated(TypedDict):
    totalCount: ReadOnly[int]


class TallyReplyRunnersNodes(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    status: ReadOnly[RunnerStatus]
    overloaded: ReadOnly[bool]


class TallyReplyRunners(TypedDict):
    nodes: ReadOnly[Sequence[TallyReplyRunnersNodes]]


class TallyReply(TypedDict):
    all: ReadOnly[TallyReplyAll]
    failing: ReadOnly[TallyReplyFailing]
    overdue: ReadOnly[TallyReplyOverdue]
    outdated: ReadOnly[TallyReplyOutdated]
    runners: ReadOnly[TallyReplyRunners]


class _Tally(str):
    def __call__(self) -> Call[TallyReply]:
        return Call(self, {})


TALLY = _Tally('query Tally{all:monitors(first:0){totalCount}failing:monitors(failing:true first:0){totalCount}overdue:monitors(overdue:true first:0){totalCount}outdated:monitors(outdated:true first:0){totalCount}runners(first:200){nodes{id name status overloaded}}}')


class MonitorPreviewReplySourceJourney(TypedDict):
    id: ReadOnly[str]


class MonitorPreviewReplySource(TypedDict):
    outdated: ReadOnly[bool]
    outdatedBecause: ReadOnly[str | None]
    journeyName: ReadOnly[str]
    journeyVersion: ReadOnly[int]
    journey: ReadOnly[MonitorPreviewReplySourceJourney | None]


class MonitorPreviewReplyRecentResults(TypedDict):
    result: ReadOnly[Result]
    durationMs: ReadOnly[int]
    flaky: ReadOnly[bool]
    degraded: ReadOnly[bool]
    runnerId: ReadOnly[str]


class MonitorPreviewReplyUptime(TypedDict):
    uptime: ReadOnly[float | None]


class MonitorPreviewReply(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    status: ReadOnly[MonitorStatus]
    failingSince: ReadOnly[str | None]
    path: ReadOnly[str]
    version: ReadOnly[int]
    owner: ReadOnly[str]
    description: ReadOnly[str]
    startUrl: ReadOnly[str]
    selector: ReadOnly[str]
    intervalSeconds: ReadOnly[float]
    timeoutSeconds: ReadOnly[float]
    maintenanceUntil: ReadOnly[str | None]
    actions: ReadOnly[Sequence[ActionState]]
    source: ReadOnly[MonitorPreviewReplySource | None]
    states: ReadOnly[Sequence[StateOnRunner]]
    recentResults: ReadOnly[Sequence[MonitorPreviewReplyRecentResults]]
    uptime: ReadOnly[MonitorPreviewReplyUptime]
    retries: ReadOnly[int]
    degradedAfterSeconds: ReadOnly[float | None]


class MonitorPreviewVariables(TypedDict):
    id: str


class _MonitorPreview(str):
    def __call__(self, **variables: Unpack[MonitorPreviewVariables]) -> Call[MonitorPreviewReply]:
        return Call(self, variables)


MONITOR_PREVIEW = _MonitorPreview('query MonitorPreview($id:ID!){monitor(id:$id){id name status failingSince path version owner description startUrl selector intervalSeconds timeoutSeconds maintenanceUntil actions{...ActionState}source{outdated outdatedBecause journeyName journeyVersion journey{id}}states{...StateOnRunner}recentResults{...RecentResult runnerId}uptime{uptime}retries degradedAfterSeconds}} fragment ActionState on Action{name enabled reason} fragment LatestResult on MonitorState{result overdueAt} fragment RecentResult on RecentResult{result durationMs flaky degraded} fragment StateOnRunner on MonitorState{...LatestResult runId startedAt error durationMs failingSince skippedRuns runner{id name status overloaded load seenAt}}')


class MonitorSearchReplyNodes(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class MonitorSearchReply(TypedDict):
    nodes: ReadOnly[Sequence[MonitorSearchReplyNodes]]


class MonitorSearchVariables(TypedDict):
    search: str


class _MonitorSearch(str):
    def __call__(self, **variables: Unpack[MonitorSearchVariables]) -> Call[MonitorSearchReply]:
        return Call(self, variables)


MONITOR_SEARCH = _MonitorSearch('query MonitorSearch($search:String!){monitors(search:$search first:60){nodes{id name}}}')


class MonitorScriptReplyCurrent(TypedDict):
    script: ReadOnly[str]


class MonitorScriptReply(TypedDict):
    current: ReadOnly[MonitorScriptReplyCurrent]


class MonitorScriptVariables(TypedDict):
    id: str


class _MonitorScript(str):
    def __call__(self, **variables: Unpack[MonitorScriptVariables]) -> Call[MonitorScriptReply]:
        return Call(self, variables)


MONITOR_SCRIPT = _MonitorScript('query MonitorScript($id:ID!){monitor(id:$id){current{script}}}')


class VersionsReplyVersions(TypedDict):
    nodes: ReadOnly[Sequence[MonitorFileVersion]]
    totalCount: ReadOnly[int]
    pageInfo: ReadOnly[PageCursor]


class VersionsReply(TypedDict):
    versions: ReadOnly[VersionsReplyVersions]


class VersionsVariables(TypedDict):
    id: str


class _Versions(str):
    def __call__(self, **variables: Unpack[VersionsVariables]) -> Call[VersionsReply]:
        return Call(self, variables)


VERSIONS = _Versions('query Versions($id:ID!){monitor(id:$id){versions(first:50){nodes{...MonitorFileVersion}totalCount pageInfo{...PageCursor}}}} fragment MonitorFileVersion on MonitorVersion{version text createdBy createdAt} fragment PageCursor on PageInfo{hasNextPage endCursor}')


class RunListReply(TypedDict):
    nodes: ReadOnly[Sequence[RunLine]]
    totalCount: ReadOnly[int]
    pageInfo: ReadOnly[PageCursor]


class RunListVariables(TypedDict):
    search: str
    result: NotRequired[Result | None]
    monitorId: NotRequired[str | None]
    runnerId: NotRequired[str | None]
    first: NotRequired[int]
    after: NotRequired[str | None]


class _RunList(str):
    def __call__(self, **variables: Unpack[RunListVariables]) -> Call[RunListReply]:
        return Call(self, variables)


RUN_LIST = _RunList('query RunList($search:String!$result:Result$monitorId:ID$runnerId:ID$first:Int!=60$after:String){runs(search:$search result:$result monitor:$monitorId runner:$runnerId first:$first after:$after){nodes{...RunLine}totalCount pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment RunLine on Run{id result startedAt durationMs triggeredBy monitor{id name}runner{id name}}')


class RunPreviewReplyMonitorSourceJourney(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class RunPreviewReplyMonitorSource(TypedDict):
    journey: ReadOnly[RunPreviewReplyMonitorSourceJourney | None]


class RunPreviewReplyMonitor(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    keepsEvidence: ReadOnly[bool]
    source: ReadOnly[RunPreviewReplyMonitorSource | None]


class RunPreviewReplyAttempts(TypedDict):
    result: ReadOnly[Result]
    step: ReadOnly[str | None]
    error: ReadOnly[str | None]


class RunPreviewReplySteps(TypedDict):
    name: ReadOnly[str]
    result: ReadOnly[Result]
    durationMs: ReadOnly[int]
    ttfbMs: ReadOnly[int | None]
    lcpMs: ReadOnly[int | None]
    cls: ReadOnly[float | None]


class RunPreviewReplyVersion(TypedDict):
    path: ReadOnly[str]
    script: ReadOnly[str]


class RunPreviewReplyOrigin(TypedDict):
    gherkinStep: ReadOnly[str]
    scenarioId: ReadOnly[str]
    scenarioName: ReadOnly[str]
    promiseIds: ReadOnly[Sequence[str]]


class RunPreviewReply(TypedDict):
    id: ReadOnly[str]
    result: ReadOnly[Result]
    startedAt: ReadOnly[str]
    durationMs: ReadOnly[int]
    triggeredBy: ReadOnly[str | None]
    monitor: ReadOnly[RunPreviewReplyMonitor]
    runner: ReadOnly[RunLineRunner]
    monitorVersion: ReadOnly[int]
    error: ReadOnly[str | None]
    scriptLine: ReadOnly[int | None]
    fileLine: ReadOnly[int | None]
    output: ReadOnly[str]
    blocked: ReadOnly[Sequence[str]]
    pageUrl: ReadOnly[str | None]
    evidenceError: ReadOnly[str | None]
    flaky: ReadOnly[bool]
    degradedReason: ReadOnly[str | None]
    attempts: ReadOnly[Sequence[RunPreviewReplyAttempts]]
    steps: ReadOnly[Sequence[RunPreviewReplySteps]]
    page: ReadOnly[PageLogDetail | None]
    version: ReadOnly[RunPreviewReplyVersion]
    origin: ReadOnly[RunPreviewReplyOrigin | None]
    evidence: ReadOnly[Sequence[EvidenceLink]]


class RunPreviewVariables(TypedDict):
    id: str


class _RunPreview(str):
    def __call__(self, **variables: Unpack[RunPreviewVariables]) -> Call[RunPreviewReply]:
        return Call(self, variables)


RUN_PREVIEW = _RunPreview('query RunPreview($id:ID!){run(id:$id){...RunLine monitorVersion error scriptLine fileLine output blocked pageUrl evidenceError flaky degradedReason attempts{result step error}monitor{keepsEvidence source{journey{id name}}}steps{name result durationMs ttfbMs lcpMs cls}page{...PageLogDetail}version{path script}origin{gherkinStep scenarioId scenarioName promiseIds}evidence{...EvidenceLink}}} fragment EvidenceLink on Evidence{id kind name url} fragment PageLogDetail on RunPage{url status requests{method url status failure durationMs}console{level text}} fragment RunLine on Run{id result startedAt durationMs triggeredBy monitor{id name}runner{id name}}')
