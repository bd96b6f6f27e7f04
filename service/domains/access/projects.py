"""Projects, and the first token of an installation."""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Conflict
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.limits import identifier_of
from wayline.service.db import events
from wayline.service.db.paging import Listing
from wayline.service.db.tables.access import Project, Role, Token
from wayline.service.domains.access import tokens
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.access.authenticate import token_hash
from wayline.service.host.settings import DEFAULT_PROJECT


async def create(db: AsyncSession, admin: Actor, name: str) -> tuple[Project, str | None]:
    """Makes a project, with an admin token for it unless the admin's own opens it."""
    admin.require(Right.ADMINISTER)
    project = await _insert(db, identifier_of(name, "name"))
    if not project:
        raise Conflict(f"there is a project {name!r} already", field="name")
    events.announce(db, project.id, EventKind.PROJECT_CREATED, project.id, f"Created the project {name}", admin.handle)
    if admin.opens_every_project:
        return project, None
    return project, (await tokens.issue(db, project.id, admin.handle, Role.ADMIN)).secret


def listing(actor: Actor) -> Listing[Project]:
    query = sa.select(Project)
    return Listing(query if actor.opens_every_project else query.filter_by(id=actor.project_id), [Project.name])


async def bootstrap(db: AsyncSession, known_secret: str | None) -> str:
    """A valid admin token for every project: the known one, or else a new one."""
    await _insert(db, DEFAULT_PROJECT)
    if known_secret and await db.scalar(sa.select(Token.id).filter_by(hash=token_hash(known_secret), revoked_at=None)):
        return known_secret
    return (await tokens.issue(db, None, "admin", Role.ADMIN)).secret


async def _insert(db: AsyncSession, name: str) -> Project | None:
    return await db.scalar(insert(Project).values(name=name).on_conflict_do_nothing().returning(Project))
