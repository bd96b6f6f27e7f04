"""Reads Cucumber JSON, in the dialects of Cucumber-JVM, -JS and -Ruby, behave and pytest-bdd."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from wayline.service.core.reports.fields import feature_path, spaced_keyword
from wayline.service.core.results.model import (
    FAULTLESS,
    STATUSES,
    ExecutionResult,
    ScenarioResult,
    Status,
    StepResult,
    first_error,
    reported_error,
    worst_status,
)

Node = dict[str, Any]
_STATUSES: dict[str, Status] = {status: status for status in STATUSES} | {
    "error": "failed",
    "hook_error": "failed",
    "cleanup_error": "failed",
    "untested": "skipped",
    "untested_undefined": "undefined",
    "untested_pending": "pending",
    "pending_warn": "pending",
}


def read_features(features: list[Node]) -> ExecutionResult:
    scenarios: list[ScenarioResult] = []
    unpassed: dict[tuple[object, ...], int] = {}
    for feature in features:
        for element, steps in _scenarios(feature):
            result = _scenario(feature, element, steps)
            # A retry is written as the same scenario again. pytest-bdd tells an outline's rows apart only by id.
            identity = (result.path, result.line, result.name, element.get("id"))
            if (place := unpassed.pop(identity, None)) is None:
                place = len(scenarios)
                scenarios.append(result)
            else:
                scenarios[place] = result.model_copy(update={"attempts": scenarios[place].attempts + 1})
            if result.status not in FAULTLESS:
                unpassed[identity] = place
    broken = [feature for feature in features if feature.get("status") == "hook_error"]
    errors = [reported_error(f"a hook of {feature.get('name')} failed") for feature in broken]
    return ExecutionResult(scenarios=scenarios, outside_errors=errors, started_at=_started_at(features))


def _scenarios(feature: Node) -> Iterator[tuple[Node, list[StepResult]]]:
    """Yields each scenario with all that ran for it. A Background is a separate element, just before its scenario."""
    earlier: list[StepResult] = []
    for element in feature.get("elements") or ():
        steps = [_step(hook, "Before") for hook in element.get("before") or ()]
        own = [result for step in element.get("steps") or () for result in _with_hooks(step)]
        own += [_step(hook, "After") for hook in element.get("after") or ()]
        if element.get("type") == "background":
            # behave lists a Background once with no results, and runs its steps as part of each scenario.
            earlier += steps + own if any("result" in step for step in element.get("steps") or ()) else steps
        elif element.get("type") != "scenario_outline":
            yield element, steps + earlier + own
            earlier = []


def _scenario(feature: Node, element: Node, steps: list[StepResult]) -> ScenarioResult:
    tags = [
        tag if isinstance(tag, str) else tag["name"] for node in (feature, element) for tag in node.get("tags") or ()
    ]
    status = worst_status(step.status for step in steps)
    error = first_error(steps)
    # behave gives a scenario a status of its own, which is all that shows a failed hook or an undefined step.
    stated = element.get("status")
    if stated and (status in FAULTLESS or stated == "hook_error"):
        status = worst_status([status, _status(stated)])
    if stated == "hook_error" and not error:
        error = reported_error("a hook failed")
    return ScenarioResult(
        path=feature_path(feature.get("uri") or feature["location"].rpartition(":")[0]),
        feature=feature.get("name") or "",
        name=element.get("name") or "",
        line=_line(element),
        tags=list(dict.fromkeys(f"@{tag.removeprefix('@')}" for tag in tags)),
        status=status,
        duration_ms=sum(step.duration_ms for step in steps),
        error=error,
        parts=steps,
    )


def _with_hooks(step: Node) -> list[StepResult]:
    """Hooks around a single step are kept only when they did not pass."""
    before = [_step(hook, "Before") for hook in step.get("before") or ()]
    after = [_step(hook, "After") for hook in step.get("after") or ()]
    parts = [*before, _step(step), *after]
    if step.get("hidden"):
        return parts
    return [part for part in parts if not part.is_hook or part.error or part.status == "failed"]


def _step(step: Node, hook: str = "") -> StepResult:
    result = step.get("result") or {}
    is_behave = "location" in step
    message = result.get("error_message")
    if isinstance(message, list):
        message = "\n".join(message)
    return StepResult(
        keyword=spaced_keyword(hook or step.get("keyword", "")),
        text=step.get("name") or "",
        line=_line(step),
        is_hook=bool(hook or step.get("hidden")),
        status=_status(result.get("status") or ("skipped" if is_behave else "unknown")),
        # behave counts seconds; the others, nanoseconds.
        duration_ms=float(result.get("duration") or 0) * (1000 if is_behave else 1e-6),
        error=reported_error(message) if message else None,
    )


def _status(word: str) -> Status:
    return _STATUSES.get(word.lower(), "unknown")


def _line(node: Node) -> int | None:
    return int(node["location"].rpartition(":")[2]) if "location" in node else node.get("line")


def _started_at(features: list[Node]) -> datetime | None:
    stamps = [element.get("start_timestamp") for feature in features for element in feature.get("elements") or ()]
    return min((datetime.fromisoformat(stamp).astimezone(UTC) for stamp in stamps if stamp), default=None)
