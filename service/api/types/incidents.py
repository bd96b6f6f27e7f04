import asyncio
from datetime import datetime

import strawberry

from wayline.service.api.context import Info
from wayline.service.api.fields import Action, Backed, actions_from, column, field, object_type
from wayline.service.api.types.evidence import Evidence
from wayline.service.api.types.monitors import Monitor
from wayline.service.core.incidents.facts import Cause
from wayline.service.core.incidents.kinds import IncidentKind, IncidentStatus, NotificationEvent
from wayline.service.core.incidents.message import message_of
from wayline.service.db.base import now
from wayline.service.db.tables import incidents as tables
from wayline.service.domains.access.actor import Right
from wayline.service.domains.alerts.outbox import notifications_of
from wayline.service.domains.evidence.records import evidence_of
from wayline.service.domains.incidents import queries, respond
from wayline.service.views.timeline import Moment, MomentKind, timeline


@object_type
class IncidentCause(Backed):
    """What was known when an incident opened."""

    row: strawberry.Private[Cause]
    step: str | None = column("The step of the monitor's script that failed.")
    gherkin_step: str | None = column("For a promoted monitor, the Gherkin step that failed.")
    scenario: str | None = column("The name of the failing Gherkin step's scenario.")
    promises: list[str] = column("The promises that the scenario backs.")
    journey: str | None = column("The name of the journey that the monitor was promoted from.")
    error: str | None = column("What went wrong in the first run, or why the monitor is silent.")
    changes: list[str] = column("Up to three things that were deployed or changed in the six hours before.")


@object_type
class IncidentMoment(Backed):
    """One entry of an incident's timeline."""

    row: strawberry.Private[Moment]
    at: datetime = column("When it happened.")
    kind: MomentKind = column("What sort of thing happened.")
    text: str = column("What happened, in words.")
    actor: str | None = column("Who did it; null if Wayline did.")


@object_type
class Incident(Backed):
    """A span of time in which one thing was wrong with a monitor."""

    row: strawberry.Private[tables.Incident]
    id: strawberry.ID = column("The incident's id, which is also its key at PagerDuty.")
    kind: IncidentKind = column(
        "DOWN: runs fail. SILENT: none arrive. BROKEN: the script or its runner errs. DEGRADED: they pass slowly."
    )
    status: IncidentStatus = column("Whether the incident is open, acknowledged or resolved.")
    opened_at: datetime = column("When the trouble began: the start of the first run that showed it.")
    resolved_at: datetime | None = column("When the trouble ended; null until it has.")
    resolution: str | None = column("Why the incident was resolved.")
    acknowledged_at: datetime | None = column("When the incident was acknowledged.")
    acknowledged_by: str | None = column("Who acknowledged the incident.")
    runners: list[str] = column("The names of the runners on which the trouble was confirmed.")
    run_id: strawberry.ID | None = column("The first run that showed the trouble. Retention may have deleted it.")

    @field
    def monitor(self) -> Monitor:
        """The monitor that has the trouble, as it stands now."""
        return Monitor(row=self.row.monitor)

    @field
    def muted_until(self) -> datetime | None:
        """Until when the incident pages nobody; null if it is not muted."""
        until = self.row.muted_until
        return until if until and until > now() else None

    @field
    def cause(self) -> IncidentCause:
        """The failing step, its error, and what changed just before."""
        return IncidentCause(row=Cause.model_validate(self.row.cause))

    @field
    async def message(self, info: Info) -> str:
        """What a channel is told of the incident as it stands now. The first line is the title."""
        project = await info.context.load(queries.project_names, self.row.project_id)
        return str(message_of(NotificationEvent.OPENED, queries.facts_of(self.row, self.row.monitor, project)))

    @field
    async def evidence(self, info: Info) -> list[Evidence]:
        """The evidence of the first run that showed the trouble. It is kept as long as the incident."""
        return [Evidence(row=row) for row in await info.context.load_optional(evidence_of, self.row.run_id) or []]

    @field
    async def timeline(self, info: Info) -> list[IncidentMoment]:
        """What happened, oldest first, with every note and the last 100 notifications."""
        notes, notifications = await asyncio.gather(
            info.context.load(queries.notes_of, self.row.id), info.context.load(notifications_of, self.row.id)
        )
        return [IncidentMoment(row=moment) for moment in timeline(self.row, notes, notifications)]

    @field
    def actions(self, info: Info) -> list[Action]:
        """The incident's actions: `acknowledge`, `mute` and `note`."""
        actor = info.context.actor
        return actions_from(
            acknowledge=respond.why_not_acknowledge(actor, self.row),
            mute=respond.why_not_mute(actor, self.row),
            note=actor.lacks(Right.EDIT),
        )
