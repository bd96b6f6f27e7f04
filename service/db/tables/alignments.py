import uuid
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, mapped_column

from wayline.service.core.journeys.aligned import AlignedScenario
from wayline.service.db.base import Owned


class Alignment(Owned):
    """One version of a journey as one feature. Never changed: aligning again adds a row, and the newest counts."""

    __tablename__ = "alignments"
    __table_args__ = (sa.Index(None, "journey_id", "created_at"),)

    journey_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("journeys.id"))
    journey_version: Mapped[int]
    job_id: Mapped[uuid.UUID] = mapped_column(sa.ForeignKey("jobs.id"))
    model: Mapped[str | None]
    """The language model that made the alignment; None where rules did."""
    path: Mapped[str]
    text: Mapped[str]
    source_text: Mapped[str]
    """The source scenarios with their Backgrounds, laid out like `text`."""
    notes: Mapped[list[str]]
    step_map: Mapped[list[dict[str, Any]]]

    @property
    def scenarios(self) -> list[AlignedScenario]:
        return [AlignedScenario.model_validate(scenario) for scenario in self.step_map]
