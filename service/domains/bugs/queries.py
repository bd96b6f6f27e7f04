from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.lookup import Reference, find, grouped
from wayline.service.db.paging import Listing
from wayline.service.db.tables.replays import Bug
from wayline.service.domains.access.actor import Actor


async def find_bug(db: AsyncSession, actor: Actor, reference: Reference, *, lock: bool = False) -> Bug:
    return await find(db, Bug, actor.project_id, reference, lock=lock)


def listing(actor: Actor, journey_id: UUID | None = None, closed: bool | None = None) -> Listing[Bug]:
    query = sa.select(Bug).filter_by(project_id=actor.project_id)
    if journey_id:
        query = query.filter_by(journey_id=journey_id)
    if closed is not None:
        query = query.where(Bug.closed_at.is_not(None) if closed else Bug.closed_at.is_(None))
    return Listing(query, [Bug.created_at, Bug.id], newest_first=True)


async def open_bugs_of(db: AsyncSession, journey_ids: Collection[UUID]) -> dict[UUID, list[Bug]]:
    return await grouped(db, sa.select(Bug).filter_by(closed_at=None), Bug.journey_id, journey_ids)
