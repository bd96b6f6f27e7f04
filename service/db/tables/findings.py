import uuid
from datetime import datetime
from enum import StrEnum, auto

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from wayline.service.db.base import Base
from wayline.service.db.tables.scenarios import Feature


class Severity(StrEnum):
    ERROR = auto()
    WARNING = auto()
    INFO = auto()


class Check(Base):
    """The last check of a project's working copy."""

    __tablename__ = "checks"

    project_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("projects.id"), primary_key=True)
    inputs_digest: Mapped[str]
    definition_count: Mapped[int]
    steps_checked: Mapped[bool]
    error_count: Mapped[int]
    warning_count: Mapped[int]
    info_count: Mapped[int]
    checked_by: Mapped[str]
    checked_at: Mapped[datetime]


class Finding(Base):
    __tablename__ = "findings"

    project_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("checks.project_id"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str]
    severity: Mapped[Severity]
    path: Mapped[str]
    line: Mapped[int]
    message: Mapped[str]
    file_hash: Mapped[str | None]
    feature_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("features.id"), index=True)
    scenario_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("scenarios.id"))

    feature: Mapped[Feature | None] = relationship(lazy="joined", viewonly=True)

    @property
    def outdated(self) -> bool:
        return self.feature is not None and (self.feature.hash != self.file_hash or bool(self.feature.deleted_at))
