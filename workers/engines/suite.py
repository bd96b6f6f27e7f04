"""The engine that runs a monitor under a team's own suite, from a checkout on this host and outside any sandbox."""

import asyncio
import time
from dataclasses import dataclass
from pathlib import Path

from wayline.service.core.errors import BadInput, Broken, WaylineError
from wayline.service.core.monitors.model import Spec
from wayline.service.core.results.model import MAX_ERROR_CHARACTERS, ExecutionResult, ScenarioResult
from wayline.service.core.results.runs import RunError, RunResult
from wayline.service.core.suites.blame import with_blame
from wayline.service.core.suites.monitor_run import attached_text, run_result, screenshot_of, telling_failure, trace_of
from wayline.service.host import disk
from wayline.workers.engine_api.evidence import Evidence, Trace
from wayline.workers.engine_api.monitors import MonitorRun, RunOptions, StepEvent, StepEvidence
from wayline.workers.suites.execute import run_suite
from wayline.workers.suites.journey import check_out
from wayline.workers.suites.suite import Suite, find_suite

_LONGEST_TEXT = 200_000


def suite_at(folder: Path, name: str) -> Suite:
    """The suite of that name in a checkout. A checkout that configures none, and shows one, lends it any name."""
    try:
        return find_suite(folder, name)
    except BadInput:
        if disk.project_file(folder).suites:
            raise
        return find_suite(folder)


@dataclass(frozen=True)
class SuiteEngine:
    name: str
    folder: Path | None
    """The suite's checkout, if this host offers it. It is read anew for every run."""

    async def run(self, spec: Spec, options: RunOptions) -> MonitorRun:
        began = time.monotonic()
        keeps_evidence = options.evidence != "none"
        try:
            executed, output = await self._execute(spec, traced=keeps_evidence and options.attempt > 1)
        except WaylineError as error:
            fault = RunError(message=error.message[:MAX_ERROR_CHARACTERS])
            duration_ms = round((time.monotonic() - began) * 1000)
            return MonitorRun(RunResult(result="error", duration_ms=duration_ms, error=fault), [])
        result = run_result(executed, output, is_journey=bool(spec.scenarios))
        if options.on_step:
            for number, step in enumerate(result.steps, 1):
                status = result.result if number == len(result.steps) else "passed"
                await options.on_step(StepEvent(number, step.name, status, step.duration_ms))
        if not (keeps_evidence and (failure := telling_failure(executed))):
            return MonitorRun(result, [])
        trace = trace_of(failure)
        traces = [Trace("default", trace, is_a_suites=True)] if trace else []
        return MonitorRun(result, _evidence(failure, result), traces)

    async def _execute(self, spec: Spec, *, traced: bool) -> tuple[ExecutionResult, str]:
        if not self.folder:
            raise Broken(f"this host lacks the suite {self.name}; a runner offers it with --suite {self.name}=FOLDER")
        suite = await asyncio.to_thread(suite_at, self.folder, self.name)
        if spec.scenarios:
            journey = await asyncio.to_thread(check_out, suite, spec.scenarios, spec.aligned)
            return await journey.run(spec.timeout_seconds, traced=traced)
        execution = await run_suite(suite, tags=spec.tags or "", timeout=spec.timeout_seconds, traced=traced)
        scenarios = [with_blame(scenario) for scenario in execution.result.scenarios]
        return execution.result.model_copy(update={"scenarios": scenarios}), execution.output


def _evidence(failure: ScenarioResult, result: RunResult) -> list[StepEvidence]:
    screenshot, text = screenshot_of(failure), attached_text(failure)
    if not screenshot and not text:
        return []
    evidence = Evidence(url="", screenshot=screenshot, snapshot=text and text[:_LONGEST_TEXT], tree=None)
    return [StepEvidence(len(result.steps), result.steps[-1].name, evidence)]
