"""The result of one run of a monitor. Runners spool and deliver it in this form."""

from wayline.service.core.results.verdicts import Verdict
from wayline.service.core.shape import Shape


class StepTiming(Shape):
    name: str
    duration_ms: int


class RunError(Shape):
    message: str
    line: int | None = None
    """The line at fault, counted from the script's first line."""


class RunResult(Shape):
    """One run of a monitor's script. When it did not pass, the last step is the one that failed."""

    result: Verdict
    duration_ms: int
    steps: list[StepTiming] = []
    error: RunError | None = None
    output: str = ""
    blocked: list[str] = []
