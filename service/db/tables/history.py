"""Scheduled runs, added up by the hour, and also by day and by week, so that a long period is few rows."""

import uuid
from datetime import datetime
from decimal import Decimal

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.db.base import Base

HOUR = 1
DAY = 24
WEEK = 7 * DAY


class Rollup(Base):
    """A monitor's span of `hours`. Spans are counted from the Unix epoch."""

    __abstract__ = True

    monitor_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("monitors.id"), primary_key=True, sort_order=-3)
    hours: Mapped[int] = mapped_column(sa.SmallInteger, primary_key=True, sort_order=-2)
    starts_at: Mapped[datetime] = mapped_column(primary_key=True, sort_order=-1)
    project_id: Mapped[uuid.UUID]
    passed: Mapped[int]
    failed: Mapped[int]
    down_seconds: Mapped[float]


class RunRollup(Rollup):
    """The columns are those of a `Tally`."""

    __tablename__ = "run_rollups"
    __table_args__ = (sa.Index(None, "project_id", "starts_at"),)

    errors: Mapped[int]
    degraded: Mapped[int]
    flaky: Mapped[int]
    up_seconds: Mapped[float]
    least_ms: Mapped[int | None]
    most_ms: Mapped[int | None]
    histogram: Mapped[Decimal]


class StepRollup(Rollup):
    """One step of a monitor: how long it took in the runs that passed, and how often a run failed at it."""

    __tablename__ = "step_rollups"
    __table_args__ = (sa.Index(None, "project_id", "expires_at"),)

    step: Mapped[str] = mapped_column(primary_key=True)
    position: Mapped[int]
    passed_ms: Mapped[int] = mapped_column(sa.BigInteger)
    expires_at: Mapped[datetime]
    """Durations are kept only as long as a chart shows them, and failures as long as all history."""
