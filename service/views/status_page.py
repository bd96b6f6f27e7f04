"""What the public may know of a project: the names of the listed monitors, their states, uptime and incidents."""

from collections.abc import Collection, Sequence
from datetime import date, datetime, timedelta
from enum import StrEnum, auto
from fnmatch import fnmatchcase
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.incidents.kinds import IncidentKind
from wayline.service.core.monitors.uptime import total_of
from wayline.service.core.shape import Shape
from wayline.service.db.base import now
from wayline.service.db.lookup import among
from wayline.service.db.tables.access import Project
from wayline.service.db.tables.history import DAY
from wayline.service.db.tables.incidents import Incident
from wayline.service.db.tables.maintenance import QuietPeriod, QuietReason
from wayline.service.db.tables.monitors import Monitor
from wayline.service.domains.files.queries import project_settings
from wayline.service.domains.monitors.history import Spans, courses
from wayline.service.domains.monitors.queries import MonitorStatus, states_of, status_of

DAYS_SHOWN = 90
_MOST_RESOLVED_INCIDENTS = 30


class State(StrEnum):
    """Worst first."""

    DOWN = auto()
    DEGRADED = auto()
    MAINTENANCE = auto()
    UNKNOWN = auto()
    UP = auto()


class PublicDay(Shape):
    date: date
    uptime: float | None


class PublicMonitor(Shape):
    name: str
    state: State
    uptime: float | None
    days: list[PublicDay]


class PublicIncident(Shape):
    monitor: str
    kind: IncidentKind
    opened_at: datetime
    resolved_at: datetime | None


class StatusPage(Shape):
    """All that the page, its JSON and its badge are made from. It has no place for an address or an error."""

    title: str
    state: State
    updated_at: datetime
    monitors: list[PublicMonitor]
    incidents: list[PublicIncident]


async def status_page(db: AsyncSession, project_name: str) -> StatusPage | None:
    """None if there is no such project, or if it lists no monitors."""
    project_id = await db.scalar(sa.select(Project.id).filter_by(name=project_name))
    settings = (await project_settings(db, project_id)).status_page if project_id else None
    if not project_id or not settings or not settings.monitors:
        return None
    monitors = await _listed(db, project_id, settings.monitors)
    ids = [monitor.id for monitor in monitors]
    incidents = await _incidents(db, ids)
    states = await states_of(db, ids)
    charts = await courses(db, ids, Spans(DAY, DAYS_SHOWN))
    in_maintenance = await _in_maintenance(db, ids)
    still_open = {(incident.monitor_id, incident.kind) for incident in incidents if not incident.resolved_at}
    shown = [
        PublicMonitor(
            name=monitor.name,
            state=_state_of(monitor.id, status_of(monitor, states[monitor.id]), still_open, in_maintenance),
            uptime=total_of(tally for _, tally in charts[monitor.id].spans).uptime,
            days=[PublicDay(date=start.date(), uptime=tally.uptime) for start, tally in charts[monitor.id].spans],
        )
        for monitor in monitors
    ]
    return StatusPage(
        title=settings.title or project_name,
        state=min((monitor.state for monitor in shown), key=list(State).index, default=State.UNKNOWN),
        updated_at=now(),
        monitors=shown,
        incidents=[
            PublicIncident(
                monitor=row.monitor.name, kind=row.kind, opened_at=row.opened_at, resolved_at=row.resolved_at
            )
            for row in incidents
        ],
    )


def _state_of(
    id: UUID, status: MonitorStatus, still_open: set[tuple[UUID, IncidentKind]], in_maintenance: set[UUID]
) -> State:
    """Only an incident makes a monitor down. A failure that nothing has confirmed yet is not shown as up either."""
    if id in in_maintenance:
        return State.MAINTENANCE
    if (id, IncidentKind.DOWN) in still_open:
        return State.DOWN
    if (id, IncidentKind.DEGRADED) in still_open or status == MonitorStatus.FAILED:
        return State.DEGRADED
    return State.UP if status == MonitorStatus.PASSED else State.UNKNOWN


async def _listed(db: AsyncSession, project_id: UUID, patterns: Sequence[str]) -> list[Monitor]:
    """The monitors that the patterns name, in the patterns' order."""
    query = sa.select(Monitor).filter_by(project_id=project_id, removed_at=None).order_by(Monitor.name)
    monitors = (await db.scalars(query)).all()
    matches = (monitor for pattern in patterns for monitor in monitors if fnmatchcase(monitor.name, pattern))
    return list(dict.fromkeys(matches))


async def _incidents(db: AsyncSession, monitor_ids: Collection[UUID]) -> list[Incident]:
    """The incidents that users could notice, newest first: all the open ones, and then the latest others."""
    query = sa.select(Incident).where(among(Incident.monitor_id, monitor_ids)).order_by(Incident.opened_at.desc())
    query = query.where(Incident.kind.in_([IncidentKind.DOWN, IncidentKind.DEGRADED]))
    recent = query.where(Incident.resolved_at >= now() - timedelta(days=DAYS_SHOWN)).limit(_MOST_RESOLVED_INCIDENTS)
    return [*await db.scalars(query.where(Incident.resolved_at.is_(None))), *await db.scalars(recent)]


async def _in_maintenance(db: AsyncSession, monitor_ids: Collection[UUID]) -> set[UUID]:
    query = sa.select(QuietPeriod.monitor_id).filter_by(reason=QuietReason.MAINTENANCE)
    under_way = (QuietPeriod.starts_at <= now()) & (QuietPeriod.ends_at > now())
    return set(await db.scalars(query.where(among(QuietPeriod.monitor_id, monitor_ids), under_way)))
