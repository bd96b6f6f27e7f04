"""Reads JSON scalars that both commands and screens show. Jobs' outcomes are in `core.kinds.outcomes`."""

from pydantic import TypeAdapter

from wayline.service.core.monitors.protocol import StepProgress

_PROGRESS = TypeAdapter(list[StepProgress])


def read_progress(progress: object) -> list[StepProgress]:
    """The entries of `RunnerRequest.progress`."""
    return _PROGRESS.validate_python(progress)
