"""An execution in lines of plain text, for a terminal or a job's log."""

import textwrap
from collections import Counter

from wayline.service.core.journeys.proof import Proof, ScenarioProof, ThenVerdict
from wayline.service.core.project.working_copy import STEP_DEFINITIONS
from wayline.service.core.results.model import Status, StepResult
from wayline.service.core.text import counted
from wayline.workers.engine_api.events import Event, HookFinished, ScenarioStarted, StepFinished
from wayline.workers.engine_api.scenarios import Execution
from wayline.workers.testing.sabotage import action_title, write_title

MARKS: dict[Status, str] = {
    "passed": "✓",
    "failed": "✗",
    "ambiguous": "✗",
    "skipped": "-",
    "undefined": "?",
    "pending": "?",
    "unknown": "?",
}
THEN_MARKS: dict[ThenVerdict, str] = {
    "noticed": "✓",
    "blind": "○",
    "hollow": "✗",
    "inconclusive": "?",
    "not applicable": "-",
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
    return [f"  {MARKS[step.status]} {step.title}", *details]


def trace_lines(watched: Execution) -> list[str]:
    """What each step of a watched execution did, and what the server answered to its writes."""
    lines = []
    for scenario, conduct in zip(watched.result.scenarios, watched.conducts, strict=True):
        lines.append(f"Scenario: {scenario.name}")
        for step in scenario.steps:
            lines.append(f"  {step.title}: {step.activity.reads} reads, {step.activity.checks} checks")
            lines += [f"    {action_title(action)}" for action in conduct.actions if action.step.line == step.line]
            for write in conduct.writes:
                if write.step and write.step.line == step.line:
                    lines.append(
                        f"    {write_title(write)} answered {write.answer.status if write.answer else 'nothing'}"
                    )
    return lines


def proof_lines(scenario: ScenarioProof) -> list[str]:
    kept = " (kept from an earlier run)" if scenario.kept else ""
    verdict = "has a gap" if scenario.gaps and not scenario.lacks_proof else scenario.verdict
    lines = [f"{verdict}: {scenario.name}  {scenario.path}:{scenario.line}", f"  {scenario.reason}{kept}"]
    for then in scenario.thens:
        lines.append(f"  {THEN_MARKS[then.verdict]} {then.keyword}{then.text}: {then.verdict}")
        details = [] if then.verdict == "noticed" else [then.detail]
        details += [f"warning: {warning}" for warning in then.warnings]
        lines += [textwrap.indent(detail, " " * 6) for detail in details]
    for probe in scenario.probes:
        if probe.verdict == "noticed":
            lines.append(f"  ✓ {probe.detail}")
        elif probe.verdict == "not applicable":
            lines.append(f"  - not tried {probe.probe}: {probe.detail}")
    for gap in scenario.gaps:
        lines += [f"  ✗ gap: {gap.missed}", f"      {gap.advice}"]
    if scenario.waiver:
        lines.append(f"  waived: {scenario.waiver}")
    if scenario.waiver_lapsed:
        lines.append("  its waiver has lapsed, because the scenario or its definitions changed")
    return lines


def proof_summary(proof: Proof) -> list[str]:
    verdicts = Counter(map(_standing, proof.scenarios))
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items())
    outcome = "holds" if proof.holds else "does not hold"
    if proof.holds and not proof.holds_strictly:
        outcome = "has gaps"
    summary = f"the proof {outcome}: {counted(len(proof.scenarios), 'scenario')} ({counts})"
    return [*(f"warning: {warning}" for warning in proof.warnings), summary]


def _standing(scenario: ScenarioProof) -> str:
    if scenario.waiver:
        return "waived"
    return "with a gap" if scenario.gaps and not scenario.lacks_proof else scenario.verdict
