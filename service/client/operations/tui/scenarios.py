"""Generated from scenarios.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.proposals import ProposalDetailAssertionChanges
from wayline.service.client.operations.proposals import ProposalDetailWaitingJourneys
from wayline.service.client.operations.proposals import ProposalDetailWouldGoStale
from wayline.service.client.operations.schema_types import FeatureStatus
from wayline.service.client.operations.schema_types import JourneyStatus
from wayline.service.client.operations.schema_types import ProposalAction
from wayline.service.client.operations.schema_types import ProposalStatus
from wayline.service.client.operations.schema_types import ProposalSubject
from wayline.service.client.operations.schema_types import ResultTrend
from wayline.service.client.operations.verdicts import VerdictRow


class ScenarioLine(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    implemented: ReadOnly[bool]
    lastVerdict: ReadOnly[VerdictRow | None]


class FeatureLine(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    path: ReadOnly[str]
    status: ReadOnly[FeatureStatus]


class ProposalLine(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    action: ReadOnly[ProposalAction]
    status: ReadOnly[ProposalStatus]
    conflict: ReadOnly[bool]


class FeatureListReplyFeaturesNodes(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    path: ReadOnly[str]
    status: ReadOnly[FeatureStatus]
    scenarios: ReadOnly[Sequence[ScenarioLine]]


class FeatureListReplyFeatures(TypedDict):
    nodes: ReadOnly[Sequence[FeatureListReplyFeaturesNodes]]
    pageInfo: ReadOnly[PageCursor]


class FeatureListReplyScenarios(TypedDict):
    totalCount: ReadOnly[int]


class FeatureListReply(TypedDict):
    features: ReadOnly[FeatureListReplyFeatures]
    scenarios: ReadOnly[FeatureListReplyScenarios]


class FeatureListVariables(TypedDict):
    first: int
    after: NotRequired[str | None]


class _FeatureList(str):
    def __call__(self, **variables: Unpack[FeatureListVariables]) -> Call[FeatureListReply]:
        return Call(self, variables)


FEATURE_LIST = _FeatureList('query FeatureList($first:Int!$after:String){features(first:$first after:$after){nodes{...FeatureLine scenarios{...ScenarioLine}}pageInfo{...PageCursor}}scenarios(first:0){totalCount}} fragment FeatureLine on Feature{id name path status} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment ScenarioLine on Scenario{id name implemented lastVerdict{...VerdictRow}} fragment VerdictLine on LastVerdict{verdict waiver outdated} fragment VerdictRow on LastVerdict{...VerdictLine reason recordedAt}')


class ScenarioListReplyNodes(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    implemented: ReadOnly[bool]
    lastVerdict: ReadOnly[VerdictRow | None]
    feature: ReadOnly[FeatureLine]


class ScenarioListReply(TypedDict):
    nodes: ReadOnly[Sequence[ScenarioListReplyNodes]]
    totalCount: ReadOnly[int]
    pageInfo: ReadOnly[PageCursor]


class ScenarioListVariables(TypedDict):
    search: str
    persona: NotRequired[str | None]
    implemented: NotRequired[bool | None]
    covered: NotRequired[bool | None]
    trend: NotRequired[ResultTrend | None]
    first: NotRequired[int]
    after: NotRequired[str | None]


class _ScenarioList(str):
    def __call__(self, **variables: Unpack[ScenarioListVariables]) -> Call[ScenarioListReply]:
        return Call(self, variables)


SCENARIO_LIST = _ScenarioList('query ScenarioList($search:String!$persona:String$implemented:Boolean$covered:Boolean$trend:ResultTrend$first:Int!=60$after:String){scenarios(search:$search persona:$persona implemented:$implemented covered:$covered trend:$trend first:$first after:$after){nodes{...ScenarioLine feature{...FeatureLine}}totalCount pageInfo{...PageCursor}}} fragment FeatureLine on Feature{id name path status} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment ScenarioLine on Scenario{id name implemented lastVerdict{...VerdictRow}} fragment VerdictLine on LastVerdict{verdict waiver outdated} fragment VerdictRow on LastVerdict{...VerdictLine reason recordedAt}')


class ScenarioPreviewReplyFeature(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    language: ReadOnly[str]


class ScenarioPreviewReplyJourneys(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    status: ReadOnly[JourneyStatus]


class ScenarioPreviewReply(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    implemented: ReadOnly[bool]
    lastVerdict: ReadOnly[VerdictRow | None]
    path: ReadOnly[str]
    line: ReadOnly[int]
    rule: ReadOnly[str | None]
    tags: ReadOnly[Sequence[str]]
    text: ReadOnly[str]
    background: ReadOnly[str]
    implementedMark: ReadOnly[bool | None]
    deletedAt: ReadOnly[str | None]
    actions: ReadOnly[Sequence[ActionState]]
    feature: ReadOnly[ScenarioPreviewReplyFeature]
    journeys: ReadOnly[Sequence[ScenarioPreviewReplyJourneys]]


class ScenarioPreviewVariables(TypedDict):
    id: str


class _ScenarioPreview(str):
    def __call__(self, **variables: Unpack[ScenarioPreviewVariables]) -> Call[ScenarioPreviewReply]:
        return Call(self, variables)


SCENARIO_PREVIEW = _ScenarioPreview('query ScenarioPreview($id:ID!){scenario(id:$id){...ScenarioLine path line rule tags text background implementedMark deletedAt actions{...ActionState}feature{id name language}journeys{id name status}}} fragment ActionState on Action{name enabled reason} fragment ScenarioLine on Scenario{id name implemented lastVerdict{...VerdictRow}} fragment VerdictLine on LastVerdict{verdict waiver outdated} fragment VerdictRow on LastVerdict{...VerdictLine reason recordedAt}')


class FeaturePreviewReply(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    path: ReadOnly[str]
    status: ReadOnly[FeatureStatus]
    language: ReadOnly[str]
    personas: ReadOnly[Sequence[str]]
    frozenAt: ReadOnly[str | None]
    text: ReadOnly[str]
    actions: ReadOnly[Sequence[ActionState]]


class FeaturePreviewVariables(TypedDict):
    id: str


class _FeaturePreview(str):
    def __call__(self, **variables: Unpack[FeaturePreviewVariables]) -> Call[FeaturePreviewReply]:
        return Call(self, variables)


FEATURE_PREVIEW = _FeaturePreview('query FeaturePreview($id:ID!){feature(id:$id){...FeatureLine language personas frozenAt text actions{...ActionState}}} fragment ActionState on Action{name enabled reason} fragment FeatureLine on Feature{id name path status}')


class ProposalListReply(TypedDict):
    nodes: ReadOnly[Sequence[ProposalLine]]
    totalCount: ReadOnly[int]
    pageInfo: ReadOnly[PageCursor]


class ProposalListVariables(TypedDict):
    search: str
    status: NotRequired[ProposalStatus | None]
    first: NotRequired[int]
    after: NotRequired[str | None]


class _ProposalList(str):
    def __call__(self, **variables: Unpack[ProposalListVariables]) -> Call[ProposalListReply]:
        return Call(self, variables)


PROPOSAL_LIST = _ProposalList('query ProposalList($search:String!$status:ProposalStatus$first:Int!=60$after:String){proposals(search:$search status:$status first:$first after:$after){nodes{...ProposalLine}totalCount pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment ProposalLine on Proposal{id name action status conflict}')


class ProposalPreviewReply(TypedDict):
    id: ReadOnly[str]
    subject: ReadOnly[ProposalSubject]
    action: ReadOnly[ProposalAction]
    status: ReadOnly[ProposalStatus]
    name: ReadOnly[str]
    path: ReadOnly[str]
    scenarioId: ReadOnly[str | None]
    author: ReadOnly[str]
    reason: ReadOnly[str]
    createdAt: ReadOnly[str]
    conflict: ReadOnly[bool]
    baseText: ReadOnly[str]
    text: ReadOnly[str]
    currentText: ReadOnly[str]
    reviewedBy: ReadOnly[str | None]
    reviewedAt: ReadOnly[str | None]
    reviewNote: ReadOnly[str]
    supersededById: ReadOnly[str | None]
    revertsId: ReadOnly[str | None]
    wouldGoStale: ReadOnly[Sequence[ProposalDetailWouldGoStale]]
    waitingJourneys: ReadOnly[Sequence[ProposalDetailWaitingJourneys]]
    warnings: ReadOnly[Sequence[str]]
    proven: ReadOnly[bool]
    definitionPaths: ReadOnly[Sequence[str]]
    assertionChanges: ReadOnly[Sequence[ProposalDetailAssertionChanges]]
    actions: ReadOnly[Sequence[ActionState]]


class ProposalPreviewVariables(TypedDict):
    id: str


class _ProposalPreview(str):
    def __call__(self, **variables: Unpack[ProposalPreviewVariables]) -> Call[ProposalPreviewReply]:
        return Call(self, variables)


PROPOSAL_PREVIEW = _ProposalPreview('query ProposalPreview($id:ID!){proposal(id:$id){...ProposalDetail actions{...ActionState}}} fragment ActionState on Action{name enabled reason} fragment ProposalDetail on Proposal{...ProposalRow baseText text currentText reviewedBy reviewedAt reviewNote supersededById revertsId wouldGoStale{id name}waitingJourneys{id name}warnings proven definitionPaths assertionChanges{kind line text newLine newText}} fragment ProposalRow on Proposal{id subject action status name path scenarioId author reason createdAt conflict}')
