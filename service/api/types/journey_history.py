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
    id: strawberry.ID = column("The feedback's id.")
    kind: FeedbackKind = column(
        "The kind of feedback. FREE_TEXT and RESCOPE wait for a refinement; the others were applied at once."
    )
    text: str = column("The comment, or the edit in words.")
    step_id: strawberry.ID | None = column("The id of the step that the feedback is about; null for the whole journey.")
    step_name: str | None = column("The name that the step had when the feedback was given.")
    author: str = column("Who gave the feedback.")
    created_at: datetime = column("When the feedback was given.")

    @field
    def resolved(self) -> bool:
        """Whether the feedback was applied, or used by a refinement."""
        return self.row.resolved_at is not None


@object_type
class VersionStep(Backed):
    """A step as one version had it."""

    row: strawberry.Private[content.Step]
    name: str = column("The step's name in that version.")
    scenario_id: strawberry.ID | None = column("The id of the step's scenario.")
    proposal_id: strawberry.ID | None = column("The id of the proposal that the step waited on.")


@object_type
class JourneyVersion(Backed):
    """A journey as it once stood."""

    row: strawberry.Private[tables.JourneyVersion]
    version: int = column("The version's number, from 1.")
    name: str = column("The journey's name in this version.")
    persona: str = column("The journey's persona in this version.")
    summary: str = column("The change that made this version.")
    created_by: str = column("Who made the version.")
    created_at: datetime = column("When the version was made.")

    @field
    def steps(self) -> list[VersionStep]:
        """The journey's steps in this version, in order."""
        return [VersionStep(row=step) for step in content.content_at(self.row).steps]


@object_type
class ComparedStep(Backed):
    """What became of a step between two versions."""

    row: strawberry.Private[compare.ComparedStep]
    change: StepChange = column("What happened to the step between the two versions.")
    name: str = column("The step's name.")
    old_position: int | None = column("The step's position in the old version.")
    new_position: int | None = column("The step's position in the new version.")
