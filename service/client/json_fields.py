"""The shapes of the JSON scalars in replies. Each declares what clients read, and ignores the rest."""

from pydantic import TypeAdapter

from wayline.service.core.shape import Shape


class StepProgress(Shape):
    """An entry of `RunnerRequest.progress`: a step of the run has started or ended."""

    number: int
    name: str
    status: str
    duration_ms: int


def read_progress(progress: object) -> list[StepProgress]:
    return TypeAdapter(list[StepProgress]).validate_python(progress)


class DiscoveryOutcome(Shape):
    journey_ids: list[str]


class AlignmentOutcome(Shape):
    alignment_id: str | None
    """None if the journey changed while the job ran."""


class PromotionOutcome(Shape):
    promoted: bool
    path: str | None = None
    cause: str | None = None
    """Why the journey was not promoted. A dry run that passed has no cause."""


class AssistantOutcome(Shape):
    proposal_id: str | None
    explanation: str
    draft: str | None
    """A monitor file that could not be tried, and so was not proposed."""
