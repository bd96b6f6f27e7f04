"""Generated from tests.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.jobs import JobRow
from wayline.service.client.operations.schema_types import Gate
from wayline.service.client.operations.schema_types import JourneyTestStatus
from wayline.service.client.operations.schema_types import ProbeVerdict
from wayline.service.client.operations.schema_types import ProofVerdict
from wayline.service.client.operations.schema_types import ReviewCriterion
from wayline.service.client.operations.schema_types import ThenVerdict


class GeneratedTestDetailJob(TypedDict):
    id: ReadOnly[str]


class GeneratedTestDetailExecution(TypedDict):
    id: ReadOnly[str]


class ProofDetailScenariosThens(TypedDict):
    keyword: ReadOnly[str]
    text: ReadOnly[str]
    line: ReadOnly[int | None]
    verdict: ReadOnly[ThenVerdict]
    detail: ReadOnly[str]
    warnings: ReadOnly[Sequence[str]]


class ProofDetailScenariosProbes(TypedDict):
    probe: ReadOnly[str]
    verdict: ReadOnly[ProbeVerdict]
    detail: ReadOnly[str]


class ProofDetailScenariosGaps(TypedDict):
    probe: ReadOnly[str]
    missed: ReadOnly[str]
    advice: ReadOnly[str]


class ProofDetailScenarios(TypedDict):
    name: ReadOnly[str]
    line: ReadOnly[int]
    verdict: ReadOnly[ProofVerdict]
    reason: ReadOnly[str]
    blocks: ReadOnly[bool]
    waiver: ReadOnly[str | None]
    waiverLapsed: ReadOnly[bool]
    thens: ReadOnly[Sequence[ProofDetailScenariosThens]]
    probes: ReadOnly[Sequence[ProofDetailScenariosProbes]]
    gaps: ReadOnly[Sequence[ProofDetailScenariosGaps]]


class ProofDetail(TypedDict):
    holds: ReadOnly[bool]
    warnings: ReadOnly[Sequence[str]]
    scenarios: ReadOnly[Sequence[ProofDetailScenarios]]


class GeneratedTestDetailRehearsal(TypedDict):
    refusal: ReadOnly[str | None]


class GeneratedTestDetailReview(TypedDict):
    criterion: ReadOnly[ReviewCriterion]
    met: ReadOnly[bool]
    comment: ReadOnly[str]


class GeneratedTestDetailStepsLeft(TypedDict):
    scenario: ReadOnly[str]
    step: ReadOnly[str]
    reason: ReadOnly[str]
    blocks: ReadOnly[bool]


class GeneratedTestDetail(TypedDict):
    id: ReadOnly[str]
    journeyVersion: ReadOnly[int]
    status: ReadOnly[JourneyTestStatus]
    label: ReadOnly[str]
    blockedBy: ReadOnly[str | None]
    outdated: ReadOnly[bool]
    gatesPassed: ReadOnly[Sequence[Gate]]
    model: ReadOnly[str | None]
    suite: ReadOnly[str | None]
    path: ReadOnly[str | None]
    files: ReadOnly[Mapping[str, str]]
    texts: ReadOnly[Mapping[str, str]]
    changedFiles: ReadOnly[Sequence[str]]
    acceptedAt: ReadOnly[str | None]
    job: ReadOnly[GeneratedTestDetailJob]
    execution: ReadOnly[GeneratedTestDetailExecution | None]
    proof: ReadOnly[ProofDetail | None]
    rehearsal: ReadOnly[GeneratedTestDetailRehearsal | None]
    review: ReadOnly[Sequence[GeneratedTestDetailReview] | None]
    stepsLeft: ReadOnly[Sequence[GeneratedTestDetailStepsLeft]]


class TestVariables(TypedDict):
    id: str


class _Test(str):
    def __call__(self, **variables: Unpack[TestVariables]) -> Call[GeneratedTestDetail]:
        return Call(self, variables)


TEST = _Test('query Test($id:ID!){journeyTest(id:$id){...GeneratedTestDetail}} fragment GeneratedTestDetail on JourneyTest{id journeyVersion status label blockedBy outdated gatesPassed model suite path files texts changedFiles acceptedAt job{id}execution{id}proof{...ProofDetail}rehearsal{refusal}review{criterion met comment}stepsLeft{scenario step reason blocks}} fragment ProofDetail on Proof{holds warnings scenarios{name line verdict reason blocks waiver waiverLapsed thens{keyword text line verdict detail warnings}probes{probe verdict detail}gaps{probe missed advice}}}')


class JourneyTestReply(TypedDict):
    name: ReadOnly[str]
    test: ReadOnly[GeneratedTestDetail | None]


class JourneyTestVariables(TypedDict):
    id: str


class _JourneyTest(str):
    def __call__(self, **variables: Unpack[JourneyTestVariables]) -> Call[JourneyTestReply]:
        return Call(self, variables)


JOURNEY_TEST = _JourneyTest('query JourneyTest($id:ID!){journey(id:$id){name test{...GeneratedTestDetail}}} fragment GeneratedTestDetail on JourneyTest{id journeyVersion status label blockedBy outdated gatesPassed model suite path files texts changedFiles acceptedAt job{id}execution{id}proof{...ProofDetail}rehearsal{refusal}review{criterion met comment}stepsLeft{scenario step reason blocks}} fragment ProofDetail on Proof{holds warnings scenarios{name line verdict reason blocks waiver waiverLapsed thens{keyword text line verdict detail warnings}probes{probe verdict detail}gaps{probe missed advice}}}')


class JourneyGenerateReplyTest(TypedDict):
    id: ReadOnly[str]


class JourneyGenerateReply(TypedDict):
    test: ReadOnly[JourneyGenerateReplyTest | None]
    job: ReadOnly[JobRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class JourneyGenerateVariables(TypedDict):
    id: str
    model: NotRequired[str | None]
    target: NotRequired[str | None]
    testOnly: NotRequired[bool]


class _JourneyGenerate(str):
    def __call__(self, **variables: Unpack[JourneyGenerateVariables]) -> Call[JourneyGenerateReply]:
        return Call(self, variables)


JOURNEY_GENERATE = _JourneyGenerate('mutation JourneyGenerate($id:ID!$model:String$target:String$testOnly:Boolean!=false){journeyGenerate(id:$id model:$model target:$target testOnly:$testOnly){test{id}job{...JobRow}errors{...PayloadError}}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PayloadError on UserError{code field message path line column}')


class JourneyWaiveReply(TypedDict):
    test: ReadOnly[GeneratedTestDetail | None]
    errors: ReadOnly[Sequence[PayloadError]]


class JourneyWaiveVariables(TypedDict):
    id: str
    scenario: str
    reason: str


class _JourneyWaive(str):
    def __call__(self, **variables: Unpack[JourneyWaiveVariables]) -> Call[JourneyWaiveReply]:
        return Call(self, variables)


JOURNEY_WAIVE = _JourneyWaive('mutation JourneyWaive($id:ID!$scenario:String!$reason:String!){journeyWaive(id:$id scenario:$scenario reason:$reason){test{...GeneratedTestDetail}errors{...PayloadError}}} fragment GeneratedTestDetail on JourneyTest{id journeyVersion status label blockedBy outdated gatesPassed model suite path files texts changedFiles acceptedAt job{id}execution{id}proof{...ProofDetail}rehearsal{refusal}review{criterion met comment}stepsLeft{scenario step reason blocks}} fragment PayloadError on UserError{code field message path line column} fragment ProofDetail on Proof{holds warnings scenarios{name line verdict reason blocks waiver waiverLapsed thens{keyword text line verdict detail warnings}probes{probe verdict detail}gaps{probe missed advice}}}')
