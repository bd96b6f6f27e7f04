from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.incidents.facts import IncidentFacts
from wayline.service.core.incidents.kinds import IncidentKind, IncidentStatus
from wayline.service.db.lookup import Reference, among, find, grouped
from wayline.service.db.paging import Listing
from wayline.service.db.tables.access import Project
from wayline.service.db.tables.incidents import Incident, IncidentNote
from wayline.service.db.tables.monitors import Monitor
from wayline.service.domains.access.actor import Actor

UNRESOLVED = Incident.resolved_at.is_(None)
_HAS_STATUS = {
    IncidentStatus.OPEN: UNRESOLVED & Incident.acknowledged_at.is_(None),
    IncidentStatus.ACKNOWLEDGED: UNRESOLVED & Incident.acknowledged_at.is_not(None),
    IncidentStatus.RESOLVED: ~UNRESOLVED,
}


@dataclass(frozen=True)
class IncidentFilter:
    monitor_id: UUID | None = None
    kind: IncidentKind | None = None
    status: IncidentStatus | None = None
    resolved: bool | None = None
    search: str = ""


async def find_incident(db: AsyncSession, actor: Actor, reference: Reference, *, lock: bool = False) -> Incident:
    """An incident by its id, or by the name of a monitor that has one unresolved."""
    monitor = sa.select(Monitor.id).filter_by(project_id=actor.project_id, name=str(reference)).correlate(None)
    return await find(
        db, Incident, actor.project_id, reference, UNRESOLVED & Incident.monitor_id.in_(monitor), lock=lock
    )


def listing(actor: Actor, wanted: IncidentFilter) -> Listing[Incident]:
    query = sa.select(Incident).filter_by(project_id=actor.project_id)
    if wanted.monitor_id:
        query = query.filter_by(monitor_id=wanted.monitor_id)
    if wanted.kind:
        query = query.filter_by(kind=wanted.kind)
    if wanted.status:
        query = query.where(_HAS_STATUS[wanted.status])
    if wanted.resolved is not None:
        query = query.where(~UNRESOLVED if wanted.resolved else UNRESOLVED)
    for word in wanted.search.split():
        named = (Monitor.name + " " + Monitor.owner).icontains(word, autoescape=True)
        monitors = sa.select(Monitor.id).where(Monitor.project_id == actor.project_id, named).correlate(None)
        error = Incident.cause["error"].as_string()
        query = query.where(Incident.monitor_id.in_(monitors) | error.icontains(word, autoescape=True))
    unresolved_first = sa.cast(UNRESOLVED, sa.Integer)
    return Listing(query, [unresolved_first, Incident.opened_at, Incident.id], newest_first=True)


async def notes_of(db: AsyncSession, incident_ids: Collection[UUID]) -> dict[UUID, list[IncidentNote]]:
    return await grouped(db, sa.select(IncidentNote), IncidentNote.incident_id, incident_ids)


async def project_names(db: AsyncSession, project_ids: Collection[UUID]) -> dict[UUID, str]:
    return dict((await db.execute(sa.select(Project.id, Project.name).where(among(Project.id, project_ids)))).all())


def facts_of(incident: Incident, monitor: Monitor, project: str) -> IncidentFacts:
    return IncidentFacts(
        id=incident.id,
        project=project,
        monitor=monitor.name,
        owner=monitor.owner,
        kind=incident.kind,
        status=incident.status,
        opened_at=incident.opened_at,
        resolved_at=incident.resolved_at,
        resolution=incident.resolution,
        runners=incident.runners,
        recurrences=incident.recurrences,
        command=f"wayline incident show {str(incident.id)[:8]}",
        **incident.cause,
    )
