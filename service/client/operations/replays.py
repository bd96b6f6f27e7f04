"""Generated from replays.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.jobs import QueuedJob
from wayline.service.client.operations.schema_types import BugStatus


class ReplayDetailEvidence(TypedDict):
    url: ReadOnly[str]


class ReplayDetailExecution(TypedDict):
    id: ReadOnly[str]
    createdAt: ReadOnly[str]


class ReplayDetail(TypedDict):
    opened: ReadOnly[bool]
    reviewedBy: ReadOnly[str | None]
    reviewedAt: ReadOnly[str | None]
    evidence: ReadOnly[ReplayDetailEvidence]
    execution: ReadOnly[ReplayDetailExecution]
    actions: ReadOnly[Sequence[ActionState]]


class BugDetailJourney(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class BugDetailJob(TypedDict):
    id: ReadOnly[str]


class BugDetail(TypedDict):
    id: ReadOnly[str]
    status: ReadOnly[BugStatus]
    description: ReadOnly[str]
    executionId: ReadOnly[str]
    actionNumber: ReadOnly[int | None]
    action: ReadOnly[str | None]
    step: ReadOnly[str | None]
    scenarioId: ReadOnly[str | None]
    scenarioName: ReadOnly[str | None]
    locator: ReadOnly[str | None]
    pageUrl: ReadOnly[str | None]
    reportedBy: ReadOnly[str]
    createdAt: ReadOnly[str]
    fixFailure: ReadOnly[str | None]
    replayId: ReadOnly[str | None]
    note: ReadOnly[str]
    closedBy: ReadOnly[str | None]
    closedAt: ReadOnly[str | None]
    journey: ReadOnly[BugDetailJourney]
    job: ReadOnly[BugDetailJob | None]
    actions: ReadOnly[Sequence[ActionState]]


class ReplayVariables(TypedDict):
    id: str


class _Replay(str):
    def __call__(self, **variables: Unpack[ReplayVariables]) -> Call[ReplayDetail | None]:
        return Call(self, variables)


REPLAY = _Replay('query Replay($id:ID!){replay(executionId:$id){...ReplayDetail}} fragment ActionState on Action{name enabled reason} fragment ReplayDetail on Replay{opened reviewedBy reviewedAt evidence{url}execution{id createdAt}actions{...ActionState}}')


class JourneyReplayVariables(TypedDict):
    id: str


class _JourneyReplay(str):
    def __call__(self, **variables: Unpack[JourneyReplayVariables]) -> Call[ReplayDetail | None]:
        return Call(self, variables)


JOURNEY_REPLAY = _JourneyReplay('query JourneyReplay($id:ID!){journeyReplay(journeyId:$id){...ReplayDetail}} fragment ActionState on Action{name enabled reason} fragment ReplayDetail on Replay{opened reviewedBy reviewedAt evidence{url}execution{id createdAt}actions{...ActionState}}')


class ReplayOpenReply(TypedDict):
    replay: ReadOnly[ReplayDetail | None]
    errors: ReadOnly[Sequence[PayloadError]]


class ReplayOpenVariables(TypedDict):
    id: str


class _ReplayOpen(str):
    def __call__(self, **variables: Unpack[ReplayOpenVariables]) -> Call[ReplayOpenReply]:
        return Call(self, variables)


REPLAY_OPEN = _ReplayOpen('mutation ReplayOpen($id:ID!){replayOpen(executionId:$id){replay{...ReplayDetail}errors{...PayloadError}}} fragment ActionState on Action{name enabled reason} fragment PayloadError on UserError{code field message path line column} fragment ReplayDetail on Replay{opened reviewedBy reviewedAt evidence{url}execution{id createdAt}actions{...ActionState}}')


class ReplayReviewReply(TypedDict):
    replay: ReadOnly[ReplayDetail | None]
    errors: ReadOnly[Sequence[PayloadError]]


class ReplayReviewVariables(TypedDict):
    id: str


class _ReplayReview(str):
    def __call__(self, **variables: Unpack[ReplayReviewVariables]) -> Call[ReplayReviewReply]:
        return Call(self, variables)


REPLAY_REVIEW = _ReplayReview('mutation ReplayReview($id:ID!){replayReview(executionId:$id){replay{...ReplayDetail}errors{...PayloadError}}} fragment ActionState on Action{name enabled reason} fragment PayloadError on UserError{code field message path line column} fragment ReplayDetail on Replay{opened reviewedBy reviewedAt evidence{url}execution{id createdAt}actions{...ActionState}}')


class BugVariables(TypedDict):
    id: str


class _Bug(str):
    def __call__(self, **variables: Unpack[BugVariables]) -> Call[BugDetail]:
        return Call(self, variables)


BUG = _Bug('query Bug($id:ID!){bug(id:$id){...BugDetail}} fragment ActionState on Action{name enabled reason} fragment BugDetail on Bug{id status description executionId actionNumber action step scenarioId scenarioName locator pageUrl reportedBy createdAt fixFailure replayId note closedBy closedAt journey{id name}job{id}actions{...ActionState}}')


class BugsReply(TypedDict):
    nodes: ReadOnly[Sequence[BugDetail]]
    pageInfo: ReadOnly[PageCursor]


class BugsVariables(TypedDict):
    journeyId: NotRequired[str | None]
    closed: NotRequired[bool | None]
    after: NotRequired[str | None]


class _Bugs(str):
    def __call__(self, **variables: Unpack[BugsVariables]) -> Call[BugsReply]:
        return Call(self, variables)


BUGS = _Bugs('query Bugs($journeyId:ID$closed:Boolean$after:String){bugs(journeyId:$journeyId closed:$closed first:200 after:$after){nodes{...BugDetail}pageInfo{...PageCursor}}} fragment ActionState on Action{name enabled reason} fragment BugDetail on Bug{id status description executionId actionNumber action step scenarioId scenarioName locator pageUrl reportedBy createdAt fixFailure replayId note closedBy closedAt journey{id name}job{id}actions{...ActionState}} fragment PageCursor on PageInfo{hasNextPage endCursor}')


class BugReportReply(TypedDict):
    bug: ReadOnly[BugDetail | None]
    errors: ReadOnly[Sequence[PayloadError]]


class BugReportVariables(TypedDict):
    executionId: str
    description: str
    action: NotRequired[int | None]
    locator: NotRequired[str | None]


class _BugReport(str):
    def __call__(self, **variables: Unpack[BugReportVariables]) -> Call[BugReportReply]:
        return Call(self, variables)


BUG_REPORT = _BugReport('mutation BugReport($executionId:ID!$description:String!$action:Int$locator:String){bugReport(executionId:$executionId description:$description action:$action locator:$locator){bug{...BugDetail}errors{...PayloadError}}} fragment ActionState on Action{name enabled reason} fragment BugDetail on Bug{id status description executionId actionNumber action step scenarioId scenarioName locator pageUrl reportedBy createdAt fixFailure replayId note closedBy closedAt journey{id name}job{id}actions{...ActionState}} fragment PayloadError on UserError{code field message path line column}')


class BugFixVariables(TypedDict):
    id: str
    model: NotRequired[str | None]


class _BugFix(str):
    def __call__(self, **variables: Unpack[BugFixVariables]) -> Call[QueuedJob]:
        return Call(self, variables)


BUG_FIX = _BugFix('mutation BugFix($id:ID!$model:String){bugFix(id:$id model:$model){...QueuedJob}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PayloadError on UserError{code field message path line column} fragment QueuedJob on JobPayload{job{...JobRow}errors{...PayloadError}}')


class BugMarkFixedVariables(TypedDict):
    id: str
    note: NotRequired[str]


class _BugMarkFixed(str):
    def __call__(self, **variables: Unpack[BugMarkFixedVariables]) -> Call[QueuedJob]:
        return Call(self, variables)


BUG_MARK_FIXED = _BugMarkFixed('mutation BugMarkFixed($id:ID!$note:String!=""){bugMarkFixed(id:$id note:$note){...QueuedJob}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PayloadError on UserError{code field message path line column} fragment QueuedJob on JobPayload{job{...JobRow}errors{...PayloadError}}')


class BugDismissReply(TypedDict):
    bug: ReadOnly[BugDetail | None]
    errors: ReadOnly[Sequence[PayloadError]]


class BugDismissVariables(TypedDict):
    id: str
    note: NotRequired[str]


class _BugDismiss(str):
    def __call__(self, **variables: Unpack[BugDismissVariables]) -> Call[BugDismissReply]:
        return Call(self, variables)


BUG_DISMISS = _BugDismiss('mutation BugDismiss($id:ID!$note:String!=""){bugDismiss(id:$id note:$note){bug{...BugDetail}errors{...PayloadError}}} fragment ActionState on Action{name enabled reason} fragment BugDetail on Bug{id status description executionId actionNumber action step scenarioId scenarioName locator pageUrl reportedBy createdAt fixFailure replayId note closedBy closedAt journey{id name}job{id}actions{...ActionState}} fragment PayloadError on UserError{code field message path line column}')


class JourneyPromoteVariables(TypedDict):
    id: str
    target: NotRequired[str | None]
    name: NotRequired[str | None]
    interval: NotRequired[str | None]
    selector: NotRequired[object | None]
    owner: NotRequired[str | None]
    timeout: NotRequired[str | None]
    dryRun: NotRequired[bool]


class _JourneyPromote(str):
    def __call__(self, **variables: Unpack[JourneyPromoteVariables]) -> Call[QueuedJob]:
        return Call(self, variables)


JOURNEY_PROMOTE = _JourneyPromote('mutation JourneyPromote($id:ID!$target:String$name:String$interval:String$selector:JSON$owner:String$timeout:String$dryRun:Boolean!=false){journeyPromote(id:$id target:$target name:$name interval:$interval selector:$selector owner:$owner dryRun:$dryRun timeout:$timeout){...QueuedJob}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PayloadError on UserError{code field message path line column} fragment QueuedJob on JobPayload{job{...JobRow}errors{...PayloadError}}')
