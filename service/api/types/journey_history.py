from datetime import datetime

import strawberry

from wayline.service.api.fields import Backed, column, field, object_type
from wayline.service.db.tables import journeys as tables
from wayline.service.db.tables.journeys import FeedbackKind
from wayline.service.domains.journeys import compare, content
from wayline.service.domains.journeys.compare import StepChange


@object_type
class Feedback(Backed):
    """An edit that was made to a journey, or a wish in words."""

    row: strawberry.Private[tables.Feedback]
    id: strawberry.ID = column("Its id.")
    kind: FeedbackKind = column("FREE_TEXT and RESCOPE wait for a refinement; the others were applied at once.")
    text: str = column("What was said or done.")
    step_id: strawberry.ID | None = column("The step that it is about; null for the whole journey.")
    step_name: str | None = column("What that step was called.")
    author: str = column("Who gave it.")
    created_at: datetime = column("When.")

    @field
    def resolved(self) -> bool:
        """Whether it was applied or consumed."""
        return self.row.resolved_at is not None


@object_type
class VersionStep(Backed):
    """A step as one version had it."""

    row: strawberry.Private[content.Step]
    name: str = column("What it was called then.")
    scenario_id: strawberry.ID | None = column("Its scenario.")
    proposal_id: strawberry.ID | None = column("The proposal that it waited on.")


@object_type
class JourneyVersion(Backed):
    """A journey as it once stood."""

    row: strawberry.Private[tables.JourneyVersion]
    version: int = column("From 1.")
    name: str = column("The journey's name then.")
    persona: str = column("Its persona then.")
    summary: str = column("What made this version.")
    created_by: str = column("Who made it.")
    created_at: datetime = column("When.")

    @field
    def steps(self) -> list[VersionStep]:
        """In order."""
        return [VersionStep(row=step) for step in content.content_at(self.row).steps]


@object_type
class ComparedStep(Backed):
    """What became of a step between two versions."""

    row: strawberry.Private[compare.ComparedStep]
    change: StepChange = column("What happened to it.")
    name: str = column("What it is called.")
    old_position: int | None = column("Where it stood.")
    new_position: int | None = column("Where it stands.")
