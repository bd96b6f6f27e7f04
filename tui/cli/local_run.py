"""The executions of one `wayline test`, with their retries and proofs."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from wayline.service.core.journeys.proof import Proof, join
from wayline.service.core.project.project_file import Target
from wayline.service.core.project.waivers import read_waivers
from wayline.service.core.project.working_copy import WAIVERS
from wayline.service.core.results.model import ExecutionResult
from wayline.tui.cli.execution_report import ExecutionPrinter
from wayline.workers.engine_api.events import Event, ScenarioFinished
from wayline.workers.engine_api.scenarios import ExecutionOptions, Scenarios, Sources
from wayline.workers.engines.choice import Engines
from wayline.workers.testing import local, local_proof
from wayline.workers.testing.proof import prove
from wayline.workers.testing.reporters.record import PassRecord
from wayline.workers.testing.retrying import Executed, execute_with_retries, joined
from wayline.workers.testing.sharing import split_for


@dataclass
class LocalRun:
    root: Path
    target: Target
    printer: ExecutionPrinter
    record: PassRecord
    """The record that `run` fills with the last try of each scenario."""
    jobs: int
    retries: int
    reset_before: bool
    proving: bool
    fresh: bool
    trace: bool
    headed: bool
    _has_begun: bool = field(default=False, init=False)
    _proofs: list[Proof] = field(default_factory=list, init=False)

    async def run(self, batches: Sequence[local.Batch]) -> tuple[ExecutionResult, Proof | None]:
        """There is a proof only if one was asked for, and everything passed."""
        began = time.monotonic()
        scripts = local.read_scripts(self.root)
        waivers = read_waivers(WAIVERS, local_proof.waivers_content(self.root)) if self.proving else []
        kept = local_proof.kept_verdicts(self.root) if self.proving and not self.fresh else {}
        slots = asyncio.Semaphore(self.jobs)

        async def see_through(engines: Engines, batch: local.Batch) -> Executed:
            async with slots:
                done = await execute_with_retries(partial(self._execute, engines, scripts), batch, self.retries)
                if self.proving and done.execution.result.result == "passed":
                    scenarios = Scenarios(batch.pickles, scripts, self.target, batch.journey)
                    proof = await prove(
                        engines, scenarios, done.execution, waivers=waivers, kept=kept, listener=self.printer.judged
                    )
                    local_proof.keep_verdicts(self.root, proof)
                    self._proofs.append(proof)
                return done

        async with Engines(headed=self.headed) as engines:
            executed = await asyncio.gather(*(see_through(engines, batch) for batch in split_for(self.jobs, batches)))
        result = self._join(batches, executed)
        if self.jobs > 1:
            result.duration_ms = round((time.monotonic() - began) * 1000)
        return result, join(self._proofs) if self.proving and result.result == "passed" else None

    async def _execute(self, engines: Engines, scripts: Sources, batch: local.Batch) -> Executed:
        record = replace(self.record, cases=[], errors=[])
        record.begin(batch.pickles)
        unprinted: list[Event] = []

        async def print_all() -> None:
            while unprinted:
                await self.printer.hear(unprinted.pop(0))

        async def hear(event: Event) -> None:
            await record.hear(event)
            unprinted.append(event)
            # Scenarios that run at once are printed whole, one after another.
            if self.jobs == 1 or isinstance(event, ScenarioFinished):
                await print_all()

        reset = (self.reset_before or self.proving) and not self._has_begun
        self._has_begun = True
        options = ExecutionOptions(listener=hear, reset_before=reset, trace=self.trace, watch=self.proving)
        execution = await engines.execute(Scenarios(batch.pickles, scripts, self.target, batch.journey), options)
        await print_all()
        self.printer.ended(execution.result, execution.traces)
        return Executed(execution, record.cases)

    def _join(self, batches: Sequence[local.Batch], executed: Sequence[Executed]) -> ExecutionResult:
        """Fills the record and gives the result, both in the order in which the scenarios are written."""
        cases = {(case.pickle.path, case.pickle.line): case for done in executed for case in done.cases}
        self.record.cases = [cases[pickle.path, pickle.line] for batch in batches for pickle in batch.pickles]
        results = [done.execution.result for done in executed]
        for result in results:
            self.record.end(result)
        return joined(results, self.record.cases)
