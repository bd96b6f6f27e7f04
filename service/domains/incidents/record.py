"""Opens, resolves and prunes incidents. `workflows.assess` decides when, under the lock of the project's states."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import raiseload

from wayline.service.core.incidents.digest import FLAP
from wayline.service.core.incidents.facts import Cause
from wayline.service.core.incidents.hindsight import PastTrouble, Span
from wayline.service.core.incidents.kinds import IncidentKind
from wayline.service.core.incidents.rule import Trouble
from wayline.service.core.kinds.events import EventKind
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.lookup import among
from wayline.service.db.tables.incidents import Incident
from wayline.service.db.tables.monitors import Monitor, Run
from wayline.service.domains.incidents.queries import UNRESOLVED

KEPT_FOR = timedelta(days=400)
Subject = tuple[UUID, IncidentKind]
"""A monitor's id and a kind. Each has at most one incident that is not resolved."""


@dataclass(frozen=True)
class Past:
    """What a subject's earlier incidents mean for its next."""

    last_resolved: datetime | None = None
    recurrences: int = 0
    muted_until: datetime | None = None


async def unresolved_of(db: AsyncSession, monitor_ids: Collection[UUID]) -> dict[Subject, Incident]:
    query = sa.select(Incident).where(among(Incident.monitor_id, monitor_ids), UNRESOLVED).options(raiseload("*"))
    return {(row.monitor_id, row.kind): row for row in await db.scalars(query)}


async def pasts_of(db: AsyncSession, monitor_ids: Collection[UUID]) -> dict[Subject, Past]:
    subject = (Incident.monitor_id, Incident.kind)
    recent = sa.func.count().filter(Incident.created_at > now() - FLAP).over(partition_by=subject)
    last_end = sa.func.max(Incident.resolved_at).over(partition_by=subject)
    query = sa.select(Incident.monitor_id, Incident.kind, last_end, recent, Incident.muted_until)
    query = query.where(among(Incident.monitor_id, monitor_ids))
    query = query.distinct(*subject).order_by(*subject, Incident.created_at.desc())
    return {
        (monitor_id, kind): Past(last_resolved, recurrences, muted_until)
        for monitor_id, kind, last_resolved, recurrences, muted_until in await db.execute(query)
    }


async def spans_of(
    db: AsyncSession, monitor_ids: Collection[UUID], since: datetime
) -> defaultdict[Subject, list[Span]]:
    """The time that each incident covers, for those that had not ended by `since`."""
    query = sa.select(Incident.monitor_id, Incident.kind, Incident.opened_at, Incident.resolved_at)
    recent = UNRESOLVED | (Incident.resolved_at >= since)
    spans: defaultdict[Subject, list[Span]] = defaultdict(list)
    for row in await db.execute(query.where(among(Incident.monitor_id, monitor_ids), recent)):
        spans[row.monitor_id, row.kind].append(Span(row.opened_at, row.resolved_at))
    return spans


def add_past(db: AsyncSession, monitor: Monitor, kind: IncidentKind, past: PastTrouble, cause: Cause) -> None:
    """Adds an incident that is over already. It counts as confirmed when it began, so it is no recent recurrence."""
    incident = Incident(
        id=uuid4(),
        project_id=monitor.project_id,
        monitor_id=monitor.id,
        kind=kind,
        opened_at=past.trouble.since,
        created_at=past.trouble.since,
        assess_at=past.ended,
        run_id=past.trouble.run_id,
        runners=past.trouble.runners,
        cause=cause.model_dump(),
        recurrences=0,
    )
    db.add(incident)
    resolve(db, incident, monitor, past.ended, "it was over before its runs arrived")


def open_incident(
    db: AsyncSession, monitor: Monitor, kind: IncidentKind, trouble: Trouble, cause: Cause, past: Past
) -> Incident:
    """Opens an incident. A mute that has not run out carries over, so that it also quiets a monitor that flaps."""
    moment = now()
    incident = Incident(
        id=uuid4(),
        project_id=monitor.project_id,
        monitor_id=monitor.id,
        kind=kind,
        opened_at=trouble.since,
        created_at=moment,
        assess_at=moment,
        muted_until=past.muted_until if past.muted_until and past.muted_until > moment else None,
        run_id=trouble.run_id,
        runners=trouble.runners,
        cause=cause.model_dump(),
        recurrences=past.recurrences,
    )
    db.add(incident)
    events.announce(db, monitor.project_id, EventKind.INCIDENT_OPENED, incident.id, f"{monitor.name} is {kind}")
    return incident


def resolve(db: AsyncSession, incident: Incident, monitor: Monitor, at: datetime, resolution: str) -> None:
    incident.resolved_at = at
    incident.resolution = resolution
    summary = f"{monitor.name} is no longer {incident.kind}: {resolution}"
    events.announce(db, monitor.project_id, EventKind.INCIDENT_RESOLVED, incident.id, summary)


async def assess_soon(db: AsyncSession, project_id: UUID) -> None:
    """Has a worker look at the project's incidents again, since whom they page may have changed."""
    await db.execute(sa.update(Incident).filter_by(project_id=project_id).where(UNRESOLVED).values(assess_at=now()))


async def prune(db: AsyncSession) -> list[UUID]:
    """Deletes old incidents, and gives the runs whose evidence only they kept."""
    old = sa.delete(Incident).where(Incident.resolved_at < now() - KEPT_FOR).returning(Incident.run_id)
    run_ids = {run_id for run_id in await db.scalars(old) if run_id}
    return list(run_ids - set(await db.scalars(sa.select(Run.id).where(among(Run.id, run_ids)))))
