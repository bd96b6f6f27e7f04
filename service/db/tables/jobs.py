import uuid
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.core.kinds.jobs import Queue
from wayline.service.db.base import Base, Owned, now

IN_FLIGHT = "status IN ('PENDING', 'RUNNING')"


class JobStatus(StrEnum):
    PENDING = auto()
    RUNNING = auto()
    SUCCEEDED = auto()
    FAILED = auto()
    CANCELLED = auto()


class Job(Owned):
    __tablename__ = "jobs"
    __table_args__ = (
        sa.Index(None, "project_id", "created_at", "id"),
        sa.Index("jobs_due_index", "due_at", postgresql_where=IN_FLIGHT),
        sa.Index(
            "jobs_one_in_flight_index", "kind", "subject_id", unique=True, postgresql_where=f"sole AND {IN_FLIGHT}"
        ),
    )

    kind: Mapped[str]
    """The name of the job's `JobKind`."""
    queue: Mapped[Queue]
    title: Mapped[str]
    subject_id: Mapped[uuid.UUID | None] = mapped_column(index=True)
    sole: Mapped[bool]
    """Whether the job must be the only one of its kind in flight for its subject."""
    arguments: Mapped[dict[str, Any]]
    status: Mapped[JobStatus] = mapped_column(default=JobStatus.PENDING)
    attempt: Mapped[int] = mapped_column(default=0)
    interruptions: Mapped[int] = mapped_column(default=0)
    due_at: Mapped[datetime]
    """When the sweeper steps in: the end of a running job's lease, or of a pending job's wait for a worker."""
    log_length: Mapped[int] = mapped_column(default=0)
    outcome: Mapped[dict[str, Any] | None]
    error: Mapped[str | None]
    requested_by: Mapped[str]
    token_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("tokens.id"))
    started_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]

    @property
    def in_flight(self) -> bool:
        return self.status in {JobStatus.PENDING, JobStatus.RUNNING}

    @property
    def interrupted(self) -> bool:
        return self.status == JobStatus.RUNNING and self.due_at < now()


class LogLine(Base):
    __tablename__ = "log_lines"

    job_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("jobs.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]
    at: Mapped[datetime] = mapped_column(default=now)


class TargetLease(Base):
    """A job's hold on a target, from first step to reset.

    One that outlives its job means that the target was left dirty.
    """

    __tablename__ = "target_leases"

    target: Mapped[str] = mapped_column(primary_key=True)
    job_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("jobs.id"))
