"""Generated from promises.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.schema_types import PromiseStatus
from wayline.service.client.operations.verdicts import VerdictLine


class PromiseLineOldestWip(TypedDict):
    owner: ReadOnly[str | None]
    since: ReadOnly[str | None]
    ageInDays: ReadOnly[int | None]


class PromiseLineScenariosScenario(TypedDict):
    lastVerdict: ReadOnly[VerdictLine | None]


class PromiseLineScenarios(TypedDict):
    gates: ReadOnly[bool]
    scenario: ReadOnly[PromiseLineScenariosScenario]


class PromiseLine(TypedDict):
    id: ReadOnly[str]
    status: ReadOnly[PromiseStatus]
    oldestWip: ReadOnly[PromiseLineOldestWip | None]
    scenarios: ReadOnly[Sequence[PromiseLineScenarios]]


class PromiseListReply(TypedDict):
    nodes: ReadOnly[Sequence[PromiseLine]]
    totalCount: ReadOnly[int]
    pageInfo: ReadOnly[PageCursor]


class PromiseListVariables(TypedDict):
    search: str
    first: int
    after: NotRequired[str | None]


class _PromiseList(str):
    def __call__(self, **variables: Unpack[PromiseListVariables]) -> Call[PromiseListReply]:
        return Call(self, variables)


PROMISE_LIST = _PromiseList('query PromiseList($search:String!$first:Int!$after:String){promises(search:$search first:$first after:$after){nodes{...PromiseLine}totalCount pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment PromiseLine on Promise{id status oldestWip{owner since ageInDays}scenarios{gates scenario{lastVerdict{...VerdictLine}}}} fragment VerdictLine on LastVerdict{verdict waiver outdated}')
