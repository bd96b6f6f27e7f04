"""The two public JSON forms of an execution's result. Other programs read them, so their keys never change."""

from typing import NotRequired, TypedDict

from wayline.service.core.results.model import ExecutionResult, ScenarioResult, Status, StepError, StepResult
from wayline.service.core.results.verdicts import Verdict

JsonObject = dict[str, object]


class ScenarioJson(TypedDict):
    name: str
    path: str
    line: int | None
    tags: list[str]
    status: Status
    durationMs: int
    steps: list[JsonObject]
    hooks: list[JsonObject]
    attempts: NotRequired[int]
    flaky: NotRequired[bool]


class ExecutionJson(TypedDict):
    """The form of `wayline test --json` and of `result.json`."""

    result: Verdict
    durationMs: int
    scenarios: list[ScenarioJson]
    error: JsonObject | None
    blocked: list[str]


def execution_json(execution: ExecutionResult) -> ExecutionJson:
    return {
        "result": execution.result,
        "durationMs": execution.duration_ms,
        "scenarios": [_executed_scenario(scenario) for scenario in execution.scenarios],
        "error": _with_its_place(execution.error),
        "blocked": execution.blocked,
    }


def _executed_scenario(scenario: ScenarioResult) -> ScenarioJson:
    executed: ScenarioJson = {
        "name": scenario.name,
        "path": scenario.path,
        "line": scenario.line,
        "tags": scenario.tags,
        "status": scenario.status,
        "durationMs": round(scenario.duration_ms),
        "steps": [_executed_step(step) for step in scenario.steps],
        "hooks": [_executed_step(hook) for hook in scenario.hooks],
    }
    if scenario.attempts > 1:
        executed["attempts"] = scenario.attempts
        executed["flaky"] = scenario.flaky
    return executed


def _executed_step(step: StepResult) -> JsonObject:
    return {
        "keyword": step.keyword,
        "text": step.text,
        "kind": step.kind,
        "line": step.line,
        "background": step.background,
        "status": step.status,
        "durationMs": round(step.duration_ms),
        "error": _with_its_place(step.error),
        "output": step.output,
        "snippet": step.snippet,
        "activity": step.activity.model_dump(),
    }


def _with_its_place(error: StepError | None) -> JsonObject | None:
    return error.model_dump() if error else None


def reported_json(execution: ExecutionResult) -> JsonObject:
    """The form of `wayline results show --json`, without the scenarios."""
    return {
        "errors": [str(error) for error in execution.outside_errors],
        "runner": execution.cucumber_runner,
        "os": execution.os,
        **execution.model_dump(mode="json", include={"started_at"}),
    }


def reported_scenario_json(scenario: ScenarioResult) -> JsonObject:
    """A scenario in the form of `wayline results show --json`."""
    return {
        "path": scenario.path,
        "feature": scenario.feature,
        "name": scenario.name,
        "line": scenario.line,
        "example": scenario.example,
        "tags": scenario.tags,
        "status": scenario.status,
        "attempts": scenario.attempts,
        "durationMs": float(scenario.duration_ms),
        "error": error_text(scenario.error),
        "steps": [_reported_step(part) for part in scenario.parts],
    }


def _reported_step(step: StepResult) -> JsonObject:
    return {
        "text": step.text,
        "status": step.status,
        "keyword": step.keyword.strip(),
        "line": step.line,
        "isHook": step.is_hook,
        "durationMs": float(step.duration_ms),
        "error": error_text(step.error),
    }


def error_text(error: StepError | None) -> str | None:
    return str(error) if error else None
