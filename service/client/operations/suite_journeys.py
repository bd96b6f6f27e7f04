"""Generated from suite_journeys.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.jobs import JobRow


class SuiteJourneyReply(TypedDict):
    plan: ReadOnly[object]
    actions: ReadOnly[Sequence[ActionState]]


class SuiteJourneyVariables(TypedDict):
    id: str
    suite: str


class _SuiteJourney(str):
    def __call__(self, **variables: Unpack[SuiteJourneyVariables]) -> Call[SuiteJourneyReply]:
        return Call(self, variables)


SUITE_JOURNEY = _SuiteJourney('query SuiteJourney($id:ID!$suite:String!){suiteJourney(journeyId:$id suite:$suite){plan actions{...ActionState}}} fragment ActionState on Action{name enabled reason}')


class SuiteExecutionRecordReplyExecution(TypedDict):
    id: ReadOnly[str]


class SuiteExecutionRecordReplyTest(TypedDict):
    id: ReadOnly[str]


class SuiteExecutionRecordReply(TypedDict):
    execution: ReadOnly[SuiteExecutionRecordReplyExecution | None]
    test: ReadOnly[SuiteExecutionRecordReplyTest | None]
    errors: ReadOnly[Sequence[PayloadError]]


class SuiteExecutionRecordVariables(TypedDict):
    id: str
    execution: object
    asTest: NotRequired[bool]


class _SuiteExecutionRecord(str):
    def __call__(self, **variables: Unpack[SuiteExecutionRecordVariables]) -> Call[SuiteExecutionRecordReply]:
        return Call(self, variables)


SUITE_EXECUTION_RECORD = _SuiteExecutionRecord('mutation SuiteExecutionRecord($id:ID!$execution:JSON!$asTest:Boolean!=false){suiteExecutionRecord(journeyId:$id execution:$execution asTest:$asTest){execution{id}test{id}errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column}')


class SuitePromoteReply(TypedDict):
    job: ReadOnly[JobRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class SuitePromoteVariables(TypedDict):
    id: str
    rehearsal: object


class _SuitePromote(str):
    def __call__(self, **variables: Unpack[SuitePromoteVariables]) -> Call[SuitePromoteReply]:
        return Call(self, variables)


SUITE_PROMOTE = _SuitePromote('mutation SuitePromote($id:ID!$rehearsal:JSON!){suitePromote(journeyId:$id rehearsal:$rehearsal){job{...JobRow}errors{...PayloadError}}} fragment JobRow on Job{id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt} fragment PayloadError on UserError{code field message path line column}')
