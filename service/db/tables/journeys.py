import uuid
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column, relationship

from wayline.service.db.base import Base, Owned, now
from wayline.service.db.tables.proposals import Proposal
from wayline.service.db.tables.scenarios import Revision, Scenario


class JourneyStatus(StrEnum):
    DRAFT = auto()
    APPROVED = auto()
    STALE = auto()
    ARCHIVED = auto()


class FeedbackKind(StrEnum):
    REORDER = auto()
    REMOVE_STEP = auto()
    REPLACE_WITH = auto()
    ADD_BEFORE = auto()
    ADD_AFTER = auto()
    RENAME = auto()
    FREE_TEXT = auto()
    RESCOPE = auto()


class Journey(Owned):
    __tablename__ = "journeys"
    __table_args__ = (sa.Index(None, "project_id", "name", "id"),)

    name: Mapped[str]
    persona: Mapped[str]
    description: Mapped[str]
    status: Mapped[JourneyStatus]
    version: Mapped[int]
    created_by: Mapped[str]
    updated_at: Mapped[datetime]
    approved_version: Mapped[int | None]
    approved_by: Mapped[str | None]
    approved_at: Mapped[datetime | None]


class JourneyStep(Base):
    __tablename__ = "journey_steps"
    __table_args__ = (
        sa.CheckConstraint("num_nonnulls(scenario_id, proposal_id) = 1", name="scenario_or_proposal"),
        sa.ForeignKeyConstraint(
            ["scenario_id", "revision"], ["revisions.scenario_id", "revisions.number"], match="FULL"
        ),
        sa.UniqueConstraint("journey_id", "position"),
    )

    id: Mapped[uuid.UUID] = mapped_column(primary_key=True)
    journey_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("journeys.id"))
    position: Mapped[int]
    """The step's position in the journey, from 1."""
    scenario_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("scenarios.id"), index=True)
    revision: Mapped[int | None]
    """The scenario as it was last approved, or else as it was added."""
    proposal_id: Mapped[uuid.UUID | None] = mapped_column(sa.ForeignKey("proposals.id"), index=True)
    reason: Mapped[str]

    scenario: Mapped[Scenario | None] = relationship(lazy="joined", viewonly=True)
    pinned: Mapped[Revision | None] = relationship(lazy="joined", viewonly=True)
    proposal: Mapped[Proposal | None] = relationship(lazy="joined", viewonly=True)

    @property
    def name(self) -> str:
        subject = self.scenario or self.proposal
        return subject.name if subject else ""

    @property
    def implemented(self) -> bool:
        return self.scenario is not None and self.scenario.implemented

    @property
    def changed(self) -> bool:
        if not (self.scenario and self.pinned):
            return False
        return self.scenario.deleted_at is not None or self.scenario.current.meaning != self.pinned.meaning


class JourneyVersion(Base):
    __tablename__ = "journey_versions"

    journey_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("journeys.id"), primary_key=True)
    version: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    persona: Mapped[str]
    description: Mapped[str]
    steps: Mapped[list[dict[str, Any]]]
    summary: Mapped[str]
    undo_to: Mapped[int | None]
    """The version that undoing this one restores."""
    created_by: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)


class Feedback(Owned):
    __tablename__ = "feedback"

    journey_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("journeys.id"), index=True)
    step_id: Mapped[uuid.UUID | None]
    """The step that the feedback is about. It has no foreign key, because feedback outlives its step."""
    step_name: Mapped[str | None]
    kind: Mapped[FeedbackKind]
    text: Mapped[str]
    author: Mapped[str]
    resolved_at: Mapped[datetime | None]
