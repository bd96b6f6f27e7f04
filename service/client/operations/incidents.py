"""Generated from incidents.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.schema_types import ChannelKind
from wayline.service.client.operations.schema_types import EvidenceKind
from wayline.service.client.operations.schema_types import IncidentKind
from wayline.service.client.operations.schema_types import IncidentStatus
from wayline.service.client.operations.schema_types import MaintenanceStatus
from wayline.service.client.operations.schema_types import MomentKind
from wayline.service.client.operations.schema_types import MonitorStatus


class IncidentRowMonitor(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class IncidentRowCause(TypedDict):
    step: ReadOnly[str | None]
    gherkinStep: ReadOnly[str | None]
    error: ReadOnly[str | None]


class IncidentRow(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[IncidentKind]
    status: ReadOnly[IncidentStatus]
    openedAt: ReadOnly[str]
    resolvedAt: ReadOnly[str | None]
    acknowledgedBy: ReadOnly[str | None]
    mutedUntil: ReadOnly[str | None]
    runners: ReadOnly[Sequence[str]]
    monitor: ReadOnly[IncidentRowMonitor]
    cause: ReadOnly[IncidentRowCause]


class IncidentMomentRow(TypedDict):
    at: ReadOnly[str]
    kind: ReadOnly[MomentKind]
    text: ReadOnly[str]
    actor: ReadOnly[str | None]


class IncidentDetailCause(TypedDict):
    step: ReadOnly[str | None]
    gherkinStep: ReadOnly[str | None]
    error: ReadOnly[str | None]
    scenario: ReadOnly[str | None]
    promises: ReadOnly[Sequence[str]]
    journey: ReadOnly[str | None]
    changes: ReadOnly[Sequence[str]]


class IncidentDetailEvidence(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[EvidenceKind]
    name: ReadOnly[str]
    mediaType: ReadOnly[str]
    size: ReadOnly[int]
    url: ReadOnly[str]


class IncidentDetail(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[IncidentKind]
    status: ReadOnly[IncidentStatus]
    openedAt: ReadOnly[str]
    resolvedAt: ReadOnly[str | None]
    acknowledgedBy: ReadOnly[str | None]
    mutedUntil: ReadOnly[str | None]
    runners: ReadOnly[Sequence[str]]
    monitor: ReadOnly[IncidentRowMonitor]
    cause: ReadOnly[IncidentDetailCause]
    resolution: ReadOnly[str | None]
    acknowledgedAt: ReadOnly[str | None]
    runId: ReadOnly[str | None]
    message: ReadOnly[str]
    evidence: ReadOnly[Sequence[IncidentDetailEvidence]]
    timeline: ReadOnly[Sequence[IncidentMomentRow]]
    actions: ReadOnly[Sequence[ActionState]]


class ChannelRowUndelivered(TypedDict):
    error: ReadOnly[str | None]


class ChannelRow(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    kind: ReadOnly[ChannelKind]
    service: ReadOnly[str]
    createdBy: ReadOnly[str]
    createdAt: ReadOnly[str]
    undelivered: ReadOnly[ChannelRowUndelivered | None]


class NotificationFate(TypedDict):
    id: ReadOnly[str]
    channel: ReadOnly[str]
    incidentId: ReadOnly[str | None]
    sentAt: ReadOnly[str | None]
    error: ReadOnly[str | None]


class WindowRow(TypedDict):
    id: ReadOnly[str]
    monitors: ReadOnly[Sequence[str]]
    status: ReadOnly[MaintenanceStatus]
    startsAt: ReadOnly[str]
    endsAt: ReadOnly[str]
    reason: ReadOnly[str]
    createdBy: ReadOnly[str]
    recurrence: ReadOnly[str | None]


class IncidentsReply(TypedDict):
    nodes: ReadOnly[Sequence[IncidentRow]]
    totalCount: ReadOnly[int]
    pageInfo: ReadOnly[PageCursor]


class IncidentsVariables(TypedDict):
    first: NotRequired[int]
    after: NotRequired[str | None]
    monitor: NotRequired[str | None]
    kind: NotRequired[IncidentKind | None]
    status: NotRequired[IncidentStatus | None]
    resolved: NotRequired[bool | None]
    search: NotRequired[str]


class _Incidents(str):
    def __call__(self, **variables: Unpack[IncidentsVariables]) -> Call[IncidentsReply]:
        return Call(self, variables)


INCIDENTS = _Incidents('query Incidents($first:Int!=200$after:String$monitor:ID$kind:IncidentKind$status:IncidentStatus$resolved:Boolean$search:String!=""){incidents(first:$first after:$after monitor:$monitor kind:$kind status:$status resolved:$resolved search:$search){nodes{...IncidentRow}totalCount pageInfo{...PageCursor}}} fragment IncidentRow on Incident{id kind status openedAt resolvedAt acknowledgedBy mutedUntil runners monitor{id name}cause{step gherkinStep error}} fragment PageCursor on PageInfo{hasNextPage endCursor}')


class IncidentVariables(TypedDict):
    id: str


class _Incident(str):
    def __call__(self, **variables: Unpack[IncidentVariables]) -> Call[IncidentDetail]:
        return Call(self, variables)


INCIDENT = _Incident('query Incident($id:ID!){incident(id:$id){...IncidentDetail}} fragment ActionState on Action{name enabled reason} fragment IncidentDetail on Incident{...IncidentRow resolution acknowledgedAt runId message cause{scenario promises journey changes}evidence{id kind name mediaType size url}timeline{...IncidentMomentRow}actions{...ActionState}} fragment IncidentMomentRow on IncidentMoment{at kind text actor} fragment IncidentRow on Incident{id kind status openedAt resolvedAt acknowledgedBy mutedUntil runners monitor{id name}cause{step gherkinStep error}}')


class IncidentAcknowledgeReply(TypedDict):
    incident: ReadOnly[IncidentRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class IncidentAcknowledgeVariables(TypedDict):
    id: str


class _IncidentAcknowledge(str):
    def __call__(self, **variables: Unpack[IncidentAcknowledgeVariables]) -> Call[IncidentAcknowledgeReply]:
        return Call(self, variables)


INCIDENT_ACKNOWLEDGE = _IncidentAcknowledge('mutation IncidentAcknowledge($id:ID!){incidentAcknowledge(id:$id){incident{...IncidentRow}errors{...PayloadError}}} fragment IncidentRow on Incident{id kind status openedAt resolvedAt acknowledgedBy mutedUntil runners monitor{id name}cause{step gherkinStep error}} fragment PayloadError on UserError{code field message path line column}')


class IncidentMuteReply(TypedDict):
    incident: ReadOnly[IncidentRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class IncidentMuteVariables(TypedDict):
    id: str
    duration: NotRequired[str | None]


class _IncidentMute(str):
    def __call__(self, **variables: Unpack[IncidentMuteVariables]) -> Call[IncidentMuteReply]:
        return Call(self, variables)


INCIDENT_MUTE = _IncidentMute('mutation IncidentMute($id:ID!$duration:String){incidentMute(id:$id duration:$duration){incident{...IncidentRow}errors{...PayloadError}}} fragment IncidentRow on Incident{id kind status openedAt resolvedAt acknowledgedBy mutedUntil runners monitor{id name}cause{step gherkinStep error}} fragment PayloadError on UserError{code field message path line column}')


class IncidentNoteReply(TypedDict):
    incident: ReadOnly[IncidentRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class IncidentNoteVariables(TypedDict):
    id: str
    text: str


class _IncidentNote(str):
    def __call__(self, **variables: Unpack[IncidentNoteVariables]) -> Call[IncidentNoteReply]:
        return Call(self, variables)


INCIDENT_NOTE = _IncidentNote('mutation IncidentNote($id:ID!$text:String!){incidentNote(id:$id text:$text){incident{...IncidentRow}errors{...PayloadError}}} fragment IncidentRow on Incident{id kind status openedAt resolvedAt acknowledgedBy mutedUntil runners monitor{id name}cause{step gherkinStep error}} fragment PayloadError on UserError{code field message path line column}')


class ChannelsReply(TypedDict):
    nodes: ReadOnly[Sequence[ChannelRow]]
    pageInfo: ReadOnly[PageCursor]


class ChannelsVariables(TypedDict):
    after: NotRequired[str | None]


class _Channels(str):
    def __call__(self, **variables: Unpack[ChannelsVariables]) -> Call[ChannelsReply]:
        return Call(self, variables)


CHANNELS = _Channels('query Channels($after:String){channels(first:200 after:$after){nodes{...ChannelRow}pageInfo{...PageCursor}}} fragment ChannelRow on Channel{id name kind service createdBy createdAt undelivered{error}} fragment PageCursor on PageInfo{hasNextPage endCursor}')


class NotificationVariables(TypedDict):
    id: str


class _Notification(str):
    def __call__(self, **variables: Unpack[NotificationVariables]) -> Call[NotificationFate]:
        return Call(self, variables)


NOTIFICATION = _Notification('query Notification($id:ID!){notification(id:$id){...NotificationFate}} fragment NotificationFate on Notification{id channel incidentId sentAt error}')


class ChannelAddReply(TypedDict):
    channel: ReadOnly[ChannelRow | None]
    secret: ReadOnly[str | None]
    errors: ReadOnly[Sequence[PayloadError]]


class ChannelAddVariables(TypedDict):
    name: str
    url: str
    secret: NotRequired[str | None]
    replace: NotRequired[bool]


class _ChannelAdd(str):
    def __call__(self, **variables: Unpack[ChannelAddVariables]) -> Call[ChannelAddReply]:
        return Call(self, variables)


CHANNEL_ADD = _ChannelAdd('mutation ChannelAdd($name:String!$url:String!$secret:String$replace:Boolean!=false){channelAdd(name:$name url:$url secret:$secret replace:$replace){channel{...ChannelRow}secret errors{...PayloadError}}} fragment ChannelRow on Channel{id name kind service createdBy createdAt undelivered{error}} fragment PayloadError on UserError{code field message path line column}')


class ChannelTestReply(TypedDict):
    notification: ReadOnly[NotificationFate | None]
    errors: ReadOnly[Sequence[PayloadError]]


class ChannelTestVariables(TypedDict):
    id: str


class _ChannelTest(str):
    def __call__(self, **variables: Unpack[ChannelTestVariables]) -> Call[ChannelTestReply]:
        return Call(self, variables)


CHANNEL_TEST = _ChannelTest('mutation ChannelTest($id:ID!){channelTest(id:$id){notification{...NotificationFate}errors{...PayloadError}}} fragment NotificationFate on Notification{id channel incidentId sentAt error} fragment PayloadError on UserError{code field message path line column}')


class ChannelRemoveReply(TypedDict):
    channel: ReadOnly[ChannelRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class ChannelRemoveVariables(TypedDict):
    id: str


class _ChannelRemove(str):
    def __call__(self, **variables: Unpack[ChannelRemoveVariables]) -> Call[ChannelRemoveReply]:
        return Call(self, variables)


CHANNEL_REMOVE = _ChannelRemove('mutation ChannelRemove($id:ID!){channelRemove(id:$id){channel{...ChannelRow}errors{...PayloadError}}} fragment ChannelRow on Channel{id name kind service createdBy createdAt undelivered{error}} fragment PayloadError on UserError{code field message path line column}')


class MaintenanceWindowsReply(TypedDict):
    nodes: ReadOnly[Sequence[WindowRow]]
    pageInfo: ReadOnly[PageCursor]


class MaintenanceWindowsVariables(TypedDict):
    after: NotRequired[str | None]
    includeEnded: NotRequired[bool]


class _MaintenanceWindows(str):
    def __call__(self, **variables: Unpack[MaintenanceWindowsVariables]) -> Call[MaintenanceWindowsReply]:
        return Call(self, variables)


MAINTENANCE_WINDOWS = _MaintenanceWindows('query MaintenanceWindows($after:String$includeEnded:Boolean!=false){maintenanceWindows(first:200 after:$after includeEnded:$includeEnded){nodes{...WindowRow}pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment WindowRow on MaintenanceWindow{id monitors status startsAt endsAt reason createdBy recurrence}')


class MaintenanceAddReply(TypedDict):
    window: ReadOnly[WindowRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class MaintenanceAddVariables(TypedDict):
    monitors: Sequence[str]
    duration: str
    reason: NotRequired[str]


class _MaintenanceAdd(str):
    def __call__(self, **variables: Unpack[MaintenanceAddVariables]) -> Call[MaintenanceAddReply]:
        return Call(self, variables)


MAINTENANCE_ADD = _MaintenanceAdd('mutation MaintenanceAdd($monitors:[String!]!$duration:String!$reason:String!=""){maintenanceAdd(monitors:$monitors duration:$duration reason:$reason){window{...WindowRow}errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column} fragment WindowRow on MaintenanceWindow{id monitors status startsAt endsAt reason createdBy recurrence}')


class MaintenanceEndReply(TypedDict):
    window: ReadOnly[WindowRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class MaintenanceEndVariables(TypedDict):
    id: str


class _MaintenanceEnd(str):
    def __call__(self, **variables: Unpack[MaintenanceEndVariables]) -> Call[MaintenanceEndReply]:
        return Call(self, variables)


MAINTENANCE_END = _MaintenanceEnd('mutation MaintenanceEnd($id:ID!){maintenanceEnd(id:$id){window{...WindowRow}errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column} fragment WindowRow on MaintenanceWindow{id monitors status startsAt endsAt reason createdBy recurrence}')


class MonitorPauseReplyMonitor(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    status: ReadOnly[MonitorStatus]


class MonitorPauseReply(TypedDict):
    monitor: ReadOnly[MonitorPauseReplyMonitor | None]
    errors: ReadOnly[Sequence[PayloadError]]


class MonitorPauseVariables(TypedDict):
    id: str


class _MonitorPause(str):
    def __call__(self, **variables: Unpack[MonitorPauseVariables]) -> Call[MonitorPauseReply]:
        return Call(self, variables)


MONITOR_PAUSE = _MonitorPause('mutation MonitorPause($id:ID!){monitorPause(id:$id){monitor{id name status}errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column}')


class MonitorResumeReplyMonitor(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    status: ReadOnly[MonitorStatus]


class MonitorResumeReply(TypedDict):
    monitor: ReadOnly[MonitorResumeReplyMonitor | None]
    errors: ReadOnly[Sequence[PayloadError]]


class MonitorResumeVariables(TypedDict):
    id: str


class _MonitorResume(str):
    def __call__(self, **variables: Unpack[MonitorResumeVariables]) -> Call[MonitorResumeReply]:
        return Call(self, variables)


MONITOR_RESUME = _MonitorResume('mutation MonitorResume($id:ID!){monitorResume(id:$id){monitor{id name status}errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column}')
