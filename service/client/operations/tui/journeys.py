"""Generated from journeys.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.schema_types import ExecutionStatus
from wayline.service.client.operations.schema_types import FeedbackKind
from wayline.service.client.operations.schema_types import JourneyStatus
from wayline.service.client.operations.schema_types import ProposalAction
from wayline.service.client.operations.schema_types import ProposalStatus
from wayline.service.client.operations.schema_types import ProposalSubject
from wayline.service.client.operations.schema_types import Result
from wayline.service.client.operations.schema_types import TestState


class JourneyLineReadiness(TypedDict):
    ready: ReadOnly[bool]


class JourneyLineLatestExecution(TypedDict):
    id: ReadOnly[str]
    status: ReadOnly[ExecutionStatus]
    result: ReadOnly[Result | None]
    createdAt: ReadOnly[str]


class JourneyLine(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    persona: ReadOnly[str]
    status: ReadOnly[JourneyStatus]
    testState: ReadOnly[TestState]
    readiness: ReadOnly[JourneyLineReadiness]
    latestExecution: ReadOnly[JourneyLineLatestExecution | None]


class JourneyListReply(TypedDict):
    nodes: ReadOnly[Sequence[JourneyLine]]
    totalCount: ReadOnly[int]
    pageInfo: ReadOnly[PageCursor]


class JourneyListVariables(TypedDict):
    search: str
    status: NotRequired[JourneyStatus | None]
    persona: NotRequired[str | None]
    implemented: NotRequired[bool | None]
    first: NotRequired[int]
    after: NotRequired[str | None]


class _JourneyList(str):
    def __call__(self, **variables: Unpack[JourneyListVariables]) -> Call[JourneyListReply]:
        return Call(self, variables)


JOURNEY_LIST = _JourneyList('query JourneyList($search:String!$status:JourneyStatus$persona:String$implemented:Boolean$first:Int!=60$after:String){journeys(search:$search status:$status persona:$persona implemented:$implemented first:$first after:$after){nodes{...JourneyLine}totalCount pageInfo{...PageCursor}}} fragment JourneyLine on Journey{id name persona status testState readiness{ready}latestExecution{id status result createdAt}} fragment PageCursor on PageInfo{hasNextPage endCursor}')


class JourneyPreviewReplyStepsScenarioFeature(TypedDict):
    language: ReadOnly[str]


class JourneyPreviewReplyStepsScenario(TypedDict):
    id: ReadOnly[str]
    path: ReadOnly[str]
    text: ReadOnly[str]
    background: ReadOnly[str]
    deletedAt: ReadOnly[str | None]
    feature: ReadOnly[JourneyPreviewReplyStepsScenarioFeature]


class JourneyPreviewReplyStepsPinned(TypedDict):
    text: ReadOnly[str]
    background: ReadOnly[str]


class JourneyPreviewReplyStepsProposalWouldGoStale(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class JourneyPreviewReplyStepsProposal(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    path: ReadOnly[str]
    status: ReadOnly[ProposalStatus]
    baseText: ReadOnly[str]
    text: ReadOnly[str]
    reason: ReadOnly[str]
    actions: ReadOnly[Sequence[ActionState]]
    wouldGoStale: ReadOnly[Sequence[JourneyPreviewReplyStepsProposalWouldGoStale]]


class JourneyPreviewReplySteps(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    reason: ReadOnly[str]
    implemented: ReadOnly[bool]
    changed: ReadOnly[bool]
    fault: ReadOnly[str | None]
    scenario: ReadOnly[JourneyPreviewReplyStepsScenario | None]
    pinned: ReadOnly[JourneyPreviewReplyStepsPinned | None]
    proposal: ReadOnly[JourneyPreviewReplyStepsProposal | None]


class JourneyPreviewReplyUnresolvedFeedback(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[FeedbackKind]
    text: ReadOnly[str]
    author: ReadOnly[str]
    stepId: ReadOnly[str | None]
    stepName: ReadOnly[str | None]
    resolved: ReadOnly[bool]


class JourneyPreviewReplyFeedbackNodes(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[FeedbackKind]
    text: ReadOnly[str]
    author: ReadOnly[str]
    stepId: ReadOnly[str | None]
    stepName: ReadOnly[str | None]
    resolved: ReadOnly[bool]


class JourneyPreviewReplyFeedback(TypedDict):
    nodes: ReadOnly[Sequence[JourneyPreviewReplyFeedbackNodes]]


class JourneyPreviewReply(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    persona: ReadOnly[str]
    status: ReadOnly[JourneyStatus]
    testState: ReadOnly[TestState]
    readiness: ReadOnly[JourneyLineReadiness]
    latestExecution: ReadOnly[JourneyLineLatestExecution | None]
    description: ReadOnly[str]
    version: ReadOnly[int]
    approvedBy: ReadOnly[str | None]
    actions: ReadOnly[Sequence[ActionState]]
    steps: ReadOnly[Sequence[JourneyPreviewReplySteps]]
    unresolvedFeedback: ReadOnly[Sequence[JourneyPreviewReplyUnresolvedFeedback]]
    feedback: ReadOnly[JourneyPreviewReplyFeedback]


class JourneyPreviewVariables(TypedDict):
    id: str


class _JourneyPreview(str):
    def __call__(self, **variables: Unpack[JourneyPreviewVariables]) -> Call[JourneyPreviewReply]:
        return Call(self, variables)


JOURNEY_PREVIEW = _JourneyPreview('query JourneyPreview($id:ID!){journey(id:$id){...JourneyLine description version approvedBy actions{...ActionState}steps{id name reason implemented changed fault scenario{id path text background deletedAt feature{language}}pinned{text background}proposal{id name path status baseText text reason actions{...ActionState}wouldGoStale{id name}}}unresolvedFeedback{id kind text author stepId stepName resolved}feedback(first:30){nodes{id kind text author stepId stepName resolved}}}} fragment ActionState on Action{name enabled reason} fragment JourneyLine on Journey{id name persona status testState readiness{ready}latestExecution{id status result createdAt}}')


class StepChoicesReplyScenarioMatchesFeature(TypedDict):
    language: ReadOnly[str]


class StepChoicesReplyScenarioMatches(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    path: ReadOnly[str]
    text: ReadOnly[str]
    implemented: ReadOnly[bool]
    feature: ReadOnly[StepChoicesReplyScenarioMatchesFeature]


class StepChoicesReplyProposalsNodes(TypedDict):
    id: ReadOnly[str]
    subject: ReadOnly[ProposalSubject]
    action: ReadOnly[ProposalAction]
    name: ReadOnly[str]
    path: ReadOnly[str]
    text: ReadOnly[str]


class StepChoicesReplyProposals(TypedDict):
    nodes: ReadOnly[Sequence[StepChoicesReplyProposalsNodes]]


class StepChoicesReply(TypedDict):
    scenarioMatches: ReadOnly[Sequence[StepChoicesReplyScenarioMatches]]
    proposals: NotRequired[ReadOnly[StepChoicesReplyProposals]]


class StepChoicesVariables(TypedDict):
    text: str
    proposals: bool


class _StepChoices(str):
    def __call__(self, **variables: Unpack[StepChoicesVariables]) -> Call[StepChoicesReply]:
        return Call(self, variables)


STEP_CHOICES = _StepChoices('query StepChoices($text:String!$proposals:Boolean!){scenarioMatches(text:$text){id name path text implemented feature{language}}proposals(status:PENDING search:$text first:20)@include(if:$proposals){nodes{id subject action name path text}}}')
