"""Brings what a Cucumber runner reported into line with the cases that it was asked to run."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from wayline.service.core.gherkin.model import Step
from wayline.service.core.reports.completeness import held_to, path_for
from wayline.service.core.results.model import STATUSES, ScenarioResult, StepResult, first_error, reported_error
from wayline.service.core.suites.assertions import is_assertion
from wayline.service.core.suites.case import Case
from wayline.service.core.suites.writing import Placed


def by_case(
    reported: Sequence[ScenarioResult], placed: Mapping[str, Sequence[Placed]]
) -> tuple[dict[Case, ScenarioResult], list[ScenarioResult]]:
    """Each case's result, and the results that are of no case. A case that ran twice has the worse result."""
    at_line: dict[tuple[str | None, int | None], list[Case]] = defaultdict(list)
    for path, places in placed.items():
        for place in places:
            for line in {place.line, place.scenario_line}:
                at_line[path, line].append(place.case)
    paths = {path: path for path in placed}
    results: dict[Case, ScenarioResult] = {}
    strays = []
    for result in reported:
        candidates = at_line.get((paths.get(result.path) or path_for(result, paths), result.line))
        if not candidates:
            strays.append(result)
            continue
        # Some runners give every row the outline's line. The rows then come in order.
        case = next((case for case in candidates if case not in results), candidates[-1])
        aligned = _aligned(result, case)
        results[case] = max(results.get(case, aligned), aligned, key=_badness)
    return results, strays


def _badness(result: ScenarioResult) -> int:
    return -1 if result.status == "skipped" else STATUSES.index(result.status)


def _aligned(result: ScenarioResult, case: Case) -> ScenarioResult:
    """The result with the source's place, and with one step for each of the case's."""
    if not result.lists_steps:
        result = result.model_copy(update={"parts": _implied_steps(result, case), "lists_steps": True})
    result = held_to(result, [step.text for step in case.steps])
    unreported = list(enumerate(case.steps))[::-1]
    parts = []
    for part in result.parts:
        if unreported and not part.is_hook:
            position, step = unreported.pop()
            part = part.model_copy(update=_written(step, position < case.start))
        parts.append(with_cause(part))
    parts += [StepResult.model_validate(_written(step, position < case.start)) for position, step in unreported[::-1]]
    source = {"path": case.source.path, "line": case.source.line, "name": case.name, "tags": case.tags}
    outcome = {"example": case.row or None, "parts": parts, "error": first_error(parts) or result.error}
    return result.model_copy(update=source | outcome)


def _implied_steps(result: ScenarioResult, case: Case) -> list[StepResult]:
    """Behat's report lists no steps, but a failure's message starts with its step."""
    if result.status == "passed":
        return [StepResult(text=step.text, status="passed") for step in case.steps]
    message = result.error.message if result.error else ""
    steps: list[StepResult] = []
    for step in case.steps:
        before, found, cause = message.partition(f" {step.text}: ")
        if found and len(before.split()) <= 2:
            return [*steps, StepResult(text=step.text, status=result.status, error=reported_error(cause))]
        steps.append(StepResult(text=step.text, status="passed"))
    return []


def _written(step: Step, background: bool) -> dict[str, object]:
    return {"keyword": step.keyword, "text": step.text, "kind": step.kind, "line": step.line, "background": background}


def with_cause(part: StepResult) -> StepResult:
    """The step, with `check` as its error's cause if an assertion failed."""
    if part.status == "failed" and part.error and is_assertion(part.error.message, part.error.exception):
        return part.model_copy(update={"error": part.error.model_copy(update={"cause": "check"})})
    return part
