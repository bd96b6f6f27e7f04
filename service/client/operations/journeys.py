"""Generated from journeys.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.schema_types import FeedbackKind
from wayline.service.client.operations.schema_types import JourneyInput
from wayline.service.client.operations.schema_types import JourneyStatus
from wayline.service.client.operations.schema_types import StepChange
from wayline.service.client.operations.schema_types import StepInput
from wayline.service.client.operations.schema_types import TestState


class JourneyStepRow(TypedDict):
    id: ReadOnly[str]
    position: ReadOnly[int]
    name: ReadOnly[str]
    reason: ReadOnly[str]
    scenarioId: ReadOnly[str | None]
    proposalId: ReadOnly[str | None]
    implemented: ReadOnly[bool]
    changed: ReadOnly[bool]
    fault: ReadOnly[str | None]


class JourneyDetailReadinessMissing(TypedDict):
    position: ReadOnly[int]
    name: ReadOnly[str]


class JourneyDetailReadiness(TypedDict):
    ready: ReadOnly[bool]
    missing: ReadOnly[Sequence[JourneyDetailReadinessMissing]]


class JourneyDetail(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    persona: ReadOnly[str]
    description: ReadOnly[str]
    status: ReadOnly[JourneyStatus]
    version: ReadOnly[int]
    steps: ReadOnly[Sequence[JourneyStepRow]]
    readiness: ReadOnly[JourneyDetailReadiness]


class ListedJourney(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    persona: ReadOnly[str]
    description: ReadOnly[str]
    status: ReadOnly[JourneyStatus]
    version: ReadOnly[int]
    steps: ReadOnly[Sequence[JourneyStepRow]]
    readiness: ReadOnly[JourneyDetailReadiness]
    testState: ReadOnly[TestState]


class WholeJourneyStepsScenario(TypedDict):
    path: ReadOnly[str]
    line: ReadOnly[int]
    text: ReadOnly[str]
    background: ReadOnly[str]
    deletedAt: ReadOnly[str | None]


class WholeJourneyStepsPinned(TypedDict):
    text: ReadOnly[str]
    background: ReadOnly[str]


class WholeJourneySteps(TypedDict):
    id: ReadOnly[str]
    position: ReadOnly[int]
    name: ReadOnly[str]
    reason: ReadOnly[str]
    scenarioId: ReadOnly[str | None]
    proposalId: ReadOnly[str | None]
    implemented: ReadOnly[bool]
    changed: ReadOnly[bool]
    fault: ReadOnly[str | None]
    scenario: ReadOnly[WholeJourneyStepsScenario | None]
    pinned: ReadOnly[WholeJourneyStepsPinned | None]


class WholeJourneyUnresolvedFeedback(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[FeedbackKind]
    text: ReadOnly[str]
    stepName: ReadOnly[str | None]
    author: ReadOnly[str]
    createdAt: ReadOnly[str]


class WholeJourney(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    persona: ReadOnly[str]
    description: ReadOnly[str]
    status: ReadOnly[JourneyStatus]
    version: ReadOnly[int]
    steps: ReadOnly[Sequence[WholeJourneySteps]]
    readiness: ReadOnly[JourneyDetailReadiness]
    testState: ReadOnly[TestState]
    approvedBy: ReadOnly[str | None]
    approvedAt: ReadOnly[str | None]
    unresolvedFeedback: ReadOnly[Sequence[WholeJourneyUnresolvedFeedback]]


class ChangedJourney(TypedDict):
    journey: ReadOnly[JourneyDetail | None]
    errors: ReadOnly[Sequence[PayloadError]]


class JourneysReply(TypedDict):
    nodes: ReadOnly[Sequence[ListedJourney]]
    pageInfo: ReadOnly[PageCursor]


class JourneysVariables(TypedDict):
    status: NotRequired[JourneyStatus | None]
    persona: NotRequired[str | None]
    implemented: NotRequired[bool | None]
    search: NotRequired[str]
    after: NotRequired[str | None]


class _Journeys(str):
    def __call__(self, **variables: Unpack[JourneysVariables]) -> Call[JourneysReply]:
        return Call(self, variables)


JOURNEYS = _Journeys('query Journeys($status:JourneyStatus$persona:String$implemented:Boolean$search:String!=""$after:String){journeys(status:$status persona:$persona implemented:$implemented search:$search first:100 after:$after){nodes{...ListedJourney}pageInfo{...PageCursor}}} fragment JourneyDetail on Journey{id name persona description status version steps{...JourneyStepRow}readiness{ready missing{position name}}} fragment JourneyStepRow on JourneyStep{id position name reason scenarioId proposalId implemented changed fault} fragment ListedJourney on Journey{...JourneyDetail testState} fragment PageCursor on PageInfo{hasNextPage endCursor}')


class JourneyVariables(TypedDict):
    id: str


class _Journey(str):
    def __call__(self, **variables: Unpack[JourneyVariables]) -> Call[WholeJourney]:
        return Call(self, variables)


JOURNEY = _Journey('query Journey($id:ID!){journey(id:$id){...WholeJourney}} fragment JourneyDetail on Journey{id name persona description status version steps{...JourneyStepRow}readiness{ready missing{position name}}} fragment JourneyStepRow on JourneyStep{id position name reason scenarioId proposalId implemented changed fault} fragment WholeJourney on Journey{...JourneyDetail testState approvedBy approvedAt steps{scenario{path line text background deletedAt}pinned{text background}}unresolvedFeedback{id kind text stepName author createdAt}}')


class JourneyHistoryReplyVersionsNodesSteps(TypedDict):
    name: ReadOnly[str]


class JourneyHistoryReplyVersionsNodes(TypedDict):
    version: ReadOnly[int]
    name: ReadOnly[str]
    summary: ReadOnly[str]
    createdBy: ReadOnly[str]
    createdAt: ReadOnly[str]
    steps: ReadOnly[Sequence[JourneyHistoryReplyVersionsNodesSteps]]


class JourneyHistoryReplyVersions(TypedDict):
    nodes: ReadOnly[Sequence[JourneyHistoryReplyVersionsNodes]]


class JourneyHistoryReply(TypedDict):
    versions: ReadOnly[JourneyHistoryReplyVersions]


class JourneyHistoryVariables(TypedDict):
    id: str


class _JourneyHistory(str):
    def __call__(self, **variables: Unpack[JourneyHistoryVariables]) -> Call[JourneyHistoryReply]:
        return Call(self, variables)


JOURNEY_HISTORY = _JourneyHistory('query JourneyHistory($id:ID!){journey(id:$id){versions(first:200){nodes{version name summary createdBy createdAt steps{name}}}}}')


class JourneyComparisonReplyComparison(TypedDict):
    change: ReadOnly[StepChange]
    name: ReadOnly[str]
    oldPosition: ReadOnly[int | None]
    newPosition: ReadOnly[int | None]


class JourneyComparisonReply(TypedDict):
    comparison: ReadOnly[Sequence[JourneyComparisonReplyComparison]]


class JourneyComparisonVariables(TypedDict):
    id: str
    old: int
    new: NotRequired[int | None]


class _JourneyComparison(str):
    def __call__(self, **variables: Unpack[JourneyComparisonVariables]) -> Call[JourneyComparisonReply]:
        return Call(self, variables)


JOURNEY_COMPARISON = _JourneyComparison('query JourneyComparison($id:ID!$old:Int!$new:Int){journey(id:$id){comparison(old:$old new:$new){change name oldPosition newPosition}}}')


class JourneySaveVariables(TypedDict):
    input: JourneyInput
    id: NotRequired[str | None]
    version: NotRequired[int | None]


class _JourneySave(str):
    def __call__(self, **variables: Unpack[JourneySaveVariables]) -> Call[ChangedJourney]:
        return Call(self, variables)


JOURNEY_SAVE = _JourneySave('mutation JourneySave($input:JourneyInput!$id:ID$version:Int){journeySave(input:$input id:$id expectedVersion:$version){...ChangedJourney}} fragment ChangedJourney on JourneyPayload{journey{...JourneyDetail}errors{...PayloadError}} fragment JourneyDetail on Journey{id name persona description status version steps{...JourneyStepRow}readiness{ready missing{position name}}} fragment JourneyStepRow on JourneyStep{id position name reason scenarioId proposalId implemented changed fault} fragment PayloadError on UserError{code field message path line column}')


class JourneyApproveVariables(TypedDict):
    id: str
    version: NotRequired[int | None]


class _JourneyApprove(str):
    def __call__(self, **variables: Unpack[JourneyApproveVariables]) -> Call[ChangedJourney]:
        return Call(self, variables)


JOURNEY_APPROVE = _JourneyApprove('mutation JourneyApprove($id:ID!$version:Int){journeyApprove(id:$id expectedVersion:$version){...ChangedJourney}} fragment ChangedJourney on JourneyPayload{journey{...JourneyDetail}errors{...PayloadError}} fragment JourneyDetail on Journey{id name persona description status version steps{...JourneyStepRow}readiness{ready missing{position name}}} fragment JourneyStepRow on JourneyStep{id position name reason scenarioId proposalId implemented changed fault} fragment PayloadError on UserError{code field message path line column}')


class JourneyArchiveVariables(TypedDict):
    id: str
    version: NotRequired[int | None]


class _JourneyArchive(str):
    def __call__(self, **variables: Unpack[JourneyArchiveVariables]) -> Call[ChangedJourney]:
        return Call(self, variables)


JOURNEY_ARCHIVE = _JourneyArchive('mutation JourneyArchive($id:ID!$version:Int){journeyArchive(id:$id expectedVersion:$version){...ChangedJourney}} fragment ChangedJourney on JourneyPayload{journey{...JourneyDetail}errors{...PayloadError}} fragment JourneyDetail on Journey{id name persona description status version steps{...JourneyStepRow}readiness{ready missing{position name}}} fragment JourneyStepRow on JourneyStep{id position name reason scenarioId proposalId implemented changed fault} fragment PayloadError on UserError{code field message path line column}')


class JourneyRestoreVariables(TypedDict):
    id: str


class _JourneyRestore(str):
    def __call__(self, **variables: Unpack[JourneyRestoreVariables]) -> Call[ChangedJourney]:
        return Call(self, variables)


JOURNEY_RESTORE = _JourneyRestore('mutation JourneyRestore($id:ID!){journeyRestore(id:$id){...ChangedJourney}} fragment ChangedJourney on JourneyPayload{journey{...JourneyDetail}errors{...PayloadError}} fragment JourneyDetail on Journey{id name persona description status version steps{...JourneyStepRow}readiness{ready missing{position name}}} fragment JourneyStepRow on JourneyStep{id position name reason scenarioId proposalId implemented changed fault} fragment PayloadError on UserError{code field message path line column}')


class JourneyMoveStepVariables(TypedDict):
    id: str
    version: int
    position: int
    to: int


class _JourneyMoveStep(str):
    def __call__(self, **variables: Unpack[JourneyMoveStepVariables]) -> Call[ChangedJourney]:
        return Call(self, variables)


JOURNEY_MOVE_STEP = _JourneyMoveStep('mutation JourneyMoveStep($id:ID!$version:Int!$position:Int!$to:Int!){journeyMoveStep(id:$id expectedVersion:$version position:$position to:$to){...ChangedJourney}} fragment ChangedJourney on JourneyPayload{journey{...JourneyDetail}errors{...PayloadError}} fragment JourneyDetail on Journey{id name persona description status version steps{...JourneyStepRow}readiness{ready missing{position name}}} fragment JourneyStepRow on JourneyStep{id position name reason scenarioId proposalId implemented changed fault} fragment PayloadError on UserError{code field message path line column}')


class JourneyRemoveStepVariables(TypedDict):
    id: str
    version: int
    position: int


class _JourneyRemoveStep(str):
    def __call__(self, **variables: Unpack[JourneyRemoveStepVariables]) -> Call[ChangedJourney]:
        return Call(self, variables)


JOURNEY_REMOVE_STEP = _JourneyRemoveStep('mutation JourneyRemoveStep($id:ID!$version:Int!$position:Int!){journeyRemoveStep(id:$id expectedVersion:$version position:$position){...ChangedJourney}} fragment ChangedJourney on JourneyPayload{journey{...JourneyDetail}errors{...PayloadError}} fragment JourneyDetail on Journey{id name persona description status version steps{...JourneyStepRow}readiness{ready missing{position name}}} fragment JourneyStepRow on JourneyStep{id position name reason scenarioId proposalId implemented changed fault} fragment PayloadError on UserError{code field message path line column}')


class JourneyReplaceStepVariables(TypedDict):
    id: str
    version: int
    position: int
    step: StepInput


class _JourneyReplaceStep(str):
    def __call__(self, **variables: Unpack[JourneyReplaceStepVariables]) -> Call[ChangedJourney]:
        return Call(self, variables)


JOURNEY_REPLACE_STEP = _JourneyReplaceStep('mutation JourneyReplaceStep($id:ID!$version:Int!$position:Int!$step:StepInput!){journeyReplaceStep(id:$id expectedVersion:$version position:$position step:$step){...ChangedJourney}} fragment ChangedJourney on JourneyPayload{journey{...JourneyDetail}errors{...PayloadError}} fragment JourneyDetail on Journey{id name persona description status version steps{...JourneyStepRow}readiness{ready missing{position name}}} fragment JourneyStepRow on JourneyStep{id position name reason scenarioId proposalId implemented changed fault} fragment PayloadError on UserError{code field message path line column}')


class JourneyAddStepVariables(TypedDict):
    id: str
    version: int
    step: StepInput
    position: NotRequired[int | None]
    before: NotRequired[bool]


class _JourneyAddStep(str):
    def __call__(self, **variables: Unpack[JourneyAddStepVariables]) -> Call[ChangedJourney]:
        return Call(self, variables)


JOURNEY_ADD_STEP = _JourneyAddStep('mutation JourneyAddStep($id:ID!$version:Int!$step:StepInput!$position:Int$before:Boolean!=false){journeyAddStep(id:$id expectedVersion:$version step:$step position:$position before:$before){...ChangedJourney}} fragment ChangedJourney on JourneyPayload{journey{...JourneyDetail}errors{...PayloadError}} fragment JourneyDetail on Journey{id name persona description status version steps{...JourneyStepRow}readiness{ready missing{position name}}} fragment JourneyStepRow on JourneyStep{id position name reason scenarioId proposalId implemented changed fault} fragment PayloadError on UserError{code field message path line column}')


class JourneyRenameVariables(TypedDict):
    id: str
    version: int
    name: str


class _JourneyRename(str):
    def __call__(self, **variables: Unpack[JourneyRenameVariables]) -> Call[ChangedJourney]:
        return Call(self, variables)


JOURNEY_RENAME = _JourneyRename('mutation JourneyRename($id:ID!$version:Int!$name:String!){journeyRename(id:$id expectedVersion:$version name:$name){...ChangedJourney}} fragment ChangedJourney on JourneyPayload{journey{...JourneyDetail}errors{...PayloadError}} fragment JourneyDetail on Journey{id name persona description status version steps{...JourneyStepRow}readiness{ready missing{position name}}} fragment JourneyStepRow on JourneyStep{id position name reason scenarioId proposalId implemented changed fault} fragment PayloadError on UserError{code field message path line column}')


class JourneyUndoVariables(TypedDict):
    id: str
    version: int


class _JourneyUndo(str):
    def __call__(self, **variables: Unpack[JourneyUndoVariables]) -> Call[ChangedJourney]:
        return Call(self, variables)


JOURNEY_UNDO = _JourneyUndo('mutation JourneyUndo($id:ID!$version:Int!){journeyUndo(id:$id expectedVersion:$version){...ChangedJourney}} fragment ChangedJourney on JourneyPayload{journey{...JourneyDetail}errors{...PayloadError}} fragment JourneyDetail on Journey{id name persona description status version steps{...JourneyStepRow}readiness{ready missing{position name}}} fragment JourneyStepRow on JourneyStep{id position name reason scenarioId proposalId implemented changed fault} fragment PayloadError on UserError{code field message path line column}')


class JourneyCommentVariables(TypedDict):
    id: str
    text: str
    stepId: NotRequired[str | None]
    rescope: NotRequired[bool]


class _JourneyComment(str):
    def __call__(self, **variables: Unpack[JourneyCommentVariables]) -> Call[ChangedJourney]:
        return Call(self, variables)


JOURNEY_COMMENT = _JourneyComment('mutation JourneyComment($id:ID!$text:String!$stepId:ID$rescope:Boolean!=false){journeyComment(id:$id text:$text stepId:$stepId rescope:$rescope){...ChangedJourney}} fragment ChangedJourney on JourneyPayload{journey{...JourneyDetail}errors{...PayloadError}} fragment JourneyDetail on Journey{id name persona description status version steps{...JourneyStepRow}readiness{ready missing{position name}}} fragment JourneyStepRow on JourneyStep{id position name reason scenarioId proposalId implemented changed fault} fragment PayloadError on UserError{code field message path line column}')
