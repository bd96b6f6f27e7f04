"""Generated from findings.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.schema_types import FindingInput
from wayline.service.client.operations.schema_types import Severity


class CheckSummary(TypedDict):
    inputsDigest: ReadOnly[str]
    definitionCount: ReadOnly[int]
    stepsChecked: ReadOnly[bool]
    errorCount: ReadOnly[int]
    warningCount: ReadOnly[int]
    infoCount: ReadOnly[int]
    checkedAt: ReadOnly[str]


class FindingRow(TypedDict):
    code: ReadOnly[str]
    severity: ReadOnly[Severity]
    path: ReadOnly[str]
    line: ReadOnly[int]
    message: ReadOnly[str]
    featureId: ReadOnly[str | None]
    scenarioId: ReadOnly[str | None]
    outdated: ReadOnly[bool]


class _LastCheck(str):
    def __call__(self) -> Call[CheckSummary | None]:
        return Call(self, {})


LAST_CHECK = _LastCheck('query LastCheck{lastCheck{...CheckSummary}} fragment CheckSummary on Check{inputsDigest definitionCount stepsChecked errorCount warningCount infoCount checkedAt}')


class CheckRecordReply(TypedDict):
    check: ReadOnly[CheckSummary | None]
    errors: ReadOnly[Sequence[PayloadError]]


class CheckRecordVariables(TypedDict):
    findings: Sequence[FindingInput]
    inputsDigest: str
    definitionCount: int
    stepsChecked: bool


class _CheckRecord(str):
    def __call__(self, **variables: Unpack[CheckRecordVariables]) -> Call[CheckRecordReply]:
        return Call(self, variables)


CHECK_RECORD = _CheckRecord('mutation CheckRecord($findings:[FindingInput!]!$inputsDigest:String!$definitionCount:Int!$stepsChecked:Boolean!){checkRecord(findings:$findings inputsDigest:$inputsDigest definitionCount:$definitionCount stepsChecked:$stepsChecked){check{...CheckSummary}errors{...PayloadError}}} fragment CheckSummary on Check{inputsDigest definitionCount stepsChecked errorCount warningCount infoCount checkedAt} fragment PayloadError on UserError{code field message path line column}')


class FindingsReply(TypedDict):
    nodes: ReadOnly[Sequence[FindingRow]]
    totalCount: ReadOnly[int]
    pageInfo: ReadOnly[PageCursor]


class FindingsVariables(TypedDict):
    featureId: NotRequired[str | None]
    scenarioId: NotRequired[str | None]
    severity: NotRequired[Severity | None]
    after: NotRequired[str | None]


class _Findings(str):
    def __call__(self, **variables: Unpack[FindingsVariables]) -> Call[FindingsReply]:
        return Call(self, variables)


FINDINGS = _Findings('query Findings($featureId:ID$scenarioId:ID$severity:Severity$after:String){findings(featureId:$featureId scenarioId:$scenarioId severity:$severity first:200 after:$after){nodes{...FindingRow}totalCount pageInfo{...PageCursor}}} fragment FindingRow on Finding{code severity path line message featureId scenarioId outdated} fragment PageCursor on PageInfo{hasNextPage endCursor}')
