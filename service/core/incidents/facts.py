"""What a notification tells of an incident. A webhook's `incident` is this, as JSON."""

from datetime import datetime
from uuid import UUID

from wayline.service.core.incidents.kinds import IncidentKind, IncidentStatus
from wayline.service.core.shape import Shape


class Cause(Shape):
    """What was known when an incident opened. It outlives the runs and events that it was taken from."""

    step: str | None = None
    gherkin_step: str | None = None
    scenario: str | None = None
    promises: list[str] = []
    journey: str | None = None
    error: str | None = None
    changes: list[str] = []
    """What was deployed or changed just before, newest first."""


class IncidentFacts(Cause):
    id: UUID
    project: str
    monitor: str
    owner: str
    kind: IncidentKind
    status: IncidentStatus
    opened_at: datetime
    resolved_at: datetime | None
    resolution: str | None
    runners: list[str]
    recurrences: int
    command: str
    """The command that shows the incident and saves its evidence."""
