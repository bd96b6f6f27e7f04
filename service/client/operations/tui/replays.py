"""Generated from replays.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.replays import BugDetail
from wayline.service.client.operations.replays import ReplayDetail
from wayline.service.client.operations.schema_types import JobStatus
from wayline.service.client.operations.tests import GeneratedTestDetail


class AlignmentDiff(TypedDict):
    journeyVersion: ReadOnly[int]
    model: ReadOnly[str | None]
    sourceText: ReadOnly[str]
    text: ReadOnly[str]
    notes: ReadOnly[Sequence[str]]
    outdated: ReadOnly[bool]


class JobState(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[str]
    status: ReadOnly[JobStatus]
    error: ReadOnly[str | None]


class TestsReplyJourney(TypedDict):
    test: ReadOnly[GeneratedTestDetail | None]


class TestsReplyBugs(TypedDict):
    nodes: ReadOnly[Sequence[BugDetail]]


class TestsReplyJobs(TypedDict):
    nodes: ReadOnly[Sequence[JobState]]


class TestsReply(TypedDict):
    journey: ReadOnly[TestsReplyJourney]
    journeyReplay: ReadOnly[ReplayDetail | None]
    bugs: ReadOnly[TestsReplyBugs]
    alignment: ReadOnly[AlignmentDiff | None]
    jobs: ReadOnly[TestsReplyJobs]


class TestsVariables(TypedDict):
    id: str


class _Tests(str):
    def __call__(self, **variables: Unpack[TestsVariables]) -> Call[TestsReply]:
        return Call(self, variables)


TESTS = _Tests('query Tests($id:ID!){journey(id:$id){test{...GeneratedTestDetail}}journeyReplay(journeyId:$id){...ReplayDetail}bugs(journeyId:$id first:30){nodes{...BugDetail}}alignment(journeyId:$id){...AlignmentDiff}jobs(subjectId:$id first:30){nodes{...JobState}}} fragment ActionState on Action{name enabled reason} fragment AlignmentDiff on Alignment{journeyVersion model sourceText text notes outdated} fragment BugDetail on Bug{id status description executionId actionNumber action step scenarioId scenarioName locator pageUrl reportedBy createdAt fixFailure replayId note closedBy closedAt journey{id name}job{id}actions{...ActionState}} fragment GeneratedTestDetail on JourneyTest{id journeyVersion status label blockedBy outdated gatesPassed model suite path files texts changedFiles acceptedAt job{id}execution{id}proof{...ProofDetail}rehearsal{refusal}review{criterion met comment}stepsLeft{scenario step reason blocks}} fragment JobState on Job{id kind status error} fragment ProofDetail on Proof{holds warnings scenarios{name line verdict reason blocks waiver waiverLapsed thens{keyword text line verdict detail warnings}probes{probe verdict detail}gaps{probe missed advice}}} fragment ReplayDetail on Replay{opened reviewedBy reviewedAt evidence{url}execution{id createdAt}actions{...ActionState}}')


class PromotionReplyJob(TypedDict):
    id: ReadOnly[str]
    status: ReadOnly[JobStatus]
    outcome: ReadOnly[object | None]
    error: ReadOnly[str | None]
    createdAt: ReadOnly[str]


class PromotionReply(TypedDict):
    job: ReadOnly[PromotionReplyJob | None]
    actions: ReadOnly[Sequence[ActionState]]


class PromotionVariables(TypedDict):
    id: str


class _Promotion(str):
    def __call__(self, **variables: Unpack[PromotionVariables]) -> Call[PromotionReply]:
        return Call(self, variables)


PROMOTION = _Promotion('query Promotion($id:ID!){promotion(journeyId:$id){job{id status outcome error createdAt}actions{...ActionState}}} fragment ActionState on Action{name enabled reason}')
