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
    position: int = column("Of its step in the journey, from 1.")
    name: str = column("Its name.")
    line: int = column("Its line in the aligned feature.")
    scenario_id: strawberry.ID = column("The source scenario.")
    source_path: str = column("The source's file.")
    tags: list[str] = column("The source's own and inherited tags.")


@object_type
class Alignment(Backed):
    """One version of a journey as one feature whose scenarios run in order on shared data."""

    row: strawberry.Private[tables.Alignment]
    id: strawberry.ID = column("Its id.")
    journey_id: strawberry.ID = column("Its journey.")
    journey_version: int = column("The version that it was made from.")
    job_id: strawberry.ID = column("The job that made it.")
    model: str | None = column("The model that did the work; null where rules did.")
    path: str = column("Where `pull` puts it.")
    text: str = column("The feature.")
    source_text: str = column("The source scenarios with their Backgrounds, laid out like `text`.")
    notes: list[str] = column("What was changed and why, and what was left alone.")
    created_at: datetime = column("When it was made.")

    @field
    def scenarios(self) -> list[AlignedScenario]:
        """One for each step of the journey."""
        return [AlignedScenario(row=scenario) for scenario in self.row.scenarios]

    @field
    def diff(self) -> str:
        """A unified diff from `sourceText` to `text`; empty if nothing was changed."""
        old, new = self.row.source_text.split("\n"), self.row.text.split("\n")
        return "\n".join(difflib.unified_diff(old, new, "sources", "aligned", lineterm=""))

    @field
    async def outdated(self, info: Info) -> bool:
        """Whether the journey is no longer approved at that version."""
        journey = await info.context.row(Journey, self.row.journey_id)
        return (journey.status, journey.version) != (JourneyStatus.APPROVED, self.row.journey_version)
