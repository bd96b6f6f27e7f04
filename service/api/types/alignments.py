import difflib
from datetime import datetime

import strawberry

from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, column, field, object_type
from wayline.service.core.journeys import aligned
from wayline.service.db.tables import alignments as tables
from wayline.service.db.tables.journeys import Journey, JourneyStatus


@object_type
class AlignedScenario(Backed):
    """A scenario of an aligned feature, and its source."""

    row: strawberry.Private[aligned.AlignedScenario]
    position: int = column("The position of the scenario's step in the journey, from 1.")
    name: str = column("The aligned scenario's name.")
    line: int = column("The scenario's line in the aligned feature.")
    scenario_id: strawberry.ID = column("The id of the source scenario.")
    source_path: str = column("The path of the source scenario's file.")
    tags: list[str] = column("The source scenario's own and inherited tags.")


@object_type
class Alignment(Backed):
    """One version of a journey as one feature whose scenarios run in order on shared data."""

    row: strawberry.Private[tables.Alignment]
    id: strawberry.ID = column("The alignment's id.")
    journey_id: strawberry.ID = column("The id of the journey that was aligned.")
    journey_version: int = column("The journey's version that the alignment was made from.")
    job_id: strawberry.ID = column("The id of the job that made the alignment.")
    model: str | None = column("The language model that made the alignment; null where rules did.")
    path: str = column("The path at which `wayline pull` writes the aligned feature.")
    text: str = column("The text of the aligned feature.")
    source_text: str = column("The source scenarios with their Backgrounds, laid out like `text`.")
    notes: list[str] = column("What the alignment changed and why, and what it left alone.")
    created_at: datetime = column("When the alignment was made.")

    @field
    def scenarios(self) -> list[AlignedScenario]:
        """The aligned scenarios, one for each step of the journey."""
        return [AlignedScenario(row=scenario) for scenario in self.row.scenarios]

    @field
    def diff(self) -> str:
        """A unified diff from `sourceText` to `text`; empty if nothing was changed."""
        old = self.row.source_text.split("\n")
        new = self.row.text.split("\n")
        return "\n".join(difflib.unified_diff(old, new, "sources", "aligned", lineterm=""))

    @field
    async def outdated(self, info: Info) -> bool:
        """Whether the journey is no longer approved at the version that was aligned."""
        journey = await info.context.row(Journey, self.row.journey_id)
        return (journey.status, journey.version) != (JourneyStatus.APPROVED, self.row.journey_version)
