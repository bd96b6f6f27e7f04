import uuid
from datetime import datetime
from enum import StrEnum, auto

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.db.base import Base


class ScenarioVerdict(StrEnum):
    PROVEN = auto()
    UNPROVEN = auto()
    INCONCLUSIVE = auto()
    NOT_APPLICABLE = auto()


class LastVerdict(Base):
    """What `wayline prove` last found of a scenario."""

    __tablename__ = "last_verdicts"

    scenario_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("scenarios.id"), primary_key=True)
    meaning: Mapped[str]
    """The hash of the steps that were proved."""
    verdict: Mapped[ScenarioVerdict]
    reason: Mapped[str]
    waiver: Mapped[str | None]
    recorded_by: Mapped[str]
    recorded_at: Mapped[datetime]
