"""Generated from executions.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.schema_types import EvidenceKind
from wayline.service.client.operations.schema_types import ExecutionStatus
from wayline.service.client.operations.schema_types import Result
from wayline.service.client.operations.schema_types import StepStatus


class ExecutionLineJourney(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class ExecutionLine(TypedDict):
    id: ReadOnly[str]
    status: ReadOnly[ExecutionStatus]
    result: ReadOnly[Result | None]
    durationMs: ReadOnly[int | None]
    createdAt: ReadOnly[str]
    journey: ReadOnly[ExecutionLineJourney]


class EvidenceLink(TypedDict):
    id: ReadOnly[str]
    kind: ReadOnly[EvidenceKind]
    name: ReadOnly[str]
    url: ReadOnly[str]


class ExecutionListReply(TypedDict):
    nodes: ReadOnly[Sequence[ExecutionLine]]
    totalCount: ReadOnly[int]
    pageInfo: ReadOnly[PageCursor]


class ExecutionListVariables(TypedDict):
    search: str
    result: NotRequired[Result | None]
    journeyId: NotRequired[str | None]
    first: NotRequired[int]
    after: NotRequired[str | None]


class _ExecutionList(str):
    def __call__(self, **variables: Unpack[ExecutionListVariables]) -> Call[ExecutionListReply]:
        return Call(self, variables)


EXECUTION_LIST = _ExecutionList('query ExecutionList($search:String!$result:Result$journeyId:ID$first:Int!=60$after:String){executions(search:$search result:$result journeyId:$journeyId first:$first after:$after){nodes{...ExecutionLine}totalCount pageInfo{...PageCursor}}} fragment ExecutionLine on Execution{id status result durationMs createdAt journey{id name}} fragment PageCursor on PageInfo{hasNextPage endCursor}')


class ExecutionPreviewReplyJob(TypedDict):
    id: ReadOnly[str]
    finishedAt: ReadOnly[str | None]
    logLength: ReadOnly[int]


class ExecutionPreviewReplySteps(TypedDict):
    id: ReadOnly[str]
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
    evidence: ReadOnly[Sequence[EvidenceLink]]


class ExecutionPreviewReply(TypedDict):
    id: ReadOnly[str]
    status: ReadOnly[ExecutionStatus]
    result: ReadOnly[Result | None]
    durationMs: ReadOnly[int | None]
    createdAt: ReadOnly[str]
    journey: ReadOnly[ExecutionLineJourney]
    error: ReadOnly[str | None]
    baseUrl: ReadOnly[str]
    journeyVersion: ReadOnly[int]
    actions: ReadOnly[Sequence[ActionState]]
    evidence: ReadOnly[Sequence[EvidenceLink]]
    job: ReadOnly[ExecutionPreviewReplyJob]
    steps: ReadOnly[Sequence[ExecutionPreviewReplySteps]]


class ExecutionPreviewVariables(TypedDict):
    id: str


class _ExecutionPreview(str):
    def __call__(self, **variables: Unpack[ExecutionPreviewVariables]) -> Call[ExecutionPreviewReply]:
        return Call(self, variables)


EXECUTION_PREVIEW = _ExecutionPreview('query ExecutionPreview($id:ID!){execution(id:$id){...ExecutionLine error baseUrl journeyVersion actions{...ActionState}evidence{...EvidenceLink}job{id finishedAt logLength}steps{id position scenarioPosition scenarioId scenarioName keyword text path line status durationMs error output snippet evidence{...EvidenceLink}}}} fragment ActionState on Action{name enabled reason} fragment EvidenceLink on Evidence{id kind name url} fragment ExecutionLine on Execution{id status result durationMs createdAt journey{id name}}')
