from strawberry import ID

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Payload, described, field, mutation, object_type
from wayline.service.api.types.incidents import Incident
from wayline.service.core.incidents.kinds import IncidentKind, IncidentStatus
from wayline.service.domains.incidents import queries, respond
from wayline.service.domains.monitors.queries import find_monitor


@object_type
class IncidentPayload(Payload):
    """An incident after a change."""

    incident: Incident | None = described("The incident after the change.", default=None)


@object_type
class Query:
    @field
    async def incident(self, info: Info, id: ID) -> Incident:
        """One incident, by its id, or by the name of a monitor that has one unresolved."""
        async with info.context.read() as db:
            return Incident(row=await queries.find_incident(db, info.context.actor, id))

    @field
    async def incidents(
        self,
        info: Info,
        monitor: ID | None = None,
        kind: IncidentKind | None = None,
        status: IncidentStatus | None = None,
        resolved: bool | None = None,
        search: str = "",
        first: int = FIRST,
        after: str | None = None,
    ) -> Connection[Incident]:
        """Incidents: the unresolved ones, then the others, each newest first.

        `search` reads the monitor's name and owner, and the error.
        """
        actor = info.context.actor
        async with info.context.read() as db:
            monitor_id = (await find_monitor(db, actor, monitor)).id if monitor else None
        wanted = queries.IncidentFilter(monitor_id, kind, status, resolved, search)
        return await connect(info, Incident, queries.listing(actor, wanted), first, after)


@object_type
class Mutation:
    @mutation
    async def incident_acknowledge(self, info: Info, id: ID) -> IncidentPayload:
        """Says that somebody is on it, which stops reminders and escalation."""
        async with info.context.transaction() as db:
            row = await respond.acknowledge(db, info.context.actor, id)
        return IncidentPayload(incident=Incident(row=row))

    @mutation
    async def incident_mute(self, info: Info, id: ID, duration: str | None = None) -> IncidentPayload:
        """Pages nobody for a duration such as `1h`, even if the incident ends and comes back. None ends a mute."""
        async with info.context.transaction() as db:
            row = await respond.mute(db, info.context.actor, id, duration)
        return IncidentPayload(incident=Incident(row=row))

    @mutation
    async def incident_note(self, info: Info, id: ID, text: str) -> IncidentPayload:
        """Adds a note to an incident's timeline, even after it is resolved."""
        async with info.context.transaction() as db:
            row = await respond.note(db, info.context.actor, id, text)
        return IncidentPayload(incident=Incident(row=row))
