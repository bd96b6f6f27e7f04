"""The periods in which a monitor pages nobody."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.base import now
from wayline.service.db.lookup import among
from wayline.service.db.tables.maintenance import QuietPeriod, QuietReason
from wayline.service.db.tables.monitors import Monitor


async def maintenance_ends(db: AsyncSession, monitor_ids: Collection[UUID]) -> dict[UUID, datetime | None]:
    """For each of the monitors that is in maintenance, when that ends."""
    moment = now()
    query = sa.select(QuietPeriod.monitor_id, sa.func.max(QuietPeriod.ends_at)).group_by(QuietPeriod.monitor_id)
    query = query.where(
        among(QuietPeriod.monitor_id, monitor_ids), QuietPeriod.starts_at <= moment, QuietPeriod.ends_at > moment
    )
    return dict((await db.execute(query)).all())


def begin_pause(db: AsyncSession, monitor: Monitor) -> None:
    db.add(QuietPeriod(project_id=monitor.project_id, monitor_id=monitor.id, reason=QuietReason.PAUSE, starts_at=now()))


async def end_pause(db: AsyncSession, monitor: Monitor) -> None:
    await db.execute(sa.update(QuietPeriod).filter_by(monitor_id=monitor.id, ends_at=None).values(ends_at=now()))
