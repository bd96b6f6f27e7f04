"""Turns a run's failure or slowness into an error, where a pause of this process may have caused it."""

from wayline.service.core.monitors.model import Spec
from wayline.service.core.results.runs import RunError
from wayline.workers.engine_api.monitors import MonitorRun
from wayline.workers.engine_api.pauses import LEAST_SECONDS, PauseWatch, blame


def watch_for(spec: Spec) -> PauseWatch:
    return PauseWatch(min(LEAST_SECONDS, spec.timeout_seconds / 2))


def excuse_pause(run: MonitorRun, spec: Spec, watch: PauseWatch) -> None:
    result = run.result
    if result.result == "failed" and result.error and not run.is_conclusive:
        # A suite goes on after a failure, and so does a script after a soft check.
        went_on = bool(spec.suite) or any(step.failed for step in result.steps[:-1])
        if seconds := watch.at_fault(at_any_time=went_on):
            result.result = "error"
            result.error.message = blame(seconds, result.error.message)
    elif result.result == "passed" and (limit := spec.degraded_after_seconds):
        took = result.duration_ms / 1000
        seconds = watch.total()
        if took - seconds <= limit < took and seconds >= min(watch.least, limit / 2):
            result.result = "error"
            result.error = RunError(message=blame(seconds, f"it passed, but took {result.duration_ms:,} ms"))
