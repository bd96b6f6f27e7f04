"""Runs the proof's probes, many in one invocation, and goes on past those that crash or hang the runner."""

import asyncio
from collections.abc import Callable, Mapping, Sequence

from wayline.service.core.results.model import ScenarioResult
from wayline.service.core.suites.case import Case
from wayline.service.core.suites.changes import Probe
from wayline.service.core.suites.outcomes import Outcome, crashed, outcome_of
from wayline.workers.engine_api.pauses import TRIES_OF_A_PROBE, PauseWatch, blame
from wayline.workers.suites.adapters.adapter import Request
from wayline.workers.suites.execute import Bench, SuiteExecution

_WAIT_FACTOR = 1.5
_WAIT_MARGIN_SECONDS = 1
_SPARE_SECONDS = 60
_SPARE_SECONDS_EACH = 5
_MOST_FRUITLESS = 12


class Prober:
    """`passed` has each scenario's result as it stands, and `overhead` is what that run took beside its scenarios."""

    def __init__(
        self,
        benches: Sequence[Bench],
        passed: Mapping[Case, ScenarioResult],
        record: Callable[[Probe, Outcome], None],
        *,
        overhead: float,
        timeout: float,
    ) -> None:
        self._benches = benches
        self._passed = passed
        self._record = record
        self._overhead = overhead
        self._timeout = timeout
        self._fruitless = 0
        self._has_results = False

    async def run(self, probes: Sequence[Probe]) -> None:
        together = [probe for probe in probes if not probe.alone]
        size = -(-len(together) // len(self._benches)) or 1
        batches = [together[start : start + size] for start in range(0, len(together), size)]
        batches += [[probe] for probe in probes if probe.alone]
        try:
            async with asyncio.TaskGroup() as group:
                for bench in self._benches:
                    group.create_task(self._work(bench, batches))
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    async def _work(self, bench: Bench, batches: list[list[Probe]]) -> None:
        while batches:
            batch = batches.pop(0)
            seconds = [self._passed[probe.original].duration_ms / 1000 for probe in batch]
            wait = max(seconds) * _WAIT_FACTOR + _WAIT_MARGIN_SECONDS
            timeout = 3 * (self._overhead + sum(seconds)) + _SPARE_SECONDS + _SPARE_SECONDS_EACH * len(batch)
            request = Request([probe.case for probe in batch], wait_seconds=wait)
            for _ in range(TRIES_OF_A_PROBE):
                pauses = PauseWatch(_WAIT_MARGIN_SECONDS)
                execution = await bench.run(request, min(timeout, self._timeout), fresh=batch[0].alone)
                if not (paused := pauses.at_fault(at_any_time=True)):
                    break
            batches[:0] = self._settle(batch, execution, paused)

    def _settle(self, batch: list[Probe], execution: SuiteExecution, paused: float) -> list[list[Probe]]:
        """Records what the runner finished, and gives the smaller batches in which the rest is to run again."""
        unfinished = []
        for probe in batch:
            result = execution.by_case.get(probe.case)
            if result and (result.status not in {"skipped", "unknown"} or len(batch) == 1):
                outcome = outcome_of(probe, result)
                is_doubtful = paused and outcome.ending == "noticed"
                self._record(probe, crashed(blame(paused, "a check failed")) if is_doubtful else outcome)
            else:
                unfinished.append(probe)
        self._refuse_if_hopeless(execution)
        if len(batch) == 1 and unfinished:
            self._record(batch[0], crashed(execution.fault or "the runner left it out"))
            return []
        if len(unfinished) < len(batch):
            # The runner most likely stopped at the first that it did not finish.
            return [part for part in (unfinished[:1], unfinished[1:]) if part]
        return [batch[: len(batch) // 2], batch[len(batch) // 2 :]]

    def _refuse_if_hopeless(self, execution: SuiteExecution) -> None:
        """A runner that takes no changed copy at all is broken, which is not the same as inconclusive."""
        self._has_results |= bool(execution.by_case)
        self._fruitless += not execution.by_case
        if not self._has_results and self._fruitless >= _MOST_FRUITLESS:
            execution.unless_broken()
