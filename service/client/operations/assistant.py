"""Generated from assistant.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.jobs import JobRow
from wayline.service.client.operations.jobs import QueuedJob
from wayline.service.client.operations.schema_types import MonitorStatus
from wayline.service.client.operations.schema_types import Result


class MonitorWriteVariables(TypedDict):
    intent: str
    url: str
    allowHosts: NotRequired[Sequence[str] | None]
    name: NotRequired[str | None]
    owner: NotRequired[str | None]
    interval: NotRequired[str | None]
    selector: NotRequired[object | None]
    runner: NotRequired[str | None]
    look: NotRequired[bool]
    localRun: NotRequired[object | None]
    model: NotRequired[str | None]


class _MonitorWrite(str):
    def __call__(self, **variables: Unpack[MonitorWriteVariables]) -> Call[QueuedJob]:
        return Call(self, variables)


MONITOR_WRITE = _MonitorWrite('mutation MonitorWrite($intent:String!$url:String!$allowHosts:[String!]$name:String$owner:String$interval:String$selector:JSON$runner:ID$look:Boolean!=false$localRun:JSON$model:String){monitorWrite(intent:$intent url:$url allowHosts:$allowHosts name:$name owner:$owner interval:$interval selector:$selector runner:$runner look:$look localRun:$localRun model:$model){...QueuedJob}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PayloadError on UserError{code field message path line column} fragment QueuedJob on JobPayload{job{...JobRow}errors{...PayloadError}}')


class MonitorRepairVariables(TypedDict):
    id: str
    runner: NotRequired[str | None]
    look: NotRequired[bool]
    localRun: NotRequired[object | None]
    model: NotRequired[str | None]


class _MonitorRepair(str):
    def __call__(self, **variables: Unpack[MonitorRepairVariables]) -> Call[QueuedJob]:
        return Call(self, variables)


MONITOR_REPAIR = _MonitorRepair('mutation MonitorRepair($id:ID!$runner:ID$look:Boolean!=false$localRun:JSON$model:String){monitorRepair(id:$id runner:$runner look:$look localRun:$localRun model:$model){...QueuedJob}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PayloadError on UserError{code field message path line column} fragment QueuedJob on JobPayload{job{...JobRow}errors{...PayloadError}}')


class MonitorCheckReply(TypedDict):
    errors: ReadOnly[Sequence[str]]
    warnings: ReadOnly[Sequence[str]]


class MonitorCheckVariables(TypedDict):
    text: str


class _MonitorCheck(str):
    def __call__(self, **variables: Unpack[MonitorCheckVariables]) -> Call[MonitorCheckReply]:
        return Call(self, variables)


MONITOR_CHECK = _MonitorCheck('query MonitorCheck($text:String!){monitorCheck(text:$text){errors warnings}}')


class MonitorFileReplyCurrent(TypedDict):
    text: ReadOnly[str]


class MonitorFileReplyStatesRunner(TypedDict):
    name: ReadOnly[str]


class MonitorFileReplyStates(TypedDict):
    runner: ReadOnly[MonitorFileReplyStatesRunner]
    result: ReadOnly[Result | None]
    status: ReadOnly[MonitorStatus]
    runId: ReadOnly[str | None]
    error: ReadOnly[str | None]
    startedAt: ReadOnly[str | None]


class MonitorFileReply(TypedDict):
    name: ReadOnly[str]
    path: ReadOnly[str]
    version: ReadOnly[int]
    status: ReadOnly[MonitorStatus]
    failingSince: ReadOnly[str | None]
    current: ReadOnly[MonitorFileReplyCurrent]
    states: ReadOnly[Sequence[MonitorFileReplyStates]]


class MonitorFileVariables(TypedDict):
    id: str


class _MonitorFile(str):
    def __call__(self, **variables: Unpack[MonitorFileVariables]) -> Call[MonitorFileReply]:
        return Call(self, variables)


MONITOR_FILE = _MonitorFile('query MonitorFile($id:ID!){monitor(id:$id){name path version status failingSince current{text}states{runner{name}result status runId error startedAt}}}')


class JourneySubmitReply(TypedDict):
    job: ReadOnly[JobRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class JourneySubmitVariables(TypedDict):
    id: str
    definitions: Sequence[str]
    target: NotRequired[str | None]


class _JourneySubmit(str):
    def __call__(self, **variables: Unpack[JourneySubmitVariables]) -> Call[JourneySubmitReply]:
        return Call(self, variables)


JOURNEY_SUBMIT = _JourneySubmit('mutation JourneySubmit($id:ID!$definitions:[String!]!$target:String){journeySubmit(id:$id definitions:$definitions target:$target){job{...JobRow}errors{...PayloadError}}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PayloadError on UserError{code field message path line column}')


class JourneyProposePromotionVariables(TypedDict):
    id: str
    target: NotRequired[str | None]
    name: NotRequired[str | None]
    interval: NotRequired[str | None]
    selector: NotRequired[object | None]
    owner: NotRequired[str | None]


class _JourneyProposePromotion(str):
    def __call__(self, **variables: Unpack[JourneyProposePromotionVariables]) -> Call[QueuedJob]:
        return Call(self, variables)


JOURNEY_PROPOSE_PROMOTION = _JourneyProposePromotion('mutation JourneyProposePromotion($id:ID!$target:String$name:String$interval:String$selector:JSON$owner:String){journeyProposePromotion(id:$id target:$target name:$name interval:$interval selector:$selector owner:$owner){...QueuedJob}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PayloadError on UserError{code field message path line column} fragment QueuedJob on JobPayload{job{...JobRow}errors{...PayloadError}}')
