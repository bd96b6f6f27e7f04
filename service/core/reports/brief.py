"""Results as an import holds them. Of a step it knows only the text, so scenarios can share their steps."""

from collections.abc import Callable, Iterable

from wayline.service.core.errors import BadInput
from wayline.service.core.results.model import MAX_ERROR_CHARACTERS, ScenarioResult, StepResult, reported_error

MAX_IMPORT_BYTES = 64 * 1024 * 1024
"""An import is one request, and no request may be larger."""
Keep = Callable[[ScenarioResult], ScenarioResult]
"""Gives what a reader keeps of each scenario."""


class SharedSteps(dict[str, StepResult]):
    """One step for each text."""

    def __missing__(self, text: str) -> StepResult:
        return self.setdefault(text, StepResult(text=text, status="unknown"))

    def brief(self, scenario: ScenarioResult) -> ScenarioResult:
        error = scenario.error and reported_error(str(scenario.error)[:MAX_ERROR_CHARACTERS])
        return scenario.model_copy(update={"parts": [self[step.text] for step in scenario.steps], "error": error})


def check_import_size(scenarios: Iterable[ScenarioResult]) -> None:
    """Refuses results that are certain not to fit, before a request is built of them."""
    size = sum(
        len(str(scenario.error or "")) + sum(len(step.text) for step in scenario.parts) for scenario in scenarios
    )
    if size > MAX_IMPORT_BYTES:
        found = f"the steps and errors of these results have {size:,} characters"
        raise BadInput(f"{found}, but an import may have {MAX_IMPORT_BYTES >> 20} MiB; import one shard at a time")


def whole(scenario: ScenarioResult) -> ScenarioResult:
    return scenario
