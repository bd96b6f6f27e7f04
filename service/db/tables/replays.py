import uuid
from datetime import datetime
from enum import StrEnum, auto

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from wayline.service.db.base import Base, Owned, now
from wayline.service.db.tables.jobs import Job, JobStatus


class ReplayOpening(Base):
    __tablename__ = "replay_openings"

    execution_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("executions.id"), primary_key=True)
    opened_by: Mapped[str] = mapped_column(primary_key=True)


class ReplayReview(Base):
    __tablename__ = "replay_reviews"

    execution_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("executions.id"), primary_key=True)
    reviewed_by: Mapped[str]
    reviewed_at: Mapped[datetime] = mapped_column(default=now)


class BugStatus(StrEnum):
    OPEN = auto()
    FIXING = auto()
    FIX_FAILED = auto()
    FIXED = auto()
    DISMISSED = auto()


class Bug(Owned):
    """What a person saw go wrong in a replay."""

    __tablename__ = "bugs"
    __table_args__ = (sa.Index(None, "project_id", "created_at", "id"),)

    journey_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("journeys.id"), index=True)
    execution_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("executions.id"))
    description: Mapped[str]
    action_number: Mapped[int | None]
    action: Mapped[str | None]
    step: Mapped[str | None]
    scenario_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("scenarios.id"))
    scenario_name: Mapped[str | None]
    locator: Mapped[str | None]
    page_url: Mapped[str | None]
    reported_by: Mapped[str]
    job_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("jobs.id"))
    """The latest job that tried to fix the bug."""
    replay_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("executions.id"), index=True)
    """The full execution that showed the bug to be fixed."""
    note: Mapped[str] = mapped_column(default="")
    closed_by: Mapped[str | None]
    closed_at: Mapped[datetime | None]

    job: Mapped[Job | None] = relationship(lazy="joined", viewonly=True)

    @property
    def status(self) -> BugStatus:
        if self.closed_at:
            return BugStatus.FIXED if self.replay_id else BugStatus.DISMISSED
        if not self.job or self.job.status == JobStatus.CANCELLED:
            return BugStatus.OPEN
        return BugStatus.FIXING if self.job.in_flight else BugStatus.FIX_FAILED

    @property
    def fix_failure(self) -> str | None:
        if not self.job or self.status != BugStatus.FIX_FAILED:
            return None
        return self.job.error or (self.job.outcome or {}).get("cause")
