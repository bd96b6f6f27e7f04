"""What runners have seen of monitors, and which monitors have fallen silent, for the rule of incidents."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.incidents.rule import Witness
from wayline.service.core.monitors.protocol import CHECK_IN_SECONDS
from wayline.service.core.monitors.trail import Trail
from wayline.service.db.base import now
from wayline.service.db.lookup import among
from wayline.service.db.tables.monitors import Monitor, MonitorState
from wayline.service.db.tables.runners import SILENT_AFTER, Runner
from wayline.service.domains.monitors.queries import MISSED_INTERVALS, OVERDUE_AT, SECOND

_TIME_TO_ENROL = timedelta(seconds=30)
_TIME_TO_RECONNECT = timedelta(seconds=CHECK_IN_SECONDS)


async def witnesses_of(db: AsyncSession, monitor_ids: Collection[UUID]) -> dict[UUID, list[Witness]]:
    query = sa.select(MonitorState.monitor_id, MonitorState.trail, Runner.name, Runner.seen_at, OVERDUE_AT)
    query = query.select_from(MonitorState).join(Runner).join(Monitor).where(among(Monitor.id, monitor_ids))
    moment = now()
    witnesses: dict[UUID, list[Witness]] = {id: [] for id in monitor_ids}
    for monitor_id, trail, runner, seen_at, overdue_at in await db.execute(query):
        live = seen_at >= moment - SILENT_AFTER
        silent_since = overdue_at if overdue_at < moment else None
        witnesses[monitor_id].append(Witness(runner, Trail.read(trail), live, silent_since))
    return witnesses


def is_unheard(*conditions: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    """Whether a monitor is overdue on some runner that meets the conditions."""
    overdue = sa.select(MonitorState.monitor_id).join(Runner).join(Monitor).where(now() > OVERDUE_AT, *conditions)
    return Monitor.id.in_(overdue.correlate(None))


def has_no_runner() -> sa.ColumnElement[bool]:
    return ~sa.exists().where(MonitorState.monitor_id == Monitor.id).correlate(Monitor)


def has_fallen_silent(watching_since: datetime) -> sa.ColumnElement[bool]:
    """Whether a monitor is silent, and has had a fair chance not to be.

    Runners get time to come back after Wayline itself was away, a new monitor gets time to find a runner, and one
    that has changed gets time for a run, since its interval may have become shorter.
    """
    moment = now()
    time_to_run = (Monitor.interval_seconds + Monitor.timeout_seconds) * SECOND
    had_time = (
        (Monitor.version == 1) | (Monitor.updated_at + time_to_run < moment) | (Runner.seen_at < moment - SILENT_AFTER)
    )
    just_back = watching_since > moment - _TIME_TO_RECONNECT
    watched = MonitorState.deployed_at > watching_since if just_back else sa.true()
    time_to_enrol = sa.func.least(MISSED_INTERVALS * Monitor.interval_seconds * SECOND, _TIME_TO_ENROL)
    return is_unheard(had_time, watched) | (has_no_runner() & (Monitor.updated_at + time_to_enrol < moment))
