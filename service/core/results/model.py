"""The result of an execution. Our own executor and the readers of Cucumber reports both produce this model.

The JSON that commands print and that the service stores is written by `json_forms`, so a new field changes neither.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, ConfigDict, Field, FiniteFloat

from wayline.service.core.gherkin.model import StepKind
from wayline.service.core.results.verdicts import Cause, Verdict, verdict_of, worst
from wayline.service.core.shape import Shape
from wayline.service.core.text import storable

Status = Literal["passed", "skipped", "unknown", "pending", "undefined", "ambiguous", "failed"]
"""Cucumber's statuses for a step or a scenario, from best to worst. What started and never finished is `unknown`."""
STATUSES: tuple[Status, ...] = get_args(Status)
FAULTLESS: frozenset[Status] = frozenset({"passed", "skipped"})
"""The statuses that do not fail an execution."""
MAX_ERROR_CHARACTERS = 4_000
"""How much of an error's message the service keeps."""

Text = Annotated[str, BeforeValidator(lambda value: storable(value) if isinstance(value, str) else value)]
"""A string from outside, with the characters that a database cannot store replaced."""


class _Result(Shape):
    # Much of a result is derived. Passing a derived value must fail, since ignoring it could hide a failure.
    model_config = ConfigDict(extra="forbid")


class StepError(Shape):
    message: str
    cause: Cause
    path: str | None = None
    line: int | None = None
    exception: str | None = Field(default=None, exclude=True)
    """The type of the exception, where a report gives it."""

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}" if self.path else self.message

    soft: bool = Field(default=False, exclude=True)
    """Whether only soft checks failed, so that what follows still runs."""


class Attachment(Shape):
    name: str
    media_type: str
    content: bytes


class Activity(Shape):
    """What a step did, including the calls that failed. Only our own executor counts this."""

    actions: int = 0
    """Calls that can change the page or the target."""
    reads: int = 0
    """Looks at the page or at a response. `waitFor` is a read and a check."""
    checks: int = 0
    """Calls of `assert` and `waitFor`."""
    glances: int = 0
    """Reads by `find` or `count` that saw nothing, and so judged absence without waiting."""


class StepResult(_Result):
    """The result of a Gherkin step or of a hook. Until it has run it is `skipped`."""

    keyword: Text = ""
    """The keyword with the space that follows it, as in "Given "."""
    text: Text
    kind: StepKind = "unknown"
    line: int | None = None
    background: bool = False
    is_hook: bool = False
    status: Status = "skipped"
    duration_ms: FiniteFloat = 0
    error: StepError | None = None
    output: str = ""
    snippet: str | None = None
    """A definition to paste, for an undefined step."""
    activity: Activity = Activity()
    attachments: list[Attachment] = Field(default=[], exclude=True)
    """What a Cucumber runner attached to the step, if the report's reader was asked to keep that."""

    @property
    def title(self) -> str:
        return self.keyword + self.text

    @property
    def verdict(self) -> Verdict:
        if self.status in FAULTLESS:
            return "passed"
        # A missing definition is work still to do, not a broken script.
        if self.status == "undefined" or not self.error:
            return "failed"
        return verdict_of(self.error.cause)


class ScenarioResult(_Result):
    """The result of a scenario, or of one row of an outline. After retries it is the last try's."""

    path: Text
    """The feature's path as its runner wrote it, but with forward slashes and no URI scheme."""
    feature: Text = ""
    """The feature's name, where a report gives it."""
    name: Text
    line: int | None = None
    """The line of an outline's row where that is known, and otherwise the scenario's."""
    example: dict[Text, Text] | None = None
    """An outline's row by column, where a report gives it."""
    row_label: Text | None = None
    """pytest's name for an outline's row, which is all that tells some rows apart in pytest-bdd's report."""
    tags: list[Text] = []
    status: Status = "skipped"
    attempts: int = 1
    duration_ms: FiniteFloat = 0
    error: StepError | None = None
    """The first thing that went wrong in the scenario."""
    parts: list[StepResult] = []
    """The steps, the Background's included, and the hooks, in the order that they ran."""
    lists_steps: bool = True
    """False where the report's format has no steps, so that their absence says nothing."""

    @property
    def flaky(self) -> bool:
        return self.status == "passed" and self.attempts > 1

    @property
    def steps(self) -> list[StepResult]:
        return [part for part in self.parts if not part.is_hook]

    @property
    def hooks(self) -> list[StepResult]:
        return [part for part in self.parts if part.is_hook]

    @property
    def verdict(self) -> Verdict:
        own: Verdict = "passed" if self.status in FAULTLESS else "failed"
        return worst([own, *(part.verdict for part in self.parts)])


class ExecutionResult(_Result):
    """The result of one pass over scenarios. Its verdict is derived, so it cannot read better than its parts."""

    scenarios: list[ScenarioResult] = []
    outside_errors: list[StepError] = []
    """What went wrong outside any scenario, such as a reset or a hook before all of them."""
    earliest_error: StepError | None = None
    """Set by `combine`, after which the order of the lists no longer shows which error came first."""
    duration_ms: int = 0
    """How long our own executor took. It is 0 for a report."""
    blocked: list[str] = []
    """The hosts that the guard kept a page from reaching."""
    cucumber_runner: Text | None = None
    os: Text | None = None
    started_at: datetime | None = None

    @property
    def result(self) -> Verdict:
        inside = [scenario.verdict for scenario in self.scenarios]
        outside = [verdict_of(error.cause) for error in self.outside_errors]
        return worst(inside + outside)

    @property
    def error(self) -> StepError | None:
        """The first thing that went wrong, in a scenario or outside one."""
        inside = [scenario.error for scenario in self.scenarios if scenario.status not in FAULTLESS]
        return next(filter(None, [self.earliest_error, *inside, *self.outside_errors]), None)

    @property
    def counts(self) -> dict[str, int]:
        """How many scenarios there are in `total`, and how many have each status."""
        found = Counter(scenario.status for scenario in self.scenarios)
        return {"total": len(self.scenarios), **{status: found[status] for status in STATUSES}}


def worst_status(statuses: Iterable[Status]) -> Status:
    return max(statuses, key=STATUSES.index, default="passed")


def first_error(parts: Iterable[StepResult]) -> StepError | None:
    return next((part.error for part in parts if part.error and part.status != "skipped"), None)


def reported_error(message: str, exception: str | None = None) -> StepError:
    """An error of which a Cucumber runner's report gives only the message."""
    return StepError(message=storable(message), cause="unknown", exception=exception)


def combine(results: Sequence[ExecutionResult]) -> ExecutionResult:
    """Joins executions that ran one after another into one."""
    blocked = [host for result in results for host in result.blocked]
    return ExecutionResult(
        scenarios=[scenario for result in results for scenario in result.scenarios],
        outside_errors=[error for result in results for error in result.outside_errors],
        earliest_error=next((result.error for result in results if result.error), None),
        duration_ms=sum(result.duration_ms for result in results),
        blocked=list(dict.fromkeys(blocked)),
    )
