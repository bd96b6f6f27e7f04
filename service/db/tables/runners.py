import uuid
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.db.base import Owned, now

SILENT_AFTER = timedelta(minutes=3)


class RunnerStatus(StrEnum):
    HEALTHY = auto()
    DEGRADED = auto()
    SILENT = auto()
    REMOVED = auto()


class RequestStatus(StrEnum):
    WAITING = auto()
    RUNNING = auto()
    ANSWERED = auto()
    REFUSED = auto()
    UNREACHABLE = auto()
    TIMED_OUT = auto()


class Runner(Owned):
    __tablename__ = "runners"
    __table_args__ = (sa.UniqueConstraint("project_id", "name"),)

    name: Mapped[str]
    """The handle of the runner's token."""
    labels: Mapped[dict[str, str]]
    concurrency: Mapped[int]
    explore: Mapped[bool]
    explore_sessions: Mapped[int]
    abilities: Mapped[list[str]] = mapped_column(server_default="{}")
    secrets: Mapped[dict[str, Any] | None]
    """The hosts that it has a value for, by each secret's name. None if the runner does not say."""
    instance: Mapped[str | None]
    clock_readings: Mapped[list[float]] = mapped_column(sa.ARRAY(sa.Double), default=list, server_default="{}")
    """By how many seconds its clock seemed ahead of the service's at its last check-ins."""
    paired_by: Mapped[str | None]
    """The only user of a temporary runner."""
    platform: Mapped[str]
    browser_version: Mapped[str | None]
    browser_sandboxed: Mapped[bool | None]
    spooled: Mapped[int]
    problems: Mapped[list[str]]
    applied_hash: Mapped[str | None]
    desired_hash: Mapped[str] = mapped_column(default="")
    monitor_count: Mapped[int] = mapped_column(default=0)
    worst_case_runs: Mapped[float] = mapped_column(default=0.0)
    """The sum of timeout ÷ interval over its monitors."""
    revision: Mapped[int] = mapped_column(sa.BigInteger, default=0)
    """A number that is raised whenever there is something new for the runner."""
    seen_at: Mapped[datetime]
    removed_at: Mapped[datetime | None]

    @property
    def load(self) -> float:
        return self.worst_case_runs / self.concurrency

    @property
    def overloaded(self) -> bool:
        return self.load > 1

    @property
    def up_to_date(self) -> bool:
        return self.applied_hash == self.desired_hash

    @property
    def status(self) -> RunnerStatus:
        if self.removed_at:
            return RunnerStatus.REMOVED
        if self.seen_at < now() - SILENT_AFTER:
            return RunnerStatus.SILENT
        return RunnerStatus.DEGRADED if self.problems else RunnerStatus.HEALTHY


class RunnerRequest(Owned):
    """Something that a user asks of one runner. It waits here, so any replica can deliver it."""

    __tablename__ = "runner_requests"
    __table_args__ = (sa.Index(None, "runner_id", "created_at"),)

    runner_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("runners.id"))
    exploration_id: Mapped[uuid.UUID | None] = mapped_column(
        sa.ForeignKey("explorations.id", ondelete="CASCADE"), index=True
    )
    kind: Mapped[str]
    arguments: Mapped[dict[str, Any]]
    requested_by: Mapped[str]
    claim_by: Mapped[datetime]
    answer_by: Mapped[datetime]
    delete_at: Mapped[datetime]
    claimed_at: Mapped[datetime | None]
    answered_at: Mapped[datetime | None]
    progress: Mapped[list[dict[str, Any]]] = mapped_column(default=list)
    answer: Mapped[dict[str, Any] | None]
    refusal: Mapped[str | None]
    revision: Mapped[int] = mapped_column(default=0)

    @property
    def deadline(self) -> datetime:
        return self.answer_by if self.claimed_at else self.claim_by

    @property
    def status(self) -> RequestStatus:
        if self.answered_at:
            return RequestStatus.ANSWERED if self.refusal is None else RequestStatus.REFUSED
        if now() < self.deadline:
            return RequestStatus.RUNNING if self.claimed_at else RequestStatus.WAITING
        return RequestStatus.TIMED_OUT if self.claimed_at else RequestStatus.UNREACHABLE

    @property
    def error(self) -> str | None:
        seconds = round((self.deadline - self.created_at).total_seconds())
        silences = {
            RequestStatus.UNREACHABLE: f"the runner did not pick it up within {seconds} s",
            RequestStatus.TIMED_OUT: f"the runner picked it up, but did not answer within {seconds} s",
        }
        return silences.get(self.status, self.refusal)
