"""Generated from verdicts.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.schema_types import ScenarioVerdict
from wayline.service.client.operations.schema_types import VerdictInput


class VerdictLine(TypedDict):
    verdict: ReadOnly[ScenarioVerdict]
    waiver: ReadOnly[str | None]
    outdated: ReadOnly[bool]


class VerdictRow(TypedDict):
    verdict: ReadOnly[ScenarioVerdict]
    waiver: ReadOnly[str | None]
    outdated: ReadOnly[bool]
    reason: ReadOnly[str]
    recordedAt: ReadOnly[str]


class VerdictsRecordReply(TypedDict):
    matchedCount: ReadOnly[int]
    errors: ReadOnly[Sequence[PayloadError]]


class VerdictsRecordVariables(TypedDict):
    verdicts: Sequence[VerdictInput]


class _VerdictsRecord(str):
    def __call__(self, **variables: Unpack[VerdictsRecordVariables]) -> Call[VerdictsRecordReply]:
        return Call(self, variables)


VERDICTS_RECORD = _VerdictsRecord('mutation VerdictsRecord($verdicts:[VerdictInput!]!){verdictsRecord(verdicts:$verdicts){matchedCount errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column}')
