"""From a token and a project's name to an actor."""

import hashlib

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import NotFound, Unauthenticated
from wayline.service.core.settings import DEFAULT_PROJECT
from wayline.service.core.text import storable
from wayline.service.db.tables.access import Project, Role, Token
from wayline.service.domains.access.actor import Actor


class NoSuchProject(NotFound):
    code = "NO_SUCH_PROJECT"


def token_hash(secret: str) -> str:
    return hashlib.sha256(storable(secret).encode()).hexdigest()


async def authenticate(db: AsyncSession, secret: str | None, project: str | None) -> Actor:
    """With no project named, a token opens its own, and a token for every project opens the default one."""
    if not secret:
        raise Unauthenticated("no token was given; send the header Authorization: Bearer TOKEN")
    opens = sa.func.coalesce(Token.project_id == Project.id, Project.name == (project or DEFAULT_PROJECT))
    query = sa.select(Token, Project).outerjoin(Project, opens)
    found = (await db.execute(query.where(Token.hash == token_hash(secret), Token.revoked_at.is_(None)))).first()
    if not found:
        raise Unauthenticated("the service does not know this token, or it was revoked; check WAYLINE_TOKEN")
    token, opened = found
    if not opened or (project and opened.name != project):
        hint = f"this token is for {opened.name!r}" if opened else "`wayline project create` makes one"
        raise NoSuchProject(f"there is no project {project!r}; {hint}")
    return actor_of(token, opened)


def actor_of(token: Token, project: Project) -> Actor:
    explore = {} if token.role == Role.ADMIN else token.explore
    return Actor(project.id, token.handle, token.role, token.id, explore, token.project_id is None)


async def check_not_revoked(db: AsyncSession, actor: Actor) -> None:
    if await db.scalar(sa.select(Token.revoked_at).filter_by(id=actor.token_id)):
        raise Unauthenticated("this token was revoked")
