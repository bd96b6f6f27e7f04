from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import NotFound
from wayline.service.db.base import now
from wayline.service.db.lookup import Reference, find, grouped
from wayline.service.db.paging import Listing
from wayline.service.db.tables.explorations import Exploration
from wayline.service.domains.access.actor import Actor, Right


async def find_session(db: AsyncSession, actor: Actor, reference: Reference) -> Exploration:
    actor.require(Right.READ)
    try:
        return await find(db, Exploration, actor.project_id, reference)
    except NotFound:
        remedy = "one is deleted an hour after it ends, so start another with `wayline explore start URL`"
        raise NotFound(f"there is no session {str(reference)[:40]!r}; {remedy}", field="id") from None


async def open_on(db: AsyncSession, runner_ids: Collection[UUID]) -> dict[UUID, list[Exploration]]:
    query = sa.select(Exploration).where(Exploration.ends_at > now()).order_by(Exploration.created_at)
    return await grouped(db, query, Exploration.runner_id, runner_ids)


def listing(actor: Actor) -> Listing[Exploration]:
    """The open explorations: the actor's own, or everyone's for an admin."""
    query = sa.select(Exploration).filter_by(project_id=actor.project_id).where(Exploration.ends_at > now())
    if actor.lacks(Right.ADMINISTER):
        query = query.filter_by(opened_by=actor.handle)
    return Listing(query, [Exploration.created_at, Exploration.id])
