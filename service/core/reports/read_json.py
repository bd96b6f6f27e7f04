"""Reads Cucumber JSON, in the dialects of Cucumber-JVM, -JS and -Ruby, behave and pytest-bdd."""

import base64
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from wayline.service.core.reports.brief import Keep
from wayline.service.core.reports.fields import (
    feature_path,
    hooks_of_earlier_attempts,
    known_status,
    scenario_status,
    spaced_keyword,
)
from wayline.service.core.results.model import (
    FAULTLESS,
    Attachment,
    ExecutionResult,
    ScenarioResult,
    Status,
    StepResult,
    first_error,
    reported_error,
    worst_status,
)

Node = dict[str, Any]
_BEHAVE_STATUSES: dict[str, Status] = {
    "error": "failed",
    "hook_error": "failed",
    "cleanup_error": "failed",
    "untested": "unknown",
    "untested_undefined": "undefined",
    "untested_pending": "pending",
    "pending_warn": "pending",
}
_STATED_ERRORS = {
    "hook_error": "a hook failed",
    "cleanup_error": "a clean-up failed",
    "untested": "the run ended before this scenario did",
}
_UNFINISHED = "this step never finished; pytest-bdd does not say whether it failed or skipped the scenario"


def read_features(features: Iterable[Node], keep: Keep) -> ExecutionResult:
    scenarios: list[ScenarioResult] = []
    errors = []
    starts: list[datetime] = []
    unpassed: dict[tuple[object, ...], int] = {}
    for feature in features:
        for element, steps in _scenarios(feature):
            result = keep(_scenario(feature, element, steps))
            # A retry is written as the same scenario again. pytest-bdd tells an outline's rows apart only by id.
            texts = [step.text for step in result.steps]
            identity = (feature.get("id"), result.path, result.line, result.name, element.get("id"), *texts)
            # A skip is no retry: in joined reports it is a run that left the scenario out.
            if result.status == "skipped" or (place := unpassed.pop(identity, None)) is None:
                place = len(scenarios)
                scenarios.append(result)
            else:
                scenarios[place] = result.model_copy(update={"attempts": scenarios[place].attempts + 1})
            if result.status not in FAULTLESS:
                unpassed[identity] = place
        if fault := _fault_of(feature):
            errors.append(reported_error(fault))
        starts += _starts(feature)
    return ExecutionResult(scenarios=scenarios, outside_errors=errors, started_at=min(starts, default=None))


def _fault_of(feature: Node) -> str | None:
    """What behave says went wrong in a feature, apart from the scenarios that it lists."""
    stated = feature.get("status")
    if stated in {"hook_error", "cleanup_error"}:
        return f"a hook of {feature.get('name')} failed"
    if not stated or _status(stated) in FAULTLESS:
        return None
    if any(_scenario(feature, *found).status not in FAULTLESS for found in _scenarios(feature)):
        return None
    return f"{feature.get('name')} ended as {stated}, which its scenarios do not explain; the run may have been aborted"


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
    status = scenario_status(steps)
    error = first_error(steps)
    # behave gives a scenario a status of its own, which is all that shows a failed hook or an undefined step.
    stated = element.get("status") or ("untested" if _stops_part_way(element) else None)
    if stated and (status in FAULTLESS or stated == "hook_error"):
        status = worst_status([status, _status(stated)])
    if stated in _STATED_ERRORS and not error:
        error = reported_error(_STATED_ERRORS[stated])
    return ScenarioResult(
        path=feature_path(feature.get("uri") or feature["location"].rpartition(":")[0]),
        feature=feature.get("name") or "",
        name=element.get("name") or "",
        line=_line(element),
        row_label=_row_label(element),
        tags=list(dict.fromkeys(f"@{tag.removeprefix('@')}" for tag in tags)),
        status=status,
        attempts=2 if hooks_of_earlier_attempts(steps) else 1,
        duration_ms=sum(step.duration_ms for step in steps),
        error=error,
        parts=steps,
    )


def _stops_part_way(element: Node) -> bool:
    """Whether a scenario's steps pass up to a point, and have no result from there on."""
    statuses = {(step.get("result") or {}).get("status") for step in element.get("steps") or ()}
    return statuses == {"passed", None}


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
    status = _status(result.get("status") or ("skipped" if is_behave else "unknown"))
    # pytest-bdd writes a step that pytest.fail, pytest.skip or an interruption ended as passed in no time.
    if _is_pytest_bdd(step) and status == "passed" and result.get("duration") == 0:
        status, message = "unknown", _UNFINISHED
    return StepResult(
        keyword=spaced_keyword(hook or step.get("keyword", "")),
        text=step.get("name") or "",
        line=_line(step),
        is_hook=bool(hook or step.get("hidden")),
        status=status,
        # behave counts seconds; the others, nanoseconds.
        duration_ms=float(result.get("duration") or 0) * (1000 if is_behave else 1e-6),
        error=reported_error(message) if message else None,
        attachments=[_attachment(embedding) for embedding in step.get("embeddings") or ()],
    )


def _attachment(embedding: Node) -> Attachment:
    content = base64.b64decode(embedding.get("data") or "")
    return Attachment(name=embedding.get("name") or "", media_type=embedding.get("mime_type") or "", content=content)


def _status(word: str) -> Status:
    return _BEHAVE_STATUSES.get(word) or known_status(word)


def _is_pytest_bdd(step: Node) -> bool:
    return step.get("match") == {"location": ""} and not step.get("keyword", "").endswith(" ")


def _row_label(element: Node) -> str | None:
    """What stands in brackets in a pytest id, such as `test_fines[30-2.50]`."""
    found = re.fullmatch(r"\w+\[(.*)\]", str(element.get("id")))
    return found[1] if found else None


def _line(node: Node) -> int | None:
    return int(node["location"].rpartition(":")[2]) if "location" in node else node.get("line")


def _starts(feature: Node) -> list[datetime]:
    stamps = [element.get("start_timestamp") for element in feature.get("elements") or ()]
    return [datetime.fromisoformat(stamp).astimezone(UTC) for stamp in stamps if stamp]
