"""What the person on call does to an incident."""

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Refused, WaylineError
from wayline.service.core.incidents.message import clock
from wayline.service.core.incidents.routes import span_argument
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.limits import MAX_NOTE, name_of
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.incidents import Incident, IncidentNote
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.incidents.queries import find_incident


def why_not_mute(actor: Actor, incident: Incident) -> WaylineError | None:
    if refusal := actor.lacks(Right.EDIT):
        return refusal
    return Refused("this incident is resolved") if incident.resolved_at else None


def why_not_acknowledge(actor: Actor, incident: Incident) -> WaylineError | None:
    if refusal := why_not_mute(actor, incident):
        return refusal
    return Refused(f"{incident.acknowledged_by} has acknowledged this incident") if incident.acknowledged_at else None


async def acknowledge(db: AsyncSession, actor: Actor, reference: Reference) -> Incident:
    incident = await _for_editor(db, actor, reference)
    if refusal := why_not_acknowledge(actor, incident):
        raise refusal
    incident.acknowledged_at = now()
    incident.acknowledged_by = actor.handle
    actor.did(db, EventKind.INCIDENT_ACKNOWLEDGED, incident.id, f"Acknowledged that {_subject(incident)}")
    return incident


def lapse_acknowledgement(db: AsyncSession, incident: Incident) -> None:
    """Reopens an incident that has outgrown what was acknowledged."""
    text = f"The acknowledgement of {incident.acknowledged_by} has lapsed, as this has spread to every runner"
    db.add(IncidentNote(project_id=incident.project_id, incident_id=incident.id, author="Wayline", text=text))
    incident.acknowledged_at = None
    incident.acknowledged_by = None
    events.announce(db, incident.project_id, EventKind.INCIDENT_NOTED, incident.id, text)


async def mute(db: AsyncSession, actor: Actor, reference: Reference, duration: str | None) -> Incident:
    """Mutes an incident for a while, or with no duration ends that."""
    incident = await _for_editor(db, actor, reference)
    if refusal := why_not_mute(actor, incident):
        raise refusal
    incident.muted_until = None if duration is None else now() + span_argument(duration, "duration")
    incident.assess_at = now()
    done = f"Muted until {clock(incident.muted_until)}" if incident.muted_until else "Unmuted"
    _add_note(db, actor, incident, done)
    actor.did(db, EventKind.INCIDENT_MUTED, incident.id, f"{done}: {_subject(incident)}")
    return incident


async def note(db: AsyncSession, actor: Actor, reference: Reference, text: str) -> Incident:
    incident = await _for_editor(db, actor, reference)
    _add_note(db, actor, incident, name_of(text, "text", MAX_NOTE))
    actor.did(db, EventKind.INCIDENT_NOTED, incident.id, f"Wrote a note on an incident of {incident.monitor.name}")
    return incident


async def _for_editor(db: AsyncSession, actor: Actor, reference: Reference) -> Incident:
    actor.require(Right.EDIT)
    return await find_incident(db, actor, reference, lock=True)


def _add_note(db: AsyncSession, actor: Actor, incident: Incident, text: str) -> None:
    db.add(IncidentNote(project_id=incident.project_id, incident_id=incident.id, author=actor.handle, text=text))


def _subject(incident: Incident) -> str:
    return f"{incident.monitor.name} is {incident.kind}"
