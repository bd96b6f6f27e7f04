"""What a run of a script, and an execution of scenarios, come to."""

from collections.abc import Iterable, Sequence
from typing import Literal

from wayline.service.core.gherkin.model import StepKind
from wayline.service.core.shape import Shape

Verdict = Literal["passed", "failed", "error"]
"""`failed`: the target is broken. `error`: the script or the machine that ran it is."""

Status = Literal["passed", "skipped", "pending", "undefined", "ambiguous", "failed"]
"""Cucumber's statuses, for a step or a scenario."""

Cause = Literal["check", "action", "timeout", "script", "guard", "bound", "runner"]
"""What ended a script. The first three are the target's fault."""

EXIT_STATUS: dict[Verdict, int] = {"passed": 0, "failed": 1, "error": 3}


def verdict_of(cause: Cause) -> Verdict:
    return "failed" if cause in {"check", "action", "timeout"} else "error"


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=EXIT_STATUS.__getitem__, default="passed")


class StepTiming(Shape):
    name: str
    duration_ms: int


class RunError(Shape):
    message: str
    line: int | None = None
    """Counted from the script's first line."""


class RunResult(Shape):
    """One run of a monitor's script. When it did not pass, the last step is the one that failed."""

    result: Verdict
    duration_ms: int
    steps: list[StepTiming] = []
    error: RunError | None = None
    output: str = ""
    blocked: list[str] = []


class StepError(Shape):
    message: str
    cause: Cause
    path: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}" if self.path else self.message


class Activity(Shape):
    """What a step did, counting attempts that failed."""

    actions: int = 0
    """Calls that can change the page or the target."""
    reads: int = 0
    """Looks at the page or at a response. `waitFor` is a read and a check."""
    checks: int = 0
    """Calls of `assert` and `waitFor`."""
    glances: int = 0
    """Reads by `find` or `count` that saw nothing, and so judged absence without waiting."""


class StepResult(Shape):
    """A Gherkin step, or a hook. Until it has run it is `skipped`."""

    keyword: str
    text: str
    kind: StepKind = "unknown"
    line: int | None = None
    background: bool = False
    status: Status = "skipped"
    duration_ms: int = 0
    error: StepError | None = None
    output: str = ""
    snippet: str | None = None
    """A definition to paste, for an undefined step."""
    activity: Activity = Activity()


class ScenarioResult(Shape):
    name: str
    path: str
    line: int
    tags: list[str] = []
    status: Status = "skipped"
    duration_ms: int = 0
    steps: list[StepResult] = []
    hooks: list[StepResult] = []


class ExecutionResult(Shape):
    result: Verdict
    duration_ms: int
    scenarios: list[ScenarioResult] = []
    error: StepError | None = None
    """The first thing that went wrong, in a step or outside one."""
    blocked: list[str] = []


def combine(results: Sequence[ExecutionResult]) -> ExecutionResult:
    """Executions that ran one after another, as one."""
    return ExecutionResult(
        result=worst(part.result for part in results),
        duration_ms=sum(part.duration_ms for part in results),
        scenarios=[scenario for part in results for scenario in part.scenarios],
        error=next((part.error for part in results if part.error), None),
        blocked=list(dict.fromkeys(host for part in results for host in part.blocked)),
    )
