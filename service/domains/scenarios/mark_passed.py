from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.lookup import among
from wayline.service.db.tables.scenarios import Scenario


async def mark_passed(db: AsyncSession, scenario_ids: Collection[UUID]) -> int:
    """Marks scenarios that passed as implemented, and counts those that had no such mark."""
    unmarked = sa.update(Scenario).where(among(Scenario.id, scenario_ids), Scenario.implemented_mark.is_not(True))
    return len((await db.scalars(unmarked.values(implemented_mark=True).returning(Scenario.id))).all())
