"""Generated from pushes.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.files import WriteSummary
from wayline.service.client.operations.schema_types import CommitInput
from wayline.service.client.operations.schema_types import FileChangeInput
from wayline.service.client.operations.schema_types import FileHistoryInput
from wayline.service.client.operations.schema_types import Standing
from wayline.service.client.operations.schema_types import TreeFileInput


class ServiceChangeRow(TypedDict):
    path: ReadOnly[str]
    standing: ReadOnly[Standing]
    writtenBy: ReadOnly[str]


class PushOutcome(TypedDict):
    report: ReadOnly[WriteSummary | None]
    written: ReadOnly[Sequence[str]]
    removed: ReadOnly[Sequence[str]]
    promisesTouched: ReadOnly[Sequence[str]]
    monitorsOutdated: ReadOnly[Sequence[str]]
    warnings: ReadOnly[Sequence[str]]
    serviceChanges: ReadOnly[Sequence[ServiceChangeRow]]
    errors: ReadOnly[Sequence[PayloadError]]


class PushFromCommitVariables(TypedDict):
    changes: Sequence[FileChangeInput]
    commit: NotRequired[CommitInput | None]
    dryRun: NotRequired[bool]
    overrideBranch: NotRequired[bool]


class _PushFromCommit(str):
    def __call__(self, **variables: Unpack[PushFromCommitVariables]) -> Call[PushOutcome]:
        return Call(self, variables)


PUSH_FROM_COMMIT = _PushFromCommit('mutation PushFromCommit($changes:[FileChangeInput!]!$commit:CommitInput$dryRun:Boolean!=false$overrideBranch:Boolean!=false){filesPush(changes:$changes commit:$commit dryRun:$dryRun overrideBranch:$overrideBranch){...PushOutcome}} fragment PayloadError on UserError{code field message path line column} fragment PushOutcome on FilesPushPayload{report{...WriteSummary}written removed promisesTouched monitorsOutdated warnings serviceChanges{...ServiceChangeRow}errors{...PayloadError}} fragment RolloutRow on MonitorRollout{name path kind version selector runners runnersLeft warnings diff} fragment ServiceChangeRow on ServiceChange{path standing writtenBy} fragment WriteSummary on WriteReport{filesWritten filesRemoved scenariosAdded scenariosChanged scenariosRemoved staleJourneys{id name}monitors{...RolloutRow}overloadedRunners{name load concurrency}}')


class MirrorVariables(TypedDict):
    files: Sequence[TreeFileInput]
    history: NotRequired[Sequence[FileHistoryInput] | None]
    commit: NotRequired[CommitInput | None]
    dryRun: NotRequired[bool]
    force: NotRequired[bool]
    overrideBranch: NotRequired[bool]


class _Mirror(str):
    def __call__(self, **variables: Unpack[MirrorVariables]) -> Call[PushOutcome]:
        return Call(self, variables)


MIRROR = _Mirror('mutation Mirror($files:[TreeFileInput!]!$history:[FileHistoryInput!]$commit:CommitInput$dryRun:Boolean!=false$force:Boolean!=false$overrideBranch:Boolean!=false){filesMirror(files:$files history:$history commit:$commit dryRun:$dryRun force:$force overrideBranch:$overrideBranch){...PushOutcome}} fragment PayloadError on UserError{code field message path line column} fragment PushOutcome on FilesPushPayload{report{...WriteSummary}written removed promisesTouched monitorsOutdated warnings serviceChanges{...ServiceChangeRow}errors{...PayloadError}} fragment RolloutRow on MonitorRollout{name path kind version selector runners runnersLeft warnings diff} fragment ServiceChangeRow on ServiceChange{path standing writtenBy} fragment WriteSummary on WriteReport{filesWritten filesRemoved scenariosAdded scenariosChanged scenariosRemoved staleJourneys{id name}monitors{...RolloutRow}overloadedRunners{name load concurrency}}')


class FileEditReply(TypedDict):
    report: ReadOnly[WriteSummary | None]
    errors: ReadOnly[Sequence[PayloadError]]


class FileEditVariables(TypedDict):
    change: FileChangeInput


class _FileEdit(str):
    def __call__(self, **variables: Unpack[FileEditVariables]) -> Call[FileEditReply]:
        return Call(self, variables)


FILE_EDIT = _FileEdit('mutation FileEdit($change:FileChangeInput!){filesPush(changes:[$change]editedHere:true){report{...WriteSummary}errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column} fragment RolloutRow on MonitorRollout{name path kind version selector runners runnersLeft warnings diff} fragment WriteSummary on WriteReport{filesWritten filesRemoved scenariosAdded scenariosChanged scenariosRemoved staleJourneys{id name}monitors{...RolloutRow}overloadedRunners{name load concurrency}}')


class LastMirrorReplyNodes(TypedDict):
    commit: ReadOnly[str | None]


class LastMirrorReply(TypedDict):
    nodes: ReadOnly[Sequence[LastMirrorReplyNodes]]


class _LastMirror(str):
    def __call__(self) -> Call[LastMirrorReply]:
        return Call(self, {})


LAST_MIRROR = _LastMirror('query LastMirror{pushes(isMirror:true first:1){nodes{commit}}}')


class FilesNotInGitReplyNodes(TypedDict):
    path: ReadOnly[str]
    baseHash: ReadOnly[str | None]
    versions: ReadOnly[Sequence[str]]


class FilesNotInGitReply(TypedDict):
    nodes: ReadOnly[Sequence[FilesNotInGitReplyNodes]]
    pageInfo: ReadOnly[PageCursor]


class FilesNotInGitVariables(TypedDict):
    after: NotRequired[str | None]


class _FilesNotInGit(str):
    def __call__(self, **variables: Unpack[FilesNotInGitVariables]) -> Call[FilesNotInGitReply]:
        return Call(self, variables)


FILES_NOT_IN_GIT = _FilesNotInGit('query FilesNotInGit($after:String){filesNotInGit(first:200 after:$after){nodes{path baseHash versions}pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor}')
