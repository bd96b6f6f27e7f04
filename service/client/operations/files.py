"""Generated from files.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.schema_types import FileChangeInput
from wayline.service.client.operations.schema_types import MonitorChangeKind


class WriteSummaryStaleJourneys(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class RolloutRow(TypedDict):
    name: ReadOnly[str]
    path: ReadOnly[str]
    kind: ReadOnly[MonitorChangeKind]
    version: ReadOnly[int]
    selector: ReadOnly[str | None]
    runners: ReadOnly[Sequence[str]]
    runnersLeft: ReadOnly[Sequence[str]]
    warnings: ReadOnly[Sequence[str]]
    diff: ReadOnly[str]


class WriteSummaryOverloadedRunners(TypedDict):
    name: ReadOnly[str]
    load: ReadOnly[float]
    concurrency: ReadOnly[int]


class WriteSummary(TypedDict):
    filesWritten: ReadOnly[int]
    filesRemoved: ReadOnly[int]
    scenariosAdded: ReadOnly[int]
    scenariosChanged: ReadOnly[int]
    scenariosRemoved: ReadOnly[int]
    staleJourneys: ReadOnly[Sequence[WriteSummaryStaleJourneys]]
    monitors: ReadOnly[Sequence[RolloutRow]]
    overloadedRunners: ReadOnly[Sequence[WriteSummaryOverloadedRunners]]


class ProjectName(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class FileHashesReplyViewer(TypedDict):
    project: ReadOnly[ProjectName]


class FileHashesReply(TypedDict):
    viewer: ReadOnly[FileHashesReplyViewer]
    fileHashes: ReadOnly[Mapping[str, str]]


class _FileHashes(str):
    def __call__(self) -> Call[FileHashesReply]:
        return Call(self, {})


FILE_HASHES = _FileHashes('query FileHashes{viewer{project{...ProjectName}}fileHashes(withMarkdown:true)} fragment ProjectName on Project{id name}')


class FilesReplyNodes(TypedDict):
    path: ReadOnly[str]
    hash: ReadOnly[str]
    content: ReadOnly[str]


class FilesReply(TypedDict):
    nodes: ReadOnly[Sequence[FilesReplyNodes]]


class FilesVariables(TypedDict):
    paths: NotRequired[Sequence[str] | None]


class _Files(str):
    def __call__(self, **variables: Unpack[FilesVariables]) -> Call[FilesReply]:
        return Call(self, variables)


FILES = _Files('query Files($paths:[String!]){files(paths:$paths first:200){nodes{path hash content}}}')


class PushReply(TypedDict):
    report: ReadOnly[WriteSummary | None]
    errors: ReadOnly[Sequence[PayloadError]]


class PushVariables(TypedDict):
    changes: Sequence[FileChangeInput]
    dryRun: NotRequired[bool]


class _Push(str):
    def __call__(self, **variables: Unpack[PushVariables]) -> Call[PushReply]:
        return Call(self, variables)


PUSH = _Push('mutation Push($changes:[FileChangeInput!]!$dryRun:Boolean!=false){filesPush(changes:$changes dryRun:$dryRun){report{...WriteSummary}errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column} fragment RolloutRow on MonitorRollout{name path kind version selector runners runnersLeft warnings diff} fragment WriteSummary on WriteReport{filesWritten filesRemoved scenariosAdded scenariosChanged scenariosRemoved staleJourneys{id name}monitors{...RolloutRow}overloadedRunners{name load concurrency}}')


class TotalsReplyFeatures(TypedDict):
    totalCount: ReadOnly[int]


class TotalsReplyScenarios(TypedDict):
    totalCount: ReadOnly[int]


class TotalsReply(TypedDict):
    features: ReadOnly[TotalsReplyFeatures]
    scenarios: ReadOnly[TotalsReplyScenarios]


class _Totals(str):
    def __call__(self) -> Call[TotalsReply]:
        return Call(self, {})


TOTALS = _Totals('query Totals{features(first:0){totalCount}scenarios(first:0){totalCount}}')
