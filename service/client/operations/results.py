"""Generated from results.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.schema_types import ReportInput
from wayline.service.client.operations.schema_types import ResultTrend
from wayline.service.client.operations.schema_types import ScenarioStatus


class ResultOrigin(TypedDict):
    id: ReadOnly[str]
    os: ReadOnly[str]
    commitSha: ReadOnly[str | None]
    cliVersion: ReadOnly[str | None]
    runUrl: ReadOnly[str | None]
    ranAt: ReadOnly[str]


class ResultRowRows(TypedDict):
    example: ReadOnly[str | None]
    status: ReadOnly[ScenarioStatus]


class ResultRow(TypedDict):
    os: ReadOnly[str]
    passName: ReadOnly[str]
    status: ReadOnly[ScenarioStatus]
    attempts: ReadOnly[int]
    durationMs: ReadOnly[float]
    error: ReadOnly[str | None]
    rowsRun: ReadOnly[int]
    rowsPassed: ReadOnly[int]
    rowsMissing: ReadOnly[int]
    outdated: ReadOnly[bool]
    flaky: ReadOnly[bool]
    flakyCommit: ReadOnly[str | None]
    failingSince: ReadOnly[str | None]
    failingSinceCommit: ReadOnly[str | None]
    usualDurationMs: ReadOnly[float | None]
    recentDurationMs: ReadOnly[float | None]
    rows: ReadOnly[Sequence[ResultRowRows]]
    source: ReadOnly[ResultOrigin]


class ImportSummaryUnmatched(TypedDict):
    path: ReadOnly[str]
    line: ReadOnly[int | None]
    name: ReadOnly[str]
    reason: ReadOnly[str]


class ImportSummary(TypedDict):
    id: ReadOnly[str]
    os: ReadOnly[str]
    commitSha: ReadOnly[str | None]
    cliVersion: ReadOnly[str | None]
    runUrl: ReadOnly[str | None]
    ranAt: ReadOnly[str]
    runErrors: ReadOnly[Sequence[str]]
    matchedCount: ReadOnly[int]
    unmatchedCount: ReadOnly[int]
    unmatched: ReadOnly[Sequence[ImportSummaryUnmatched]]


class PlacedResultScenario(TypedDict):
    id: ReadOnly[str]
    path: ReadOnly[str]
    line: ReadOnly[int]
    name: ReadOnly[str]


class PlacedResult(TypedDict):
    os: ReadOnly[str]
    passName: ReadOnly[str]
    status: ReadOnly[ScenarioStatus]
    attempts: ReadOnly[int]
    durationMs: ReadOnly[float]
    error: ReadOnly[str | None]
    rowsRun: ReadOnly[int]
    rowsPassed: ReadOnly[int]
    rowsMissing: ReadOnly[int]
    outdated: ReadOnly[bool]
    flaky: ReadOnly[bool]
    flakyCommit: ReadOnly[str | None]
    failingSince: ReadOnly[str | None]
    failingSinceCommit: ReadOnly[str | None]
    usualDurationMs: ReadOnly[float | None]
    recentDurationMs: ReadOnly[float | None]
    rows: ReadOnly[Sequence[ResultRowRows]]
    source: ReadOnly[ResultOrigin]
    scenario: ReadOnly[PlacedResultScenario]


class PastResultRow(TypedDict):
    os: ReadOnly[str]
    passName: ReadOnly[str]
    ranAt: ReadOnly[str]
    commitSha: ReadOnly[str | None]
    status: ReadOnly[ScenarioStatus]
    attempts: ReadOnly[int]
    durationMs: ReadOnly[float]
    example: ReadOnly[str | None]


class ResultsImportReply(TypedDict):
    resultImport: ReadOnly[ImportSummary | None]
    changed: ReadOnly[bool]
    markedCount: ReadOnly[int]
    errors: ReadOnly[Sequence[PayloadError]]


class ResultsImportVariables(TypedDict):
    reports: Sequence[ReportInput]
    os: str
    commitSha: NotRequired[str | None]
    cliVersion: NotRequired[str | None]
    runUrl: NotRequired[str | None]


class _ResultsImport(str):
    def __call__(self, **variables: Unpack[ResultsImportVariables]) -> Call[ResultsImportReply]:
        return Call(self, variables)


RESULTS_IMPORT = _ResultsImport('mutation ResultsImport($reports:[ReportInput!]!$os:String!$commitSha:String$cliVersion:String$runUrl:String){resultsImport(reports:$reports os:$os commitSha:$commitSha cliVersion:$cliVersion runUrl:$runUrl){resultImport{...ImportSummary}changed markedCount errors{...PayloadError}}} fragment ImportSummary on ResultImport{...ResultOrigin runErrors matchedCount unmatchedCount unmatched{path line name reason}} fragment PayloadError on UserError{code field message path line column} fragment ResultOrigin on ResultImport{id os commitSha cliVersion runUrl ranAt}')


class ResultHistoryReply(TypedDict):
    nodes: ReadOnly[Sequence[PastResultRow]]
    pageInfo: ReadOnly[PageCursor]


class ResultHistoryVariables(TypedDict):
    scenarioId: str
    first: NotRequired[int]
    after: NotRequired[str | None]


class _ResultHistory(str):
    def __call__(self, **variables: Unpack[ResultHistoryVariables]) -> Call[ResultHistoryReply]:
        return Call(self, variables)


RESULT_HISTORY = _ResultHistory('query ResultHistory($scenarioId:ID!$first:Int!=200$after:String){resultHistory(scenarioId:$scenarioId first:$first after:$after){nodes{...PastResultRow}pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment PastResultRow on PastResult{os passName ranAt commitSha status attempts durationMs example}')


class LastResultsReply(TypedDict):
    nodes: ReadOnly[Sequence[PlacedResult]]
    pageInfo: ReadOnly[PageCursor]


class LastResultsVariables(TypedDict):
    scenarioId: NotRequired[str | None]
    os: NotRequired[str | None]
    passName: NotRequired[str | None]
    status: NotRequired[ScenarioStatus | None]
    trend: NotRequired[ResultTrend | None]
    after: NotRequired[str | None]


class _LastResults(str):
    def __call__(self, **variables: Unpack[LastResultsVariables]) -> Call[LastResultsReply]:
        return Call(self, variables)


LAST_RESULTS = _LastResults('query LastResults($scenarioId:ID$os:String$passName:String$status:ScenarioStatus$trend:ResultTrend$after:String){lastResults(scenarioId:$scenarioId os:$os passName:$passName status:$status trend:$trend first:200 after:$after){nodes{...PlacedResult}pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment PlacedResult on LastResult{...ResultRow scenario{id path line name}} fragment ResultOrigin on ResultImport{id os commitSha cliVersion runUrl ranAt} fragment ResultRow on LastResult{os passName status attempts durationMs error rowsRun rowsPassed rowsMissing outdated flaky flakyCommit failingSince failingSinceCommit usualDurationMs recentDurationMs rows{example status}source{...ResultOrigin}}')
