import uuid
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from wayline.service.core.incidents.kinds import IncidentKind, IncidentStatus
from wayline.service.db.base import Owned
from wayline.service.db.tables.monitors import Monitor


class Incident(Owned):
    """A span of time in which one thing was wrong with a monitor. `created_at` is when that was confirmed."""

    __tablename__ = "incidents"
    __table_args__ = (
        sa.Index("incidents_open_index", "monitor_id", "kind", unique=True, postgresql_where="resolved_at IS NULL"),
        sa.Index(None, "monitor_id", "opened_at"),
        sa.Index(None, "project_id", "opened_at", "id"),
    )

    monitor_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("monitors.id"))
    kind: Mapped[IncidentKind]
    opened_at: Mapped[datetime]
    """When the trouble began: the start of the first run that showed it."""
    resolved_at: Mapped[datetime | None]
    resolution: Mapped[str | None]
    acknowledged_at: Mapped[datetime | None]
    acknowledged_by: Mapped[str | None]
    muted_until: Mapped[datetime | None]
    run_id: Mapped[uuid.UUID | None] = mapped_column(index=True)
    """The first run that showed it. Retention may delete that run, but not its evidence."""
    runners: Mapped[list[str]]
    cause: Mapped[dict[str, Any]]
    """A `Cause`."""
    recurrences: Mapped[int]
    """How many of the same kind the monitor had in the hour before."""
    assess_at: Mapped[datetime]
    """When a worker looks at it again, even if no run arrives."""

    monitor: Mapped[Monitor] = relationship(lazy="joined", innerjoin=True, viewonly=True)

    @property
    def status(self) -> IncidentStatus:
        if self.resolved_at:
            return IncidentStatus.RESOLVED
        return IncidentStatus.ACKNOWLEDGED if self.acknowledged_at else IncidentStatus.OPEN


class IncidentNote(Owned):
    """What a person wrote about an incident, or did to it."""

    __tablename__ = "incident_notes"

    incident_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("incidents.id", ondelete="CASCADE"), index=True)
    author: Mapped[str]
    text: Mapped[str]
