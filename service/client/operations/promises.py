"""Generated from promises.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.results import ResultRow
from wayline.service.client.operations.schema_types import JourneyStatus
from wayline.service.client.operations.schema_types import MonitorStatus
from wayline.service.client.operations.schema_types import PromiseStatus
from wayline.service.client.operations.verdicts import VerdictLine
from wayline.service.client.operations.verdicts import VerdictRow


class WipAge(TypedDict):
    owner: ReadOnly[str | None]
    since: ReadOnly[str | None]
    ageInDays: ReadOnly[int | None]


class PromiseRowJourneys(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    status: ReadOnly[JourneyStatus]


class PromiseRowMonitors(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    status: ReadOnly[MonitorStatus]


class PromiseRow(TypedDict):
    id: ReadOnly[str]
    status: ReadOnly[PromiseStatus]
    oldestWip: ReadOnly[WipAge | None]
    journeys: ReadOnly[Sequence[PromiseRowJourneys]]
    monitors: ReadOnly[Sequence[PromiseRowMonitors]]


class PromiseStanding(TypedDict):
    gates: ReadOnly[bool]
    wip: ReadOnly[WipAge | None]


class PromisesReplyNodesScenariosScenario(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    lastVerdict: ReadOnly[VerdictLine | None]


class PromisesReplyNodesScenarios(TypedDict):
    scenario: ReadOnly[PromisesReplyNodesScenariosScenario]


class PromisesReplyNodes(TypedDict):
    id: ReadOnly[str]
    status: ReadOnly[PromiseStatus]
    oldestWip: ReadOnly[WipAge | None]
    journeys: ReadOnly[Sequence[PromiseRowJourneys]]
    monitors: ReadOnly[Sequence[PromiseRowMonitors]]
    scenarios: ReadOnly[Sequence[PromisesReplyNodesScenarios]]


class PromisesReply(TypedDict):
    nodes: ReadOnly[Sequence[PromisesReplyNodes]]
    totalCount: ReadOnly[int]
    pageInfo: ReadOnly[PageCursor]


class PromisesVariables(TypedDict):
    search: NotRequired[str]
    after: NotRequired[str | None]


class _Promises(str):
    def __call__(self, **variables: Unpack[PromisesVariables]) -> Call[PromisesReply]:
        return Call(self, variables)


PROMISES = _Promises('query Promises($search:String!=""$after:String){promises(search:$search first:200 after:$after){nodes{...PromiseRow scenarios{scenario{id name lastVerdict{...VerdictLine}}}}totalCount pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment PromiseRow on Promise{id status oldestWip{...WipAge}journeys{id name status}monitors{id name status}} fragment VerdictLine on LastVerdict{verdict waiver outdated} fragment WipAge on Wip{owner since ageInDays}')


class PromiseReplyScenariosScenario(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    path: ReadOnly[str]
    line: ReadOnly[int]
    implemented: ReadOnly[bool]
    lastVerdict: ReadOnly[VerdictRow | None]


class PromiseReplyScenarios(TypedDict):
    scenario: ReadOnly[PromiseReplyScenariosScenario]
    gates: ReadOnly[bool]
    wip: ReadOnly[WipAge | None]
    lastResults: ReadOnly[Sequence[ResultRow]]


class PromiseReply(TypedDict):
    id: ReadOnly[str]
    status: ReadOnly[PromiseStatus]
    oldestWip: ReadOnly[WipAge | None]
    journeys: ReadOnly[Sequence[PromiseRowJourneys]]
    monitors: ReadOnly[Sequence[PromiseRowMonitors]]
    scenarios: ReadOnly[Sequence[PromiseReplyScenarios]]


class PromiseVariables(TypedDict):
    id: str


class _Promise(str):
    def __call__(self, **variables: Unpack[PromiseVariables]) -> Call[PromiseReply]:
        return Call(self, variables)


PROMISE = _Promise('query Promise($id:ID!){promise(id:$id){...PromiseRow scenarios{scenario{id name path line implemented lastVerdict{...VerdictRow}}...PromiseStanding lastResults{...ResultRow}}}} fragment PromiseRow on Promise{id status oldestWip{...WipAge}journeys{id name status}monitors{id name status}} fragment PromiseStanding on PromisedScenario{gates wip{...WipAge}} fragment ResultOrigin on ResultImport{id os commitSha cliVersion runUrl ranAt} fragment ResultRow on LastResult{os passName status attempts durationMs error rowsRun rowsPassed rowsMissing outdated flaky flakyCommit failingSince failingSinceCommit usualDurationMs recentDurationMs rows{example status}source{...ResultOrigin}} fragment VerdictLine on LastVerdict{verdict waiver outdated} fragment VerdictRow on LastVerdict{...VerdictLine reason recordedAt} fragment WipAge on Wip{owner since ageInDays}')
