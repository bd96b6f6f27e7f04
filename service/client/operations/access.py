"""Generated from access.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
from wayline.service.client.operations.common import PageCursor
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.schema_types import Role


class TokenRow(TypedDict):
    id: ReadOnly[str]
    handle: ReadOnly[str]
    role: ReadOnly[Role]
    explore: ReadOnly[Mapping[str, str] | None]
    createdAt: ReadOnly[str]
    revokedAt: ReadOnly[str | None]


class ViewerReplyProject(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class ViewerReply(TypedDict):
    handle: ReadOnly[str]
    role: ReadOnly[Role]
    opensEveryProject: ReadOnly[bool]
    project: ReadOnly[ViewerReplyProject]


class _Viewer(str):
    def __call__(self) -> Call[ViewerReply]:
        return Call(self, {})


VIEWER = _Viewer('query Viewer{viewer{handle role opensEveryProject project{id name}}}')


class ProjectsReplyNodes(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    createdAt: ReadOnly[str]


class ProjectsReply(TypedDict):
    nodes: ReadOnly[Sequence[ProjectsReplyNodes]]
    pageInfo: ReadOnly[PageCursor]


class ProjectsVariables(TypedDict):
    after: NotRequired[str | None]


class _Projects(str):
    def __call__(self, **variables: Unpack[ProjectsVariables]) -> Call[ProjectsReply]:
        return Call(self, variables)


PROJECTS = _Projects('query Projects($after:String){projects(first:200 after:$after){nodes{id name createdAt}pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor}')


class ProjectCreateReplyProject(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]


class ProjectCreateReply(TypedDict):
    project: ReadOnly[ProjectCreateReplyProject | None]
    secret: ReadOnly[str | None]
    errors: ReadOnly[Sequence[PayloadError]]


class ProjectCreateVariables(TypedDict):
    name: str


class _ProjectCreate(str):
    def __call__(self, **variables: Unpack[ProjectCreateVariables]) -> Call[ProjectCreateReply]:
        return Call(self, variables)


PROJECT_CREATE = _ProjectCreate('mutation ProjectCreate($name:String!){projectCreate(name:$name){project{id name}secret errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column}')


class TokensReply(TypedDict):
    nodes: ReadOnly[Sequence[TokenRow]]
    pageInfo: ReadOnly[PageCursor]


class TokensVariables(TypedDict):
    after: NotRequired[str | None]


class _Tokens(str):
    def __call__(self, **variables: Unpack[TokensVariables]) -> Call[TokensReply]:
        return Call(self, variables)


TOKENS = _Tokens('query Tokens($after:String){tokens(first:200 after:$after){nodes{...TokenRow}pageInfo{...PageCursor}}} fragment PageCursor on PageInfo{hasNextPage endCursor} fragment TokenRow on Token{id handle role explore createdAt revokedAt}')


class TokenCreateReply(TypedDict):
    token: ReadOnly[TokenRow | None]
    secret: ReadOnly[str | None]
    errors: ReadOnly[Sequence[PayloadError]]


class TokenCreateVariables(TypedDict):
    handle: str
    role: Role
    explore: NotRequired[object | None]


class _TokenCreate(str):
    def __call__(self, **variables: Unpack[TokenCreateVariables]) -> Call[TokenCreateReply]:
        return Call(self, variables)


TOKEN_CREATE = _TokenCreate('mutation TokenCreate($handle:String!$role:Role!$explore:JSON){tokenCreate(handle:$handle role:$role explore:$explore){token{...TokenRow}secret errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column} fragment TokenRow on Token{id handle role explore createdAt revokedAt}')


class TokenRevokeReply(TypedDict):
    token: ReadOnly[TokenRow | None]
    errors: ReadOnly[Sequence[PayloadError]]


class TokenRevokeVariables(TypedDict):
    id: str


class _TokenRevoke(str):
    def __call__(self, **variables: Unpack[TokenRevokeVariables]) -> Call[TokenRevokeReply]:
        return Call(self, variables)


TOKEN_REVOKE = _TokenRevoke('mutation TokenRevoke($id:ID!){tokenRevoke(id:$id){token{...TokenRow}errors{...PayloadError}}} fragment PayloadError on UserError{code field message path line column} fragment TokenRow on Token{id handle role explore createdAt revokedAt}')
