"""From a token and a project's name to an actor."""

import hashlib

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import NotFound, Unauthenticated
from wayline.service.core.text import storable
from wayline.service.db.database import Database
from wayline.service.db.lookup import among
from wayline.service.db.tables.access import Project, Role, Token
from wayline.service.domains.access.actor import Actor
from wayline.service.host.settings import DEFAULT_PROJECT


class NoSuchProject(NotFound):
    code = "NO_SUCH_PROJECT"


def token_hash(secret: str) -> str:
    return hashlib.sha256(storable(secret).encode()).hexdigest()


async def authenticate(database: Database, secret: str | None, project: str | None) -> Actor:
    """The actor that a token stands for.

    With no project named, a token opens its own, and a token for every project opens the default one.
    """
    if not secret:
        raise Unauthenticated("no token was given; send the header Authorization: Bearer TOKEN")
    if not (found := await database.batched(_tokens, project or DEFAULT_PROJECT, token_hash(secret))):
        raise Unauthenticated("the service does not know this token, or it was revoked; check WAYLINE_TOKEN")
    token, opened = found
    if not opened or (project and opened.name != project):
        hint = f"this token is for {opened.name!r}" if opened else "`wayline project create` makes one"
        raise NoSuchProject(f"there is no project {project!r}; {hint}")
    return actor_of(token, opened)


async def _tokens(database: Database, project: str, hashes: list[str]) -> list[tuple[Token, Project | None] | None]:
    opens = sa.func.coalesce(Token.project_id == Project.id, Project.name == project)
    query = sa.select(Token, Project).outerjoin(Project, opens)
    async with database.read() as db:
        rows = await db.execute(query.where(among(Token.hash, hashes), Token.revoked_at.is_(None)))
    found = {token.hash: (token, opened) for token, opened in rows}
    return [found.get(hash) for hash in hashes]


def actor_of(token: Token, project: Project) -> Actor:
    explore = {} if token.role == Role.ADMIN else token.explore
    return Actor(project.id, token.handle, token.role, token.id, explore, token.project_id is None)


async def check_not_revoked(db: AsyncSession, actor: Actor) -> None:
    if await db.scalar(sa.select(Token.revoked_at).filter_by(id=actor.token_id)):
        raise Unauthenticated("this token was revoked")
