import uuid
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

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
    """A scenario's newest result on one system in one pass. An outline's rows make one."""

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

    source: Mapped[ResultImport] = relationship(lazy="joined", innerjoin=True, viewonly=True)
    scenario: Mapped[Scenario] = relationship(lazy="joined", innerjoin=True, viewonly=True)

    @property
    def outdated(self) -> bool:
        return self.meaning != self.scenario.current.meaning
