"""Generated from explorations.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.schema_types import Result
from wayline.service.client.operations.schema_types import ViewportInput


class ExplorationRowRunner(TypedDict):
    name: ReadOnly[str]
    labels: ReadOnly[Mapping[str, str]]


class ExplorationRow(TypedDict):
    id: ReadOnly[str]
    runner: ReadOnly[ExplorationRowRunner]
    openedBy: ReadOnly[str]
    trial: ReadOnly[bool]
    browser: ReadOnly[object]
    open: ReadOnly[bool]
    createdAt: ReadOnly[str]
    endsAt: ReadOnly[str]
    ending: ReadOnly[str]


class ExploredPageError(TypedDict):
    message: ReadOnly[str]
    line: ReadOnly[int | None]


class ExploredPage(TypedDict):
    result: ReadOnly[Result]
    durationMs: ReadOnly[int]
    error: ReadOnly[ExploredPageError | None]
    output: ReadOnly[str]
    blocked: ReadOnly[Sequence[str]]
    url: ReadOnly[str]
    snapshot: ReadOnly[str]
    screenshot: ReadOnly[str | None]
    secrets: ReadOnly[Sequence[str]]


class TrialDetailRunner(TypedDict):
    name: ReadOnly[str]


class TrialDetailPages(TypedDict):
    number: ReadOnly[int]
    name: ReadOnly[str]
    label: ReadOnly[str | None]
    url: ReadOnly[str]
    snapshot: ReadOnly[str | None]
    tree: NotRequired[ReadOnly[object | None]]


class TrialDetail(TypedDict):
    runner: ReadOnly[TrialDetailRunner]
    result: ReadOnly[object]
    fileLine: ReadOnly[int | None]
    warnings: ReadOnly[Sequence[str]]
    screenshot: ReadOnly[str | None]
    screenshotType: ReadOnly[str]
    pages: ReadOnly[Sequence[TrialDetailPages]]


class ExplorationsReply(TypedDict):
    nodes: ReadOnly[Sequence[ExplorationRow]]
    pageInfo: ReadOnly[PageCursor]


class ExplorationsVariables(TypedDict):
    after: NotRequired[str | None]


class _Explorations(str):
    def __call__(self, **variables: Unpack[ExplorationsVariables]) -> Call[ExplorationsReply]:
        return Call(self, variables)


EXPLORATIONS = _Explorations('query Explorations($after:String){explorations(first:200 after:$after){nodes{...ExplorationRow}pageInfo{...PageCursor}}} fragment ExplorationRow on Exploration{id runner{name labels}openedBy trial browser open createdAt endsAt ending} fragment PageCursor on PageInfo{hasNextPage endCursor}')


class ExplorationStartReply(TypedDict):
    exploration: ReadOnly[ExplorationRow | None]
    page: ReadOnly[ExploredPage | None]
    errors: ReadOnly[Sequence[PayloadError]]


class ExplorationStartVariables(TypedDict):
    url: str
    allowHosts: NotRequired[Sequence[str] | None]
    viewport: NotRequired[ViewportInput | None]
    runner: NotRequired[str | None]
    look: NotRequired[bool]


class _ExplorationStart(str):
    def __call__(self, **variables: Unpack[ExplorationStartVariables]) -> Call[ExplorationStartReply]:
        return Call(self, variables)


EXPLORATION_START = _ExplorationStart('mutation ExplorationStart($url:String!$allowHosts:[String!]$viewport:ViewportInput$runner:ID$look:Boolean!=false){explorationStart(url:$url allowHosts:$allowHosts viewport:$viewport runner:$runner look:$look){exploration{...ExplorationRow}page{...ExploredPage}errors{...PayloadError}}} fragment ExplorationRow on Exploration{id runner{name labels}openedBy trial browser open createdAt endsAt ending} fragment ExploredPage on ExploredPage{result durationMs error{message line}output blocked url snapshot screenshot secrets} fragment PayloadError on UserError{code field message path line column}')


class ExplorationDoReply(TypedDict):
    page: ReadOnly[ExploredPage | None]
    errors: ReadOnly[Sequence[PayloadError]]


class ExplorationDoVariables(TypedDict):
    id: str
    fragment: str
    look: NotRequired[bool]


class _ExplorationDo(str):
    def __call__(self, **variables: Unpack[ExplorationDoVariables]) -> Call[ExplorationDoReply]:
        return Call(self, variables)


EXPLORATION_DO = _ExplorationDo('mutation ExplorationDo($id:ID!$fragment:String!$look:Boolean!=false){explorationDo(id:$id fragment:$fragment look:$look){page{...ExploredPage}errors{...PayloadError}}} fragment ExploredPage on ExploredPage{result durationMs error{message line}output blocked url snapshot screenshot secrets} fragment PayloadError on UserError{code field message path line column}')


class ExplorationStopReply(TypedDict):
    exploration: ReadOnly[ExplorationRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class ExplorationStopVariables(TypedDict):
    id: str


class _ExplorationStop(str):
    def __call__(self, **variables: Unpack[ExplorationStopVariables]) -> Call[ExplorationStopReply]:
        return Call(self, variables)


EXPLORATION_STOP = _ExplorationStop('mutation ExplorationStop($id:ID!){explorationStop(id:$id){exploration{...ExplorationRow}errors{...PayloadError}}} fragment ExplorationRow on Exploration{id runner{name labels}openedBy trial browser open createdAt endsAt ending} fragment PayloadError on UserError{code field message path line column}')


class PairingCreateReply(TypedDict):
    code: ReadOnly[str | None]
    expiresAt: ReadOnly[str | None]
    errors: ReadOnly[Sequence[PayloadError]]


class _PairingCreate(str):
    def __call__(self) -> Call[PairingCreateReply]:
        return Call(self, {})


PAIRING_CREATE = _PairingCreate('mutation PairingCreate{pairingCreate{code expiresAt errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column}')


class MonitorTryReply(TypedDict):
    trial: ReadOnly[TrialDetail | None]
    errors: ReadOnly[Sequence[PayloadError]]


class MonitorTryVariables(TypedDict):
    text: str
    path: NotRequired[str]
    runner: NotRequired[str | None]
    look: NotRequired[bool]
    trees: NotRequired[bool]


class _MonitorTry(str):
    def __call__(self, **variables: Unpack[MonitorTryVariables]) -> Call[MonitorTryReply]:
        return Call(self, variables)


MONITOR_TRY = _MonitorTry('mutation MonitorTry($text:String!$path:String!="monitor.toml"$runner:ID$look:Boolean!=false$trees:Boolean!=false){monitorTry(text:$text path:$path runner:$runner look:$look){trial{...TrialDetail}errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column} fragment TrialDetail on Trial{runner{name}result fileLine warnings screenshot screenshotType pages{number name label url snapshot tree@include(if:$trees)}}')


class MonitorImportChromeReply(TypedDict):
    text: ReadOnly[str | None]
    warnings: ReadOnly[Sequence[str]]
    typedValues: ReadOnly[Sequence[str]]
    errors: ReadOnly[Sequence[PayloadError]]


class MonitorImportChromeVariables(TypedDict):
    name: str
    recording: str


class _MonitorImportChrome(str):
    def __call__(self, **variables: Unpack[MonitorImportChromeVariables]) -> Call[MonitorImportChromeReply]:
        return Call(self, variables)


MONITOR_IMPORT_CHROME = _MonitorImportChrome('mutation MonitorImportChrome($name:String!$recording:String!){monitorImportChrome(name:$name recording:$recording){text warnings typedValues errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column}')
