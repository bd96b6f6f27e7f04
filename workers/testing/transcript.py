"""An execution in lines of plain text, for a terminal or a job's log."""

import textwrap

from wayline.service.core.outcomes import Status, StepResult
from wayline.service.core.working_copy import STEP_DEFINITIONS
from wayline.workers.testing.events import Event, HookFinished, ScenarioStarted, StepFinished

MARKS: dict[Status, str] = {
    "passed": "✓",
    "failed": "✗",
    "ambiguous": "✗",
    "skipped": "-",
    "undefined": "?",
    "pending": "?",
}


def lines_of(event: Event) -> list[str]:
    match event:
        case ScenarioStarted(result=scenario):
            return [f"{scenario.name or '(unnamed)'}  {scenario.path}:{scenario.line}"]
        case StepFinished(result=step):
            return step_lines(step)
        case HookFinished(result=hook) if hook.error or hook.output:
            return step_lines(hook)
    return []


def step_lines(step: StepResult) -> list[str]:
    snippet = step.snippet and f"Paste into a file under {STEP_DEFINITIONS}/:\n{step.snippet}"
    details = [
        textwrap.indent(str(detail).rstrip(), " " * 6) for detail in (step.output, step.error, snippet) if detail
    ]
    return [f"  {MARKS[step.status]} {step.keyword}{step.text}", *details]
