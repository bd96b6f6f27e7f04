import uuid
from datetime import datetime
from enum import StrEnum, auto

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.orm import Mapped, column_property, mapped_column, relationship

from wayline.service.db.base import AnyText, Base, Owned, now

PROMISED = "strpos(words, '@promise') > 0"


class FeatureStatus(StrEnum):
    DRAFT = auto()
    IN_PROGRESS = auto()
    COMPLETED = auto()
    MERGED = auto()


class Feature(Owned):
    __tablename__ = "features"
    __table_args__ = (sa.Index(None, "project_id", "path", unique=True, postgresql_where="deleted_at IS NULL"),)

    path: Mapped[str]
    hash: Mapped[str] = mapped_column(sa.ForeignKey("blobs.hash"))
    """The hash of the content that the scenarios were read from."""
    version: Mapped[int]
    name: Mapped[str]
    description: Mapped[str]
    language: Mapped[str]
    personas: Mapped[list[str]]
    status: Mapped[FeatureStatus] = mapped_column(default=FeatureStatus.COMPLETED)
    frozen_hash: Mapped[str | None] = mapped_column(sa.ForeignKey("blobs.hash"))
    frozen_at: Mapped[datetime | None]
    deleted_at: Mapped[datetime | None]


class Revision(Base):
    """A scenario as it once stood. Never changed."""

    __tablename__ = "revisions"

    scenario_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("scenarios.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]
    background: Mapped[str]
    meaning: Mapped[str]
    steps_digest: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)


class Scenario(Owned):
    __tablename__ = "scenarios"
    __table_args__ = (
        sa.Index(None, "project_id", "deleted_at"),
        sa.Index(None, "feature_id", "position"),
        sa.Index("scenarios_promised_index", "project_id", postgresql_where=sa.text(PROMISED)),
    )

    feature_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("features.id"))
    position: Mapped[int]
    line: Mapped[int]
    name: Mapped[str]
    rule: Mapped[str | None]
    tags: Mapped[list[str]] = mapped_column(ARRAY(AnyText))
    """The scenario's own and inherited tags."""
    words: Mapped[str] = mapped_column(deferred=True, deferred_raiseload=True)
    """What search reads: names, steps and tags, case-folded."""
    revision: Mapped[int]
    implemented_mark: Mapped[bool | None] = mapped_column()
    deleted_at: Mapped[datetime | None] = mapped_column()

    feature: Mapped[Feature] = relationship(lazy="joined", viewonly=True)
    current: Mapped[Revision] = relationship(
        primaryjoin="and_(foreign(Scenario.id) == Revision.scenario_id, foreign(Scenario.revision) == Revision.number)",
        lazy="joined",
        viewonly=True,
    )
    implemented: Mapped[bool] = column_property(
        deleted_at.is_(None)
        & sa.func.coalesce(
            implemented_mark,
            ~tags.contains(["@wip"])
            & sa.select(Feature.status.in_([FeatureStatus.COMPLETED, FeatureStatus.MERGED]))
            .where(Feature.id == feature_id)
            .correlate_except(Feature)
            .scalar_subquery(),
        )
    )
