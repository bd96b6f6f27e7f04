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


class StepScenarioFeature(TypedDict):
    language: ReadOnly[str]


class StepScenario(TypedDict):
    id: ReadOnly[str]
    path: ReadOnly[str]
    text: ReadOnly[str]
    background: ReadOnly[str]
    deletedAt: ReadOnly[str | None]
    feature: ReadOnly[StepScenarioFeature]


class StepProposalWouldGoStale(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class StepProposal(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    path: ReadOnly[str]
    status: ReadOnly[ProposalStatus]
    baseText: ReadOnly[str]
    text: ReadOnly[str]
    reason: ReadOnly[str]
    actions: ReadOnly[Sequence[ActionState]]
    wouldGoStale: ReadOnly[Sequence[StepProposalWouldGoStale]]


class TimelineStepPinned(TypedDict):
    text: ReadOnly[str]
    background: ReadOnly[str]


class TimelineStep(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    reason: ReadOnly[str]
    implemented: ReadOnly[bool]
    changed: ReadOnly[bool]
    fault: ReadOnly[str | None]
    scenario: ReadOnly[StepScenario | None]
    pinned: ReadOnly[TimelineStepPinned | None]
    proposal: ReadOnly[StepProposal | None]


class FeedbackNote(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[FeedbackKind]
    text: ReadOnly[str]
    author: ReadOnly[str]
    stepId: ReadOnly[str | None]
    stepName: ReadOnly[str | None]
    resolved: ReadOnly[bool]


class ScenarioChoice(TypedDict):
    id: ReadOnly[str]
    path: ReadOnly[str]
    text: ReadOnly[str]
    background: ReadOnly[str]
    deletedAt: ReadOnly[str | None]
    feature: ReadOnly[StepScenarioFeature]
    name: ReadOnly[str]
    implemented: ReadOnly[bool]


class ProposalChoice(TypedDict):
    id: ReadOnly[str]
    subject: ReadOnly[ProposalSubject]
    action: ReadOnly[ProposalAction]
    name: ReadOnly[str]
    path: ReadOnly[str]
    text: ReadOnly[str]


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


class JourneyPreviewReplyAcceptedTest(TypedDict):
    suite: ReadOnly[str | None]


class JourneyPreviewReplyFeedback(TypedDict):
    nodes: ReadOnly[Sequence[FeedbackNote]]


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
    acceptedTest: ReadOnly[JourneyPreviewReplyAcceptedTest | None]
    actions: ReadOnly[Sequence[ActionState]]
    steps: ReadOnly[Sequence[TimelineStep]]
    unresolvedFeedback: ReadOnly[Sequence[FeedbackNote]]
    feedback: ReadOnly[JourneyPreviewReplyFeedback]


class JourneyPreviewVariables(TypedDict):
    id: str


class _JourneyPreview(str):
    def __call__(self, **variables: Unpack[JourneyPreviewVariables]) -> Call[JourneyPreviewReply]:
        return Call(self, variables)


JOURNEY_PREVIEW = _JourneyPreview('query JourneyPreview($id:ID!){journey(id:$id){...JourneyLine description version approvedBy acceptedTest{suite}actions{...ActionState}steps{...TimelineStep}unresolvedFeedback{...FeedbackNote}feedback(first:30){nodes{...FeedbackNote}}}} fragment ActionState on Action{name enabled reason} fragment FeedbackNote on Feedback{id kind text author stepId stepName resolved} fragment JourneyLine on Journey{id name persona status testState readiness{ready}latestExecution{id status result createdAt}} fragment StepProposal on Proposal{id name path status baseText text reason actions{...ActionState}wouldGoStale{id name}} fragment StepScenario on Scenario{id path text background deletedAt feature{language}} fragment TimelineStep on JourneyStep{id name reason implemented changed fault scenario{...StepScenario}pinned{text background}proposal{...StepProposal}}')


class StepChoicesReplyProposals(TypedDict):
    nodes: ReadOnly[Sequence[ProposalChoice]]


class StepChoicesReply(TypedDict):
    scenarioMatches: ReadOnly[Sequence[ScenarioChoice]]
    proposals: NotRequired[ReadOnly[StepChoicesReplyProposals]]


class StepChoicesVariables(TypedDict):
    text: str
    proposals: bool


class _StepChoices(str):
    def __call__(self, **variables: Unpack[StepChoicesVariables]) -> Call[StepChoicesReply]:
        return Call(self, variables)


STEP_CHOICES = _StepChoices('query StepChoices($text:String!$proposals:Boolean!){scenarioMatches(text:$text){...ScenarioChoice}proposals(status:PENDING search:$text first:20)@include(if:$proposals){nodes{...ProposalChoice}}} fragment ProposalChoice on Proposal{id subject action name path text} fragment ScenarioChoice on Scenario{...StepScenario name implemented} fragment StepScenario on Scenario{id path text background deletedAt feature{language}}')
