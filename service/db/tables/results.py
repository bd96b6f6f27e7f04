import uuid
from collections.abc import Collection, Sequence
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from wayline.service.core.results.history import RowResult, joint_trend
from wayline.service.core.results.model import worst_status
from wayline.service.db.base import Base, Owned
from wayline.service.db.tables.scenarios import Scenario


class ScenarioStatus(StrEnum):
    PASSED = auto()
    SKIPPED = auto()
    UNKNOWN = auto()
    PENDING = auto()
    UNDEFINED = auto()
    AMBIGUOUS = auto()
    FAILED = auto()


class ResultImport(Owned):
    """A bundle or a lone report."""

    __tablename__ = "result_imports"
    __table_args__ = (sa.UniqueConstraint("project_id", "digest"), sa.Index(None, "project_id", "created_at", "id"))

    digest: Mapped[str]
    os: Mapped[str]
    commit_sha: Mapped[str | None]
    cli_version: Mapped[str | None]
    run_url: Mapped[str | None]
    ran_at: Mapped[datetime]
    imported_by: Mapped[str]
    run_errors: Mapped[list[str]]
    matched_count: Mapped[int]
    unmatched_count: Mapped[int]
    unmatched: Mapped[list[dict[str, Any]]] = mapped_column(deferred=True, deferred_raiseload=True)


class LastResult(Base):
    """A scenario's newest result on one system in one pass. An outline's rows are kept apart, and summed up."""

    __tablename__ = "last_results"

    scenario_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("scenarios.id"), primary_key=True)
    os: Mapped[str] = mapped_column(primary_key=True)
    pass_name: Mapped[str] = mapped_column(primary_key=True)
    import_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("result_imports.id"))
    meaning: Mapped[str]
    """The scenario's meaning when the result was imported."""
    status: Mapped[ScenarioStatus]
    attempts: Mapped[int]
    duration_ms: Mapped[float]
    error: Mapped[str | None]
    rows_run: Mapped[int]
    rows_passed: Mapped[int]
    rows_missing: Mapped[int] = mapped_column(server_default="0")
    stored_rows: Mapped[list[dict[str, Any]]] = mapped_column(server_default="[]")
    """Each row's `RowResult`. It is empty for a result that the first release stored."""
    flaky: Mapped[bool] = mapped_column(server_default="false")
    flaky_commit: Mapped[str | None]
    failing_since: Mapped[datetime | None]
    failing_since_commit: Mapped[str | None]
    usual_duration_ms: Mapped[float | None]
    recent_duration_ms: Mapped[float | None]

    source: Mapped[ResultImport] = relationship(lazy="joined", innerjoin=True, viewonly=True)
    scenario: Mapped[Scenario] = relationship(lazy="joined", innerjoin=True, viewonly=True)

    @property
    def outdated(self) -> bool:
        return self.meaning != self.scenario.current.meaning

    @property
    def rows(self) -> list[RowResult]:
        return [RowResult.model_validate(row) for row in self.stored_rows]

    def sum_up(self, rows: Sequence[RowResult], expected_keys: Collection[str]) -> None:
        """Keeps these results of rows, and takes the worst of them as the scenario's."""
        status = worst_status(row.status for row in rows)
        self.stored_rows = [row.model_dump(mode="json", exclude_defaults=True) for row in rows]
        self.status = ScenarioStatus(status)
        self.error = next((row.error for row in rows if row.status == status and row.error), None)
        self.attempts = max(row.attempts for row in rows)
        self.duration_ms = sum(row.duration_ms for row in rows)
        self.rows_run = len(rows)
        self.rows_passed = sum(row.status == "passed" for row in rows)
        self.rows_missing = len(set(expected_keys) - {row.key for row in rows})
        for name, value in joint_trend([row.trend for row in rows]):
            setattr(self, name, value)


class PastResult(Base):
    """How one row of a scenario ended in one import. Only each row's newest are kept, for every system and pass."""

    __tablename__ = "past_results"
    __table_args__ = (sa.Index(None, "scenario_id", "ran_at"),)

    id: Mapped[int] = mapped_column(sa.BigInteger, sa.Identity(), primary_key=True)
    scenario_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("scenarios.id"))
    os: Mapped[str]
    pass_name: Mapped[str]
    row_key: Mapped[str]
    example: Mapped[dict[str, str]]
    import_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("result_imports.id"))
    ran_at: Mapped[datetime]
    commit_sha: Mapped[str | None]
    status: Mapped[ScenarioStatus]
    attempts: Mapped[int]
    duration_ms: Mapped[float]


class ResultTrend(StrEnum):
    FLAKY = auto()
    SLOWER = auto()
    FAILING = auto()

    @property
    def condition(self) -> sa.ColumnElement[bool]:
        """The condition under which a last result has this trend."""
        return {
            ResultTrend.FLAKY: LastResult.flaky.is_(True),
            ResultTrend.SLOWER: LastResult.recent_duration_ms.is_not(None),
            ResultTrend.FAILING: LastResult.status.not_in([ScenarioStatus.PASSED, ScenarioStatus.SKIPPED]),
        }[self]
