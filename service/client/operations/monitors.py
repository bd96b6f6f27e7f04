"""Generated from monitors.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.files import WriteSummary
from wayline.service.client.operations.schema_types import EvidenceKind
from wayline.service.client.operations.schema_types import MonitorStatus
from wayline.service.client.operations.schema_types import RequestStatus
from wayline.service.client.operations.schema_types import Result
from wayline.service.client.operations.schema_types import RunnerStatus


class MonitorRowSource(TypedDict):
    journeyId: ReadOnly[str | None]
    journeyName: ReadOnly[str]
    journeyVersion: ReadOnly[int]
    outdated: ReadOnly[bool]
    outdatedBecause: ReadOnly[str | None]


class RunnerStateRowRunner(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    labels: ReadOnly[Mapping[str, str]]
    status: ReadOnly[RunnerStatus]
    load: ReadOnly[float]
    overloaded: ReadOnly[bool]


class RunnerStateRow(TypedDict):
    status: ReadOnly[MonitorStatus]
    result: ReadOnly[Result | None]
    runId: ReadOnly[str | None]
    error: ReadOnly[str | None]
    startedAt: ReadOnly[str | None]
    durationMs: ReadOnly[int | None]
    failingSince: ReadOnly[str | None]
    passedRuns: ReadOnly[int]
    failedRuns: ReadOnly[int]
    errorRuns: ReadOnly[int]
    skippedRuns: ReadOnly[int]
    runner: ReadOnly[RunnerStateRowRunner]


class MonitorRowRecentResults(TypedDict):
    runId: ReadOnly[str]
    runnerId: ReadOnly[str]
    result: ReadOnly[Result]
    startedAt: ReadOnly[str]
    durationMs: ReadOnly[int]
    flaky: ReadOnly[bool]
    degraded: ReadOnly[bool]


class MonitorRow(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    path: ReadOnly[str]
    version: ReadOnly[int]
    owner: ReadOnly[str]
    description: ReadOnly[str]
    status: ReadOnly[MonitorStatus]
    failingSince: ReadOnly[str | None]
    intervalSeconds: ReadOnly[float]
    timeoutSeconds: ReadOnly[float]
    selector: ReadOnly[str]
    source: ReadOnly[MonitorRowSource | None]
    states: ReadOnly[Sequence[RunnerStateRow]]
    recentResults: ReadOnly[Sequence[MonitorRowRecentResults]]


class RunRowAttempts(TypedDict):
    result: ReadOnly[Result]
    durationMs: ReadOnly[int]
    step: ReadOnly[str | None]
    error: ReadOnly[str | None]


class RunRowMonitor(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class RunRowRunner(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class RunRow(TypedDict):
    id: ReadOnly[str]
    result: ReadOnly[Result]
    startedAt: ReadOnly[str]
    durationMs: ReadOnly[int]
    triggeredBy: ReadOnly[str | None]
    monitorVersion: ReadOnly[int]
    error: ReadOnly[str | None]
    flaky: ReadOnly[bool]
    degraded: ReadOnly[bool]
    degradedReason: ReadOnly[str | None]
    attempts: ReadOnly[Sequence[RunRowAttempts]]
    monitor: ReadOnly[RunRowMonitor]
    runner: ReadOnly[RunRowRunner]


class PageLogDetailRequests(TypedDict):
    method: ReadOnly[str]
    url: ReadOnly[str]
    status: ReadOnly[int | None]
    failure: ReadOnly[str | None]
    durationMs: ReadOnly[int]


class PageLogDetailConsole(TypedDict):
    level: ReadOnly[str]
    text: ReadOnly[str]


class PageLogDetail(TypedDict):
    url: ReadOnly[str]
    status: ReadOnly[int | None]
    requests: ReadOnly[Sequence[PageLogDetailRequests]]
    console: ReadOnly[Sequence[PageLogDetailConsole]]


class RunDetailSteps(TypedDict):
    name: ReadOnly[str]
    durationMs: ReadOnly[int]
    result: ReadOnly[Result]
    ttfbMs: ReadOnly[int | None]
    lcpMs: ReadOnly[int | None]
    cls: ReadOnly[float | None]


class RunDetailVersion(TypedDict):
    path: ReadOnly[str]
    script: ReadOnly[str]


class RunDetailOrigin(TypedDict):
    gherkinStep: ReadOnly[str]
    scenarioId: ReadOnly[str]
    scenarioName: ReadOnly[str]
    promiseIds: ReadOnly[Sequence[str]]


class RunDetailEvidence(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[EvidenceKind]
    name: ReadOnly[str]
    mediaType: ReadOnly[str]
    size: ReadOnly[int]
    url: ReadOnly[str]


class RunDetail(TypedDict):
    id: ReadOnly[str]
    result: ReadOnly[Result]
    startedAt: ReadOnly[str]
    durationMs: ReadOnly[int]
    triggeredBy: ReadOnly[str | None]
    monitorVersion: ReadOnly[int]
    error: ReadOnly[str | None]
    flaky: ReadOnly[bool]
    degraded: ReadOnly[bool]
    degradedReason: ReadOnly[str | None]
    attempts: ReadOnly[Sequence[RunRowAttempts]]
    monitor: ReadOnly[RunRowMonitor]
    runner: ReadOnly[RunRowRunner]
    scriptLine: ReadOnly[int | None]
    fileLine: ReadOnly[int | None]
    output: ReadOnly[str]
    blocked: ReadOnly[Sequence[str]]
    pageUrl: ReadOnly[str | None]
    evidenceError: ReadOnly[str | None]
    steps: ReadOnly[Sequence[RunDetailSteps]]
    page: ReadOnly[PageLogDetail | None]
    version: ReadOnly[RunDetailVersion]
    origin: ReadOnly[RunDetailOrigin | None]
    evidence: ReadOnly[Sequence[RunDetailEvidence]]


class RunRequestRunner(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class RunRequest(TypedDict):
    id: ReadOnly[str]
    status: ReadOnly[RequestStatus]
    progress: ReadOnly[object]
    error: ReadOnly[str | None]
    runner: ReadOnly[RunRequestRunner]
    run: ReadOnly[RunDetail | None]


class DeployedMonitorCurrent(TypedDict):
    script: ReadOnly[str]


class DeployedMonitorVersionsNodes(TypedDict):
    version: ReadOnly[int]
    hash: ReadOnly[str]
    createdBy: ReadOnly[str]
    createdAt: ReadOnly[str]


class DeployedMonitorVersions(TypedDict):
    nodes: ReadOnly[Sequence[DeployedMonitorVersionsNodes]]


class DeployedMonitor(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    path: ReadOnly[str]
    version: ReadOnly[int]
    owner: ReadOnly[str]
    description: ReadOnly[str]
    status: ReadOnly[MonitorStatus]
    failingSince: ReadOnly[str | None]
    intervalSeconds: ReadOnly[float]
    timeoutSeconds: ReadOnly[float]
    selector: ReadOnly[str]
    source: ReadOnly[MonitorRowSource | None]
    states: ReadOnly[Sequence[RunnerStateRow]]
    recentResults: ReadOnly[Sequence[MonitorRowRecentResults]]
    startUrl: ReadOnly[str]
    keepsEvidence: ReadOnly[bool]
    retries: ReadOnly[int]
    degradedAfterSeconds: ReadOnly[float | None]
    actions: ReadOnly[Sequence[ActionState]]
    current: ReadOnly[DeployedMonitorCurrent]
    versions: ReadOnly[DeployedMonitorVersions]


class MonitorsReply(TypedDict):
    nodes: ReadOnly[Sequence[MonitorRow]]
    pageInfo: ReadOnly[PageCursor]


class MonitorsVariables(TypedDict):
    after: NotRequired[str | None]
    search: NotRequired[str]
    failing: NotRequired[bool | None]
    outdated: NotRequired[bool | None]
    journeyId: NotRequired[str | None]
    runner: NotRequired[str | None]


class _Monitors(str):
    def __call__(self, **variables: Unpack[MonitorsVariables]) -> Call[MonitorsReply]:
        return Call(self, variables)


MONITORS = _Monitors('query Monitors($after:String$search:String!=""$failing:Boolean$outdated:Boolean$journeyId:ID$runner:ID){monitors(first:200 after:$after search:$search failing:$failing outdated:$outdated journeyId:$journeyId runner:$runner){nodes{...MonitorRow}pageInfo{...PageCursor}}} fragment MonitorRow on Monitor{id name path version owner description status failingSince intervalSeconds timeoutSeconds selector source{journeyId journeyName journeyVersion outdated outdatedBecause}states{...RunnerStateRow}recentResults{runId runnerId result startedAt durationMs flaky degraded}} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment RunnerStateRow on MonitorState{status result runId error startedAt durationMs failingSince passedRuns failedRuns errorRuns skippedRuns runner{id name labels status load overloaded}}')


class MonitorVariables(TypedDict):
    id: str


class _Monitor(str):
    def __call__(self, **variables: Unpack[MonitorVariables]) -> Call[DeployedMonitor]:
        return Call(self, variables)


MONITOR = _Monitor('query Monitor($id:ID!){monitor(id:$id){...DeployedMonitor}} fragment ActionState on Action{name enabled reason} fragment DeployedMonitor on Monitor{...MonitorRow startUrl keepsEvidence retries degradedAfterSeconds actions{...ActionState}current{script}versions(first:20){nodes{version hash createdBy createdAt}}} fragment MonitorRow on Monitor{id name path version owner description status failingSince intervalSeconds timeoutSeconds selector source{journeyId journeyName journeyVersion outdated outdatedBecause}states{...RunnerStateRow}recentResults{runId runnerId result startedAt durationMs flaky degraded}} fragment RunnerStateRow on MonitorState{status result runId error startedAt durationMs failingSince passedRuns failedRuns errorRuns skippedRuns runner{id name labels status load overloaded}}')


class MonitorRollbackReplyMonitor(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    path: ReadOnly[str]
    version: ReadOnly[int]


class MonitorRollbackReply(TypedDict):
    monitor: ReadOnly[MonitorRollbackReplyMonitor | None]
    report: ReadOnly[WriteSummary | None]
    errors: ReadOnly[Sequence[PayloadError]]


class MonitorRollbackVariables(TypedDict):
    id: str
    version: NotRequired[int | None]
    expectedVersion: NotRequired[int | None]


class _MonitorRollback(str):
    def __call__(self, **variables: Unpack[MonitorRollbackVariables]) -> Call[MonitorRollbackReply]:
        return Call(self, variables)


MONITOR_ROLLBACK = _MonitorRollback('mutation MonitorRollback($id:ID!$version:Int$expectedVersion:Int){monitorRollback(id:$id version:$version expectedVersion:$expectedVersion){monitor{id name path version}report{...WriteSummary}errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column} fragment RolloutRow on MonitorRollout{name path kind version selector runners runnersLeft warnings diff} fragment WriteSummary on WriteReport{filesWritten filesRemoved scenariosAdded scenariosChanged scenariosRemoved staleJourneys{id name}monitors{...RolloutRow}overloadedRunners{name load concurrency}}')


class MonitorRunReply(TypedDict):
    requests: ReadOnly[Sequence[RunRequest]]
    errors: ReadOnly[Sequence[PayloadError]]


class MonitorRunVariables(TypedDict):
    id: str
    runner: NotRequired[str | None]


class _MonitorRun(str):
    def __call__(self, **variables: Unpack[MonitorRunVariables]) -> Call[MonitorRunReply]:
        return Call(self, variables)


MONITOR_RUN = _MonitorRun('mutation MonitorRun($id:ID!$runner:ID){monitorRun(id:$id runner:$runner){requests{...RunRequest}errors{...PayloadError}}} fragment PageLogDetail on RunPage{url status requests{method url status failure durationMs}console{level text}} fragment PayloadError on UserError{code field message path line column} fragment RunDetail on Run{...RunRow scriptLine fileLine output blocked pageUrl evidenceError steps{name durationMs result ttfbMs lcpMs cls}page{...PageLogDetail}version{path script}origin{gherkinStep scenarioId scenarioName promiseIds}evidence{id kind name mediaType size url}} fragment RunRequest on RunnerRequest{id status progress error runner{id name}run{...RunDetail}} fragment RunRow on Run{id result startedAt durationMs triggeredBy monitorVersion error flaky degraded degradedReason attempts{result durationMs step error}monitor{id name}runner{id name}}')


class RunProgressVariables(TypedDict):
    id: str


class _RunProgress(str):
    def __call__(self, **variables: Unpack[RunProgressVariables]) -> Call[RunRequest]:
        return Call(self, variables)


RUN_PROGRESS = _RunProgress('subscription RunProgress($id:ID!){runnerRequest(id:$id){...RunRequest}} fragment PageLogDetail on RunPage{url status requests{method url status failure durationMs}console{level text}} fragment RunDetail on Run{...RunRow scriptLine fileLine output blocked pageUrl evidenceError steps{name durationMs result ttfbMs lcpMs cls}page{...PageLogDetail}version{path script}origin{gherkinStep scenarioId scenarioName promiseIds}evidence{id kind name mediaType size url}} fragment RunRequest on RunnerRequest{id status progress error runner{id name}run{...RunDetail}} fragment RunRow on Run{id result startedAt durationMs triggeredBy monitorVersion error flaky degraded degradedReason attempts{result durationMs step error}monitor{id name}runner{id name}}')


class RunsReply(TypedDict):
    nodes: ReadOnly[Sequence[RunRow]]
    pageInfo: ReadOnly[PageCursor]


class RunsVariables(TypedDict):
    first: NotRequired[int]
    after: NotRequired[str | None]
    monitor: NotRequired[str | None]
    runner: NotRequired[str | None]
    result: NotRequired[Result | None]
    manual: NotRequired[bool | None]
    search: NotRequired[str]
    since: NotRequired[str | None]


class _Runs(str):
    def __call__(self, **variables: Unpack[RunsVariables]) -> Call[RunsReply]:
        return Call(self, variables)


RUNS = _Runs('query Runs($first:Int!=200$after:String$monitor:ID$runner:ID$result:Result$manual:Boolean$search:String!=""$since:String){runs(first:$first after:$after monitor:$monitor runner:$runner result:$result manual:$manual search:$search since:$since){nodes{...RunRow}pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment RunRow on Run{id result startedAt durationMs triggeredBy monitorVersion error flaky degraded degradedReason attempts{result durationMs step error}monitor{id name}runner{id name}}')


class RunVariables(TypedDict):
    id: str


class _Run(str):
    def __call__(self, **variables: Unpack[RunVariables]) -> Call[RunDetail]:
        return Call(self, variables)


RUN = _Run('query Run($id:ID!){run(id:$id){...RunDetail}} fragment PageLogDetail on RunPage{url status requests{method url status failure durationMs}console{level text}} fragment RunDetail on Run{...RunRow scriptLine fileLine output blocked pageUrl evidenceError steps{name durationMs result ttfbMs lcpMs cls}page{...PageLogDetail}version{path script}origin{gherkinStep scenarioId scenarioName promiseIds}evidence{id kind name mediaType size url}} fragment RunRow on Run{id result startedAt durationMs triggeredBy monitorVersion error flaky degraded degradedReason attempts{result durationMs step error}monitor{id name}runner{id name}}')
