"""Executes failed scenarios again, and joins the tries into one result."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from wayline.service.core.results.model import ExecutionResult, combine
from wayline.workers.engine_api.scenarios import Execution
from wayline.workers.testing.local import Batch
from wayline.workers.testing.reporters.record import Case


@dataclass(frozen=True, slots=True)
class Executed:
    """An execution, with a case for each of its scenarios."""

    execution: Execution
    cases: list[Case]


async def execute_with_retries(execute: Callable[[Batch], Awaitable[Executed]], batch: Batch, retries: int) -> Executed:
    """Executes a batch, and then up to `retries` times what has failed: a scenario alone, or a journey from its start.

    A missing or ambiguous definition is not retried, and nothing is after an error outside the scenarios.
    """
    done = await execute(batch)
    for _ in range(retries):
        failed = [case.pickle for case in done.cases if case.result.status == "failed"]
        if not failed or done.execution.result.outside_errors:
            break
        done = _after_retry(done, await execute(batch if batch.journey else replace(batch, pickles=failed)))
    return done


def joined(results: Sequence[ExecutionResult], cases: Sequence[Case]) -> ExecutionResult:
    """One result for several executions, whose scenarios are those of `cases`."""
    return combine(results).model_copy(update={"scenarios": [case.result for case in cases]})


def _after_retry(before: Executed, retry: Executed) -> Executed:
    retried = {(case.pickle.path, case.pickle.line): case for case in retry.cases}
    cases = [_latest(case, retried.get((case.pickle.path, case.pickle.line))) for case in before.cases]
    result = joined([before.execution.result, retry.execution.result], cases)
    result.earliest_error = None
    traces = before.execution.traces + retry.execution.traces
    return Executed(replace(retry.execution, result=result, traces=traces), cases)


def _latest(before: Case, retry: Case | None) -> Case:
    """A retry that never reached the scenario leaves its failure standing."""
    has_failed = before.result.status == "failed"
    if retry is None or (has_failed and retry.result.status == "skipped"):
        return before
    attempts = before.result.attempts + has_failed
    return replace(retry, result=retry.result.model_copy(update={"attempts": attempts}))
