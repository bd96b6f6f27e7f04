"""Prints an execution as it goes, and writes its files."""

import re
from collections import Counter
from pathlib import Path

import pydantic_core

from wayline.service.core.journeys.proof import Proof, ScenarioProof
from wayline.service.core.project.working_copy import STEP_DEFINITIONS
from wayline.service.core.results.json_forms import execution_json
from wayline.service.core.results.model import ExecutionResult, Status, StepError, StepResult
from wayline.service.core.text import counted
from wayline.tui.printing import say
from wayline.workers.engine_api.events import Event, HookFinished, ScenarioStarted, StepFinished
from wayline.workers.engine_api.evidence import Evidence, Trace
from wayline.workers.testing.transcript import lines_of, proof_lines, proof_summary, step_lines

_COLOURS: dict[Status, str] = {"passed": "green", "failed": "red", "ambiguous": "red", "skipped": "cyan"}


class ExecutionPrinter:
    def __init__(self, out: Path | None, *, to_stderr: bool) -> None:
        self._out = out
        self._err = to_stderr
        self._scenarios = 0
        self._traces = 0
        self._stem = "00-hooks"
        self._shown: list[StepError] = []
        if out:
            out.mkdir(parents=True, exist_ok=True)

    async def hear(self, event: Event) -> None:
        match event:
            case ScenarioStarted(result=scenario):
                self._scenarios += 1
                slug = re.sub(r"\W+", "-", scenario.name.lower())[:50].strip("-")
                self._stem = f"{self._scenarios:02}-{slug or 'scenario'}"
                self._say("\n".join(["", *lines_of(event)]))
            case StepFinished(result=step, evidence=evidence):
                self._step(step, evidence, self._stem)
            case HookFinished(result=hook, evidence=evidence) if hook.error or hook.output:
                self._step(hook, evidence, f"{self._stem}-{hook.keyword.strip().lower()}")

    def ended(self, result: ExecutionResult, traces: list[Trace]) -> None:
        if result.error and result.error not in self._shown:
            self._shown.append(result.error)
            self._say(f"\n{result.error}", "red")
        for trace in traces:
            self._traces += 1
            self._write(f"trace-{self._traces:02}.zip", trace.archive)

    def sum_up(self, result: ExecutionResult) -> None:
        steps = [step for scenario in result.scenarios for step in scenario.steps]
        if snippets := dict.fromkeys(step.snippet for step in steps if step.snippet):
            self._say(f"\nPaste into a file under {STEP_DEFINITIONS}/:\n\n" + "\n\n".join(snippets), "yellow")
        for scenario in result.scenarios:
            if scenario.flaky:
                place = f"{scenario.path}:{scenario.line}"
                self._say(f"\nflaky: {scenario.name} ({place}) passed on attempt {scenario.attempts}", "yellow")
        statuses = Counter(scenario.status for scenario in result.scenarios)
        counts = ", ".join(f"{count} {status}" for status, count in statuses.items()) or "none is in this shard"
        summary = f"{counted(len(result.scenarios), 'scenario')} ({counts}) in {result.duration_ms / 1000:.1f}s"
        self._say(f"\n{result.result}: {summary}", "green" if result.result == "passed" else "red")
        if self._out:
            (self._out / "result.json").write_bytes(pydantic_core.to_json(execution_json(result), indent=2))

    async def judged(self, scenario: ScenarioProof) -> None:
        colour = "green" if scenario.verdict == "proven" and not scenario.gaps else "yellow"
        if scenario.blocks and scenario.lacks_proof:
            colour = "red"
        heading, *details = proof_lines(scenario)
        self._say(f"\n{heading}", colour)
        self._say("\n".join(details))

    def sum_up_proof(self, proof: Proof | None, *, strict: bool = False) -> None:
        if proof is None:
            self._say("the proof needs a run that passes", "red")
            return
        colour = "yellow" if proof.holds and not strict else "red"
        self._say("\n".join(proof_summary(proof)), "green" if proof.holds_strictly else colour)
        if not proof.holds_strictly:
            self._say("Fix the Then steps, or accept a scenario with: wayline waive SCENARIO [PATH] --reason TEXT")
        if self._out:
            (self._out / "proof.json").write_text(proof.model_dump_json(indent=2), "utf-8")

    def _step(self, step: StepResult, evidence: Evidence | None, stem: str) -> None:
        # Snippets come together at the end.
        self._say("\n".join(step_lines(step.model_copy(update={"snippet": None}))), _COLOURS.get(step.status, "yellow"))
        if step.error:
            self._shown.append(step.error)
        if evidence and evidence.screenshot:
            self._write(f"{stem}.png", evidence.screenshot)
        if evidence and evidence.snapshot is not None:
            self._write(f"{stem}.snapshot.txt", f"{evidence.snapshot}\n".encode())

    def _write(self, name: str, content: bytes) -> None:
        if self._out:
            (self._out / name).write_bytes(content)
            self._say(f"      wrote {self._out / name}")

    def _say(self, text: str, colour: str | None = None) -> None:
        say(text, colour, err=self._err)
