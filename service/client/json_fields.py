"""The shapes of JSON scalars that only clients read. Jobs' outcomes are in `core.kinds.outcomes`."""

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
