import uuid
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.hybrid import hybrid_property
from sqlalchemy.orm import Mapped, mapped_column, query_expression, relationship

from wayline.service.core.monitors import model
from wayline.service.core.monitors.abilities import Fit
from wayline.service.core.monitors.selector import Selector
from wayline.service.db.base import Base, Owned, now
from wayline.service.db.tables.executions import Result
from wayline.service.db.tables.runners import Runner


class Monitor(Owned):
    """A monitor, known by its name.

    The other columns repeat what lists need; a new setting needs no column.
    """

    __tablename__ = "monitors"
    __table_args__ = (sa.UniqueConstraint("project_id", "name"),)

    name: Mapped[str]
    path: Mapped[str]
    hash: Mapped[str]
    version: Mapped[int]
    owner: Mapped[str]
    description: Mapped[str]
    start_url: Mapped[str]
    interval_seconds: Mapped[float]
    timeout_seconds: Mapped[float]
    retries: Mapped[int] = mapped_column(server_default="0")
    degraded_after_seconds: Mapped[float | None]
    needs: Mapped[list[str]] = mapped_column(server_default="{}")
    """The abilities that the monitor needs of a runner."""
    selection: Mapped[dict[str, Any]]
    keeps_evidence: Mapped[bool]
    journey_id: Mapped[uuid.UUID | None] = mapped_column(index=True)
    """The journey that it was promoted from. There is no foreign key: it may be of another installation."""
    journey_name: Mapped[str | None]
    journey_version: Mapped[int | None]
    target_name: Mapped[str | None]
    """The target that it was last promoted to here: empty for `[target]`, and None if it never was."""
    drift: Mapped[str | None]
    """Why it no longer fits the project's step definitions or its target. Each write of files works that out."""
    drifted_at: Mapped[datetime | None]
    updated_by: Mapped[str]
    updated_at: Mapped[datetime]
    removed_at: Mapped[datetime | None]
    paused_at: Mapped[datetime | None]

    @property
    def is_watched(self) -> bool:
        return not (self.removed_at or self.paused_at)

    @property
    def selector(self) -> Selector:
        return Selector.model_validate(self.selection)

    @hybrid_property
    def longest_run_seconds(self) -> float:
        """The most that a run may take, with all of its attempts."""
        return self.timeout_seconds * (1 + self.retries)

    def fit(self, runner: Runner) -> Fit:
        return Fit.of(self.needs, runner.abilities)


class MonitorVersion(Base):
    __tablename__ = "monitor_versions"

    monitor_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("monitors.id"), primary_key=True)
    version: Mapped[int] = mapped_column(primary_key=True)
    path: Mapped[str]
    hash: Mapped[str] = mapped_column(sa.ForeignKey("blobs.hash"))
    definition: Mapped[dict[str, Any]]
    created_by: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)

    @property
    def monitor(self) -> model.Monitor:
        """The monitor as this version defines it, with every setting of its file."""
        return model.Monitor.model_validate(self.definition)


class MonitorState(Base):
    """A monitor on a runner that it selects, with its latest scheduled run there."""

    __tablename__ = "monitor_states"

    monitor_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("monitors.id"), primary_key=True)
    runner_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("runners.id"), primary_key=True, index=True)
    deployed_at: Mapped[datetime] = mapped_column(default=now)
    run_id: Mapped[uuid.UUID | None]
    result: Mapped[Result | None]
    error: Mapped[str | None]
    started_at: Mapped[datetime | None]
    duration_ms: Mapped[int | None]
    steps: Mapped[list[dict[str, Any]] | None] = mapped_column(deferred=True)
    trail: Mapped[list[dict[str, Any]]] = mapped_column(deferred=True, server_default="[]")
    """A `Trail`."""
    failing_since: Mapped[datetime | None]
    passed_at: Mapped[datetime | None]
    certificate_expires_at: Mapped[datetime | None]
    """The first expiry among the certificates of the latest run that met any."""
    passed_runs: Mapped[int] = mapped_column(default=0)
    failed_runs: Mapped[int] = mapped_column(default=0)
    error_runs: Mapped[int] = mapped_column(default=0)
    skipped_runs: Mapped[int] = mapped_column(default=0)
    overdue_at: Mapped[datetime] = query_expression()

    runner: Mapped[Runner] = relationship(lazy="joined", innerjoin=True, viewonly=True)


class Run(Owned):
    __tablename__ = "runs"
    __table_args__ = (
        sa.Index(None, "project_id", "started_at", "id"),
        # With the result in it, retention counts a monitor's runs without reading their rows.
        sa.Index(None, "monitor_id", "started_at", "id", postgresql_include=["result"]),
    )

    monitor_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("monitors.id"))
    monitor_version: Mapped[int]
    runner_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("runners.id"))
    triggered_by: Mapped[str | None]
    """Who asked for the run; None for a scheduled run."""
    request_id: Mapped[uuid.UUID | None] = mapped_column(index=True)
    result: Mapped[Result]
    started_at: Mapped[datetime]
    duration_ms: Mapped[int]
    steps: Mapped[list[dict[str, Any]]]
    output: Mapped[str]
    blocked: Mapped[list[str]]
    error: Mapped[str | None]
    script_line: Mapped[int | None]
    file_line: Mapped[int | None]
    origin: Mapped[dict[str, Any] | None]
    """For a promoted monitor, the `SourceStep` that failed."""
    page_url: Mapped[str | None]
    page_log: Mapped[dict[str, Any] | None]
    """The `PageLog` of the failure."""
    evidence_error: Mapped[str | None]
    earlier_attempts: Mapped[list[dict[str, Any]]] = mapped_column(default=list, server_default="[]")
    """Each `FailedAttempt` before the attempt that the other columns describe."""
    flaky: Mapped[bool] = mapped_column(default=False, server_default=sa.false())
    degraded: Mapped[bool] = mapped_column(default=False, server_default=sa.false())
    degraded_reason: Mapped[str | None]
    """Why a run that passed is not healthy."""

    monitor: Mapped[Monitor] = relationship(lazy="joined", innerjoin=True, viewonly=True)
    runner: Mapped[Runner] = relationship(lazy="joined", innerjoin=True, viewonly=True)

    @property
    def failed_steps(self) -> list[int]:
        """The positions of the steps that went wrong, from 0. Unless the runner marked them, that is the last."""
        if self.result == Result.PASSED or not self.steps:
            return []
        return [at for at, step in enumerate(self.steps) if step.get("failed")] or [len(self.steps) - 1]

    @property
    def failed_step(self) -> str | None:
        return self.steps[self.failed_steps[0]]["name"] if self.failed_steps else None


class RunReceipt(Base):
    """The proof that a run was received.

    Outlives its run, so that a run which retention has deleted is not taken a second time.
    """

    __tablename__ = "run_receipts"
    __table_args__ = (sa.Index(None, "runner_id", "received_at"),)

    run_id: Mapped[uuid.UUID] = mapped_column(primary_key=True)
    runner_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("runners.id"))
    received_at: Mapped[datetime] = mapped_column(default=now)
