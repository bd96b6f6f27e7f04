from pydantic import TypeAdapter, ValidationError
from strawberry import ID
from strawberry.scalars import JSON

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Payload, described, field, mutation, object_type
from wayline.service.api.types.access import Project, Token, Viewer
from wayline.service.core.errors import BadInput
from wayline.service.db.tables.access import Role
from wayline.service.domains.access import projects, tokens

_LABELS = TypeAdapter[dict[str, str] | None](dict[str, str] | None)


@object_type
class TokenPayload(Payload):
    """A token after a mutation."""

    token: Token | None = described("The token that was issued or revoked.", default=None)
    secret: str | None = described("A new token's secret. It cannot be shown again.", default=None)


@object_type
class ProjectPayload(Payload):
    """A new project."""

    project: Project | None = described("The project that was made.", default=None)
    secret: str | None = described(
        "An admin token for the new project, unless the caller's token opens every project.", default=None
    )


@object_type
class Query:
    @field
    def viewer(self, info: Info) -> Viewer:
        """The caller, and the project in which it works."""
        return Viewer(row=info.context.actor)

    @field
    async def projects(self, info: Info, first: int = FIRST, after: str | None = None) -> Connection[Project]:
        """The projects that the caller's token opens."""
        return await connect(info, Project, projects.listing(info.context.actor), first, after)

    @field
    async def tokens(self, info: Info, first: int = FIRST, after: str | None = None) -> Connection[Token]:
        """The project's tokens. For admins."""
        return await connect(info, Token, tokens.listing(info.context.actor), first, after)


@object_type
class Mutation:
    @mutation
    async def project_create(self, info: Info, name: str) -> ProjectPayload:
        """Makes an empty project."""
        async with info.context.transaction() as db:
            project, secret = await projects.create(db, info.context.actor, name)
        return ProjectPayload(project=Project(row=project), secret=secret)

    @mutation
    async def token_create(self, info: Info, handle: str, role: Role, explore: JSON | None = None) -> TokenPayload:
        """Issues a token for this project. `explore` grants running things on runners with these labels."""
        try:
            labels = _LABELS.validate_python(explore)
        except ValidationError:
            raise BadInput('explore takes labels, such as {"zone": "dmz"}, or {} for all', field="explore") from None
        async with info.context.transaction() as db:
            issued = await tokens.create(db, info.context.actor, handle, role, labels)
        return TokenPayload(token=Token(row=issued.token), secret=issued.secret)

    @mutation
    async def token_revoke(self, info: Info, id: ID) -> TokenPayload:
        """Revokes a token, given its id or handle, and ends its subscriptions."""
        async with info.context.transaction() as db:
            return TokenPayload(token=Token(row=await tokens.revoke(db, info.context.actor, id)))
