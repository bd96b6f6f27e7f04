"""Generated from executions.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.jobs import JobRow
from wayline.service.client.operations.schema_types import EvidenceKind
from wayline.service.client.operations.schema_types import ExecutionStatus
from wayline.service.client.operations.schema_types import Result
from wayline.service.client.operations.schema_types import StepStatus


class ExecutionRowJourney(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class ExecutionRow(TypedDict):
    id: ReadOnly[str]
    status: ReadOnly[ExecutionStatus]
    result: ReadOnly[Result | None]
    error: ReadOnly[str | None]
    durationMs: ReadOnly[int | None]
    createdAt: ReadOnly[str]
    baseUrl: ReadOnly[str]
    suite: ReadOnly[str | None]
    journeyVersion: ReadOnly[int]
    journey: ReadOnly[ExecutionRowJourney]


class ExecutionWithStepsJob(TypedDict):
    id: ReadOnly[str]


class ExecutionWithStepsEvidence(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[EvidenceKind]
    name: ReadOnly[str]
    url: ReadOnly[str]


class ExecutionWithStepsStepsEvidence(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[EvidenceKind]
    name: ReadOnly[str]
    url: ReadOnly[str]


class ExecutionWithStepsSteps(TypedDict):
    position: ReadOnly[int]
    scenarioPosition: ReadOnly[int]
    scenarioId: ReadOnly[str | None]
    scenarioName: ReadOnly[str]
    keyword: ReadOnly[str]
    text: ReadOnly[str]
    path: ReadOnly[str]
    line: ReadOnly[int | None]
    status: ReadOnly[StepStatus]
    durationMs: ReadOnly[int | None]
    error: ReadOnly[str | None]
    output: ReadOnly[str]
    snippet: ReadOnly[str | None]
    evidence: ReadOnly[Sequence[ExecutionWithStepsStepsEvidence]]


class ExecutionWithSteps(TypedDict):
    id: ReadOnly[str]
    status: ReadOnly[ExecutionStatus]
    result: ReadOnly[Result | None]
    error: ReadOnly[str | None]
    durationMs: ReadOnly[int | None]
    createdAt: ReadOnly[str]
    baseUrl: ReadOnly[str]
    suite: ReadOnly[str | None]
    journeyVersion: ReadOnly[int]
    journey: ReadOnly[ExecutionRowJourney]
    job: ReadOnly[ExecutionWithStepsJob]
    evidence: ReadOnly[Sequence[ExecutionWithStepsEvidence]]
    steps: ReadOnly[Sequence[ExecutionWithStepsSteps]]


class ExecutionVariables(TypedDict):
    id: str


class _Execution(str):
    def __call__(self, **variables: Unpack[ExecutionVariables]) -> Call[ExecutionWithSteps]:
        return Call(self, variables)


EXECUTION = _Execution('query Execution($id:ID!){execution(id:$id){...ExecutionWithSteps}} fragment ExecutionRow on Execution{id status result error durationMs createdAt baseUrl suite journeyVersion journey{id name}} fragment ExecutionWithSteps on Execution{...ExecutionRow job{id}evidence{id kind name url}steps{position scenarioPosition scenarioId scenarioName keyword text path line status durationMs error output snippet evidence{id kind name url}}}')


class ExecutionsReply(TypedDict):
    nodes: ReadOnly[Sequence[ExecutionRow]]
    pageInfo: ReadOnly[PageCursor]


class ExecutionsVariables(TypedDict):
    journeyId: NotRequired[str | None]
    after: NotRequired[str | None]


class _Executions(str):
    def __call__(self, **variables: Unpack[ExecutionsVariables]) -> Call[ExecutionsReply]:
        return Call(self, variables)


EXECUTIONS = _Executions('query Executions($journeyId:ID$after:String){executions(journeyId:$journeyId first:200 after:$after){nodes{...ExecutionRow}pageInfo{...PageCursor}}} fragment ExecutionRow on Execution{id status result error durationMs createdAt baseUrl suite journeyVersion journey{id name}} fragment PageCursor on PageInfo{hasNextPage endCursor}')


class JourneyRunReply(TypedDict):
    execution: ReadOnly[ExecutionRow | None]
    job: ReadOnly[JobRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class JourneyRunVariables(TypedDict):
    id: str
    target: NotRequired[str | None]


class _JourneyRun(str):
    def __call__(self, **variables: Unpack[JourneyRunVariables]) -> Call[JourneyRunReply]:
        return Call(self, variables)


JOURNEY_RUN = _JourneyRun('mutation JourneyRun($id:ID!$target:String){journeyRun(id:$id target:$target){execution{...ExecutionRow}job{...JobRow}errors{...PayloadError}}} fragment ExecutionRow on Execution{id status result error durationMs createdAt baseUrl suite journeyVersion journey{id name}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PayloadError on UserError{code field message path line column}')
