"""The one shape that every runner's results take."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Literal, get_args
from urllib.parse import unquote, urlsplit

from pydantic import BeforeValidator, FiniteFloat

from wayline.service.core.shape import Shape
from wayline.service.core.text import storable

Status = Literal["passed", "skipped", "unknown", "pending", "undefined", "ambiguous", "failed"]
"""From best to worst. `unknown` is for what a report started and never finished."""
STATUSES: tuple[Status, ...] = get_args(Status)
MAX_ERROR_CHARACTERS = 4_000
"""What the service keeps of an error."""

Text = Annotated[str, BeforeValidator(lambda value: storable(value) if isinstance(value, str) else value)]


class StepResult(Shape):
    text: Text
    status: Status
    keyword: Text = ""
    line: int | None = None
    is_hook: bool = False
    duration_ms: FiniteFloat = 0
    error: Text | None = None


class ScenarioResult(Shape):
    """A scenario, or one row of an outline, as its last attempt left it."""

    path: Text
    """The feature's path, as the runner wrote it but with forward slashes and no URI scheme."""
    feature: Text = ""
    name: Text
    line: int | None = None
    """The row's for an outline, where the report gives it; otherwise the scenario's."""
    example: dict[Text, Text] | None = None
    """An outline's row by column, where the report or the feature gives it."""
    tags: list[Text] = []
    status: Status
    attempts: int = 1
    duration_ms: FiniteFloat = 0
    error: Text | None = None
    steps: list[StepResult] = []
    """With the Background's steps and the hooks, in the order that they ran."""


class Report(Shape):
    scenarios: list[ScenarioResult] = []
    errors: list[Text] = []
    """What went wrong outside any scenario, such as a hook before all of them."""
    runner: Text | None = None
    os: Text | None = None
    started_at: datetime | None = None

    @property
    def outcome(self) -> Literal["passed", "failed"]:
        fine = all(scenario.status in {"passed", "skipped"} for scenario in self.scenarios)
        return "passed" if fine and not self.errors else "failed"

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(scenario.status for scenario in self.scenarios)
        return {"total": len(self.scenarios), **{status: found[status] for status in STATUSES}}


def worst(statuses: Iterable[Status]) -> Status:
    return max(statuses, key=STATUSES.index, default="passed")


def first_error(steps: Iterable[StepResult]) -> str | None:
    return next((step.error for step in steps if step.error and step.status != "skipped"), None)


def feature_path(uri: str) -> str:
    path = unquote(urlsplit(uri).path) if uri.startswith(("file:", "classpath:")) else uri
    return path.replace("\\", "/").removeprefix("./")
