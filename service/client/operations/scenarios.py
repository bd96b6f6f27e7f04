"""Generated from scenarios.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.schema_types import FeatureStatus
from wayline.service.client.operations.schema_types import JourneyStatus
from wayline.service.client.operations.verdicts import VerdictRow


class ScenarioRow(TypedDict):
    id: ReadOnly[str]
    path: ReadOnly[str]
    line: ReadOnly[int]
    name: ReadOnly[str]
    tags: ReadOnly[Sequence[str]]
    implemented: ReadOnly[bool]
    lastVerdict: ReadOnly[VerdictRow | None]


class FeatureRow(TypedDict):
    id: ReadOnly[str]
    path: ReadOnly[str]
    name: ReadOnly[str]
    language: ReadOnly[str]
    personas: ReadOnly[Sequence[str]]
    status: ReadOnly[FeatureStatus]
    version: ReadOnly[int]
    frozenAt: ReadOnly[str | None]


class ScenariosReply(TypedDict):
    nodes: ReadOnly[Sequence[ScenarioRow]]
    pageInfo: ReadOnly[PageCursor]


class ScenariosVariables(TypedDict):
    search: NotRequired[str]
    tag: NotRequired[str | None]
    persona: NotRequired[str | None]
    implemented: NotRequired[bool | None]
    covered: NotRequired[bool | None]
    after: NotRequired[str | None]


class _Scenarios(str):
    def __call__(self, **variables: Unpack[ScenariosVariables]) -> Call[ScenariosReply]:
        return Call(self, variables)


SCENARIOS = _Scenarios('query Scenarios($search:String!=""$tag:String$persona:String$implemented:Boolean$covered:Boolean$after:String){scenarios(search:$search tag:$tag persona:$persona implemented:$implemented covered:$covered first:200 after:$after){nodes{...ScenarioRow}pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment ScenarioRow on Scenario{id path line name tags implemented lastVerdict{...VerdictRow}} fragment VerdictLine on LastVerdict{verdict waiver outdated} fragment VerdictRow on LastVerdict{...VerdictLine reason recordedAt}')


class ScenarioReplyFeature(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    personas: ReadOnly[Sequence[str]]


class ScenarioReplyJourneys(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    status: ReadOnly[JourneyStatus]


class ScenarioReply(TypedDict):
    id: ReadOnly[str]
    path: ReadOnly[str]
    line: ReadOnly[int]
    name: ReadOnly[str]
    tags: ReadOnly[Sequence[str]]
    implemented: ReadOnly[bool]
    lastVerdict: ReadOnly[VerdictRow | None]
    rule: ReadOnly[str | None]
    text: ReadOnly[str]
    background: ReadOnly[str]
    deletedAt: ReadOnly[str | None]
    feature: ReadOnly[ScenarioReplyFeature]
    journeys: ReadOnly[Sequence[ScenarioReplyJourneys]]


class ScenarioVariables(TypedDict):
    id: str


class _Scenario(str):
    def __call__(self, **variables: Unpack[ScenarioVariables]) -> Call[ScenarioReply]:
        return Call(self, variables)


SCENARIO = _Scenario('query Scenario($id:ID!){scenario(id:$id){...ScenarioRow rule text background deletedAt feature{id name personas}journeys{id name status}}} fragment ScenarioRow on Scenario{id path line name tags implemented lastVerdict{...VerdictRow}} fragment VerdictLine on LastVerdict{verdict waiver outdated} fragment VerdictRow on LastVerdict{...VerdictLine reason recordedAt}')


class ScenarioMarkReplyScenario(TypedDict):
    id: ReadOnly[str]
    path: ReadOnly[str]
    line: ReadOnly[int]
    name: ReadOnly[str]
    tags: ReadOnly[Sequence[str]]
    implemented: ReadOnly[bool]
    lastVerdict: ReadOnly[VerdictRow | None]
    implementedMark: ReadOnly[bool | None]


class ScenarioMarkReply(TypedDict):
    scenario: ReadOnly[ScenarioMarkReplyScenario | None]
    errors: ReadOnly[Sequence[PayloadError]]


class ScenarioMarkVariables(TypedDict):
    id: str
    implemented: NotRequired[bool | None]


class _ScenarioMark(str):
    def __call__(self, **variables: Unpack[ScenarioMarkVariables]) -> Call[ScenarioMarkReply]:
        return Call(self, variables)


SCENARIO_MARK = _ScenarioMark('mutation ScenarioMark($id:ID!$implemented:Boolean){scenarioMark(id:$id implemented:$implemented){scenario{...ScenarioRow implementedMark}errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column} fragment ScenarioRow on Scenario{id path line name tags implemented lastVerdict{...VerdictRow}} fragment VerdictLine on LastVerdict{verdict waiver outdated} fragment VerdictRow on LastVerdict{...VerdictLine reason recordedAt}')


class FeaturesReply(TypedDict):
    nodes: ReadOnly[Sequence[FeatureRow]]
    pageInfo: ReadOnly[PageCursor]


class FeaturesVariables(TypedDict):
    after: NotRequired[str | None]


class _Features(str):
    def __call__(self, **variables: Unpack[FeaturesVariables]) -> Call[FeaturesReply]:
        return Call(self, variables)


FEATURES = _Features('query Features($after:String){features(first:200 after:$after){nodes{...FeatureRow}pageInfo{...PageCursor}}} fragment FeatureRow on Feature{id path name language personas status version frozenAt} fragment PageCursor on PageInfo{hasNextPage endCursor}')


class FeatureReply(TypedDict):
    id: ReadOnly[str]
    path: ReadOnly[str]
    name: ReadOnly[str]
    language: ReadOnly[str]
    personas: ReadOnly[Sequence[str]]
    status: ReadOnly[FeatureStatus]
    version: ReadOnly[int]
    frozenAt: ReadOnly[str | None]
    text: ReadOnly[str]
    asIsText: ReadOnly[str]


class FeatureVariables(TypedDict):
    id: str


class _Feature(str):
    def __call__(self, **variables: Unpack[FeatureVariables]) -> Call[FeatureReply]:
        return Call(self, variables)


FEATURE = _Feature('query Feature($id:ID!){feature(id:$id){...FeatureRow text asIsText}} fragment FeatureRow on Feature{id path name language personas status version frozenAt}')


class FeatureSetStatusReply(TypedDict):
    feature: ReadOnly[FeatureRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class FeatureSetStatusVariables(TypedDict):
    id: str
    status: FeatureStatus


class _FeatureSetStatus(str):
    def __call__(self, **variables: Unpack[FeatureSetStatusVariables]) -> Call[FeatureSetStatusReply]:
        return Call(self, variables)


FEATURE_SET_STATUS = _FeatureSetStatus('mutation FeatureSetStatus($id:ID!$status:FeatureStatus!){featureSetStatus(id:$id status:$status){feature{...FeatureRow}errors{...PayloadError}}} fragment FeatureRow on Feature{id path name language personas status version frozenAt} fragment PayloadError on UserError{code field message path line column}')


class FeatureFreezeReply(TypedDict):
    feature: ReadOnly[FeatureRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class FeatureFreezeVariables(TypedDict):
    id: str


class _FeatureFreeze(str):
    def __call__(self, **variables: Unpack[FeatureFreezeVariables]) -> Call[FeatureFreezeReply]:
        return Call(self, variables)


FEATURE_FREEZE = _FeatureFreeze('mutation FeatureFreeze($id:ID!){featureFreeze(id:$id){feature{...FeatureRow}errors{...PayloadError}}} fragment FeatureRow on Feature{id path name language personas status version frozenAt} fragment PayloadError on UserError{code field message path line column}')


class PersonasReply(TypedDict):
    name: ReadOnly[str]
    featureCount: ReadOnly[int]


class _Personas(str):
    def __call__(self) -> Call[Sequence[PersonasReply]]:
        return Call(self, {})


PERSONAS = _Personas('query Personas{personas{name featureCount}}')
