"""Turns what a team's suite reported into the result of a monitor's run."""

from collections import Counter
from collections.abc import Iterable

from wayline.service.core.results.model import (
    FAULTLESS,
    MAX_ERROR_CHARACTERS,
    ExecutionResult,
    ScenarioResult,
    StepResult,
)
from wayline.service.core.results.runs import RunError, RunResult, StepTiming
from wayline.service.core.results.verdicts import Verdict, verdict_of
from wayline.service.core.text import storable

MAX_STEPS = 512
_LONGEST_NAME = 180
_LISTED_FAILURES = 20


def step_names(titles: Iterable[str]) -> list[str]:
    """Names for steps, no two alike. They are metric labels too, so none holds a position."""
    seen: Counter[str] = Counter()
    names = []
    for title in titles:
        name = storable(title)[:_LONGEST_NAME]
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def telling_failure(result: ExecutionResult) -> ScenarioResult | None:
    """The scenario that a run is reported by. A failure of the application comes before an error of the suite."""
    failures = [scenario for scenario in result.scenarios if scenario.status not in FAULTLESS]
    return min(failures, key=lambda scenario: _verdict(scenario) != "failed", default=None)


def run_result(result: ExecutionResult, output: str, *, is_journey: bool) -> RunResult:
    """The steps that passed come first, and the one that failed is the last. Other failures are in the output."""
    failure = telling_failure(result)
    steps = _steps(result, failure, is_journey=is_journey)[-MAX_STEPS:]
    if failure:
        verdict, message = _verdict(failure), _message(failure)
    elif result.outside_errors:
        verdict, message = "error", str(result.outside_errors[0])
    elif not any(scenario.status == "passed" for scenario in result.scenarios):
        verdict, message = "error", "the suite skipped every scenario, so nothing was checked"
    else:
        return RunResult(result="passed", duration_ms=result.duration_ms, steps=steps)
    others = [other for other in result.scenarios if other.status not in FAULTLESS and other is not failure]
    also = [f"Also {other.status}: {other.name[:_LONGEST_NAME]}" for other in others[:_LISTED_FAILURES]]
    return RunResult(
        result=verdict,
        duration_ms=result.duration_ms,
        steps=steps if failure else [],
        error=RunError(message=message[:MAX_ERROR_CHARACTERS]),
        output="\n".join([*also, output]),
    )


def failing_part(scenario: ScenarioResult) -> StepResult | None:
    return next((part for part in scenario.parts if part.status not in FAULTLESS), None)


def screenshot_of(scenario: ScenarioResult) -> bytes | None:
    """The last PNG that the suite attached. Suites take it in the failing step, or in a hook after it."""
    return _last_attached(scenario, b"\x89PNG")


def trace_of(scenario: ScenarioResult) -> bytes | None:
    """The last zip that the suite attached, which is how Playwright's trace comes."""
    return _last_attached(scenario, b"PK\x03\x04")


def _last_attached(scenario: ScenarioResult, signature: bytes) -> bytes | None:
    contents = [piece.content for part in scenario.parts for piece in part.attachments]
    return next((content for content in reversed(contents) if content.startswith(signature)), None)


def attached_text(scenario: ScenarioResult) -> str | None:
    """All that the suite attached as text, such as Playwright's snapshot of the page."""
    texts = [
        f"{piece.name or piece.media_type}:\n{piece.content.decode(errors='replace')}"
        for part in scenario.parts
        for piece in part.attachments
        if piece.media_type.startswith(("text/", "application/json"))
    ]
    return "\n\n".join(texts) or None


def _verdict(scenario: ScenarioResult) -> Verdict:
    """A step with no definition is work to do in a test, but in a monitor it means that nothing is watched."""
    part = failing_part(scenario)
    return verdict_of(part.error.cause) if part and part.status == "failed" and part.error else "error"


def _message(scenario: ScenarioResult) -> str:
    part = failing_part(scenario)
    place = f"{scenario.path}:{(part and part.line) or scenario.line}"
    if part and part.status == "undefined":
        return f"{place}: no definition matches: {part.text}"
    return f"{place}: {(part and part.error) or scenario.error or f'the scenario is {scenario.status}'}"


def _steps(result: ExecutionResult, failure: ScenarioResult | None, *, is_journey: bool) -> list[StepTiming]:
    """Names are given in the order of the features, so that a step keeps its name whichever others fail."""
    parts = [(scenario, part) for scenario in result.scenarios for part in _shown(scenario)]
    names = step_names(_title(scenario, part, is_journey=is_journey) for scenario, part in parts)
    passed = []
    failing = []
    has_failed = False
    for (scenario, part), name in zip(parts, names, strict=True):
        timing = StepTiming(name=name, duration_ms=max(round(part.duration_ms), 0))
        if scenario.status == "passed":
            passed.append(timing)
        elif scenario is failure and not has_failed and part.status != "skipped":
            failing.append(timing)
            has_failed = part.status != "passed"
    if failure and not has_failed:
        failing.append(StepTiming(name=step_names([failure.name])[0], duration_ms=0))
    return passed + failing


def _shown(scenario: ScenarioResult) -> list[StepResult]:
    return [part for part in scenario.parts if not part.is_hook or part.status not in FAULTLESS]


def _title(scenario: ScenarioResult, part: StepResult, *, is_journey: bool) -> str:
    title = part.title.strip()
    return title if is_journey or title == scenario.name else f"{scenario.name}: {title}"
