"""Confirms a failure before anybody hears of it, by trying the run again."""

from dataclasses import replace

from wayline.service.core.monitors.model import Spec
from wayline.service.core.results.runs import FailedAttempt, RunResult
from wayline.workers.engine_api.monitors import MonitorEngine, MonitorRun, RunOptions


async def run_with_retries(engine: MonitorEngine, spec: Spec, options: RunOptions) -> MonitorRun:
    """Runs a monitor until it passes or has no retry left. Each attempt starts afresh, with the whole timeout.

    A run that passes on a retry keeps the evidence of the attempt before.
    """
    failures: list[MonitorRun] = []
    run = await engine.run(spec, options)
    while run.result.result != "passed" and len(failures) < spec.retries:
        failures.append(run)
        run = await engine.run(spec, _for_attempt(options, len(failures) + 1))
    run.result.earlier_attempts = [_summary(failure.result) for failure in failures]
    if failures and run.result.result == "passed":
        run.result.flaky = True
        run.result.page = failures[-1].result.page
        return replace(run, evidence=failures[-1].evidence)
    return run


def _for_attempt(options: RunOptions, number: int) -> RunOptions:
    """Scripts build unique names from `app.runId`, and the attempt before may have used those up."""
    return replace(options, attempt=number, run_id=options.run_id and f"{options.run_id}{number}")


def _summary(result: RunResult) -> FailedAttempt:
    return FailedAttempt(
        result=result.result, duration_ms=result.duration_ms, step=result.failed_step, error=result.error
    )
