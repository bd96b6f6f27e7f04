import uuid
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.core.incidents.kinds import ChannelKind, NotificationEvent
from wayline.service.db.base import Owned


class Channel(Owned):
    __tablename__ = "channels"
    __table_args__ = (sa.UniqueConstraint("project_id", "name"),)

    name: Mapped[str]
    kind: Mapped[ChannelKind]
    service: Mapped[str]
    """What the address leads to, such as Slack."""
    sealed: Mapped[bytes]
    """A `Destination`, encrypted under the master key."""
    created_by: Mapped[str]


class Notification(Owned):
    """A message in the outbox. It is written with what it tells of, and a worker sends it."""

    __tablename__ = "notifications"
    __table_args__ = (
        sa.Index(
            "notifications_waiting_index", "project_id", "channel", "number", postgresql_where="due_at IS NOT NULL"
        ),
        sa.Index(None, "project_id", "channel", "sent_at"),
        sa.Index(None, "alert_id", postgresql_where="alert_id IS NOT NULL"),
    )

    number: Mapped[int] = mapped_column(sa.BigInteger, sa.Identity())
    channel: Mapped[str]
    """The channel's name. A route may name one that has not been added yet."""
    incident_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("incidents.id", ondelete="CASCADE"), index=True)
    event: Mapped[NotificationEvent]
    facts: Mapped[dict[str, Any] | None]
    """The `IncidentFacts` as they were when it was written."""
    due_at: Mapped[datetime | None]
    """When it is tried next; None once it is sent or given up."""
    gathered: Mapped[bool] = mapped_column(default=False)
    """Whether it has been put off for a digest."""
    alert_id: Mapped[uuid.UUID | None]
    """The key of its alert at PagerDuty, from the first try on."""
    claimed_until: Mapped[datetime | None]
    attempts: Mapped[int] = mapped_column(default=0)
    sent_at: Mapped[datetime | None]
    error: Mapped[str | None]
    """Why the last try failed; None once it is sent."""

    @property
    def subject(self) -> tuple[str, ...]:
        """The monitor and the kind of incident that it tells of. A test has neither."""
        return (self.facts["monitor"], self.facts["kind"]) if self.facts else ()
