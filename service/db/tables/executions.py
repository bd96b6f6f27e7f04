import uuid
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from wayline.service.db.base import Base, Owned
from wayline.service.db.tables.jobs import Job, JobStatus


class Result(StrEnum):
    PASSED = auto()
    FAILED = auto()
    ERROR = auto()


class Purpose(StrEnum):
    MANUAL = auto()
    GENERATION = auto()
    TARGETED = auto()
    FULL = auto()


class ExecutionStatus(StrEnum):
    QUEUED = auto()
    RUNNING = auto()
    INTERRUPTED = auto()
    CANCELLED = auto()
    FINISHED = auto()


class StepStatus(StrEnum):
    WAITING = auto()
    RUNNING = auto()
    PASSED = auto()
    FAILED = auto()
    SKIPPED = auto()
    PENDING = auto()
    UNDEFINED = auto()
    AMBIGUOUS = auto()


class Execution(Owned):
    __tablename__ = "executions"
    __table_args__ = (sa.Index(None, "project_id", "created_at", "id"), sa.Index(None, "journey_id", "created_at"))

    journey_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("journeys.id"))
    journey_version: Mapped[int]
    job_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("jobs.id"), index=True)
    test_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("tests.id"), index=True)
    purpose: Mapped[Purpose] = mapped_column(server_default=Purpose.MANUAL.name)
    traced: Mapped[bool] = mapped_column(server_default=sa.false())
    target: Mapped[dict[str, Any]]
    files: Mapped[dict[str, str]]
    """The hash of each file that is executed, by path."""
    scenarios: Mapped[list[dict[str, Any]]]
    """The scenarios that are executed, in order: each one's id, path and line."""
    verdict: Mapped[Result | None]
    fault: Mapped[str | None]
    duration_ms: Mapped[int | None]

    job: Mapped[Job] = relationship(lazy="joined", innerjoin=True, viewonly=True)

    @property
    def status(self) -> ExecutionStatus:
        if self.result:
            return ExecutionStatus.FINISHED
        if self.job.interrupted:
            return ExecutionStatus.INTERRUPTED
        waiting = {JobStatus.PENDING: ExecutionStatus.QUEUED, JobStatus.RUNNING: ExecutionStatus.RUNNING}
        return waiting.get(self.job.status, ExecutionStatus.CANCELLED)

    @property
    def result(self) -> Result | None:
        return self.verdict or (Result.ERROR if self.job.status == JobStatus.FAILED else None)

    def status_of(self, step: "ExecutionStep") -> StepStatus:
        """A step's status as it is shown. A step that its job never got to finish was skipped."""
        unfinished = step.status in {StepStatus.WAITING, StepStatus.RUNNING}
        return StepStatus.SKIPPED if unfinished and (self.verdict or not self.job.in_flight) else step.status

    @property
    def error(self) -> str | None:
        return self.fault if self.verdict else self.job.error


class ExecutionStep(Base):
    __tablename__ = "execution_steps"
    __table_args__ = (sa.UniqueConstraint("execution_id", "position"),)

    id: Mapped[uuid.UUID] = mapped_column(primary_key=True, default=uuid.uuid4)
    execution_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("executions.id"))
    position: Mapped[int]
    scenario_position: Mapped[int]
    scenario_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("scenarios.id"))
    scenario_name: Mapped[str]
    keyword: Mapped[str]
    text: Mapped[str]
    path: Mapped[str]
    line: Mapped[int | None]
    status: Mapped[StepStatus]
    started_at: Mapped[datetime | None]
    duration_ms: Mapped[int | None]
    error: Mapped[str | None]
    output: Mapped[str] = mapped_column(default="")
    snippet: Mapped[str | None]
