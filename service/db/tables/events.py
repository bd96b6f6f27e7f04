import uuid
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.db.base import Base


class EventCounter(Base):
    """A project's latest cursor. Locked last by every transaction that has events, so cursors follow commit order."""

    __tablename__ = "event_counters"

    project_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("projects.id"), primary_key=True)
    last: Mapped[int] = mapped_column(sa.BigInteger)
    pruned: Mapped[int] = mapped_column(sa.BigInteger, server_default="0")
    """A subscriber whose cursor is below this has missed something."""


class Event(Base):
    __tablename__ = "events"
    __table_args__ = (
        sa.Index("events_audit_index", "project_id", "cursor", postgresql_where="actor IS NOT NULL"),
        sa.Index("events_prunable_index", "at", postgresql_where="actor IS NULL"),
    )

    project_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("projects.id"), primary_key=True)
    cursor: Mapped[int] = mapped_column(sa.BigInteger, primary_key=True)
    kind: Mapped[str]
    subject_id: Mapped[uuid.UUID | None]
    summary: Mapped[str]
    actor: Mapped[str | None]
    """Events with an actor are the audit log, and are never pruned."""
    at: Mapped[datetime]
