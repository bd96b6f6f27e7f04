"""The executions of one `wayline test`, with their proofs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wayline.service.core.journeys.proof import Proof, join
from wayline.service.core.project.project_file import Target
from wayline.service.core.project.waivers import read_waivers
from wayline.service.core.project.working_copy import WAIVERS
from wayline.service.core.results.model import ExecutionResult, combine
from wayline.tui.cli.execution_report import ExecutionPrinter
from wayline.workers.engine_api.events import Event
from wayline.workers.engine_api.scenarios import ExecutionOptions, Scenarios
from wayline.workers.engines.choice import Engines
from wayline.workers.testing import local, local_proof
from wayline.workers.testing.proof import prove
from wayline.workers.testing.reporters.record import PassRecord


@dataclass
class LocalRun:
    root: Path
    target: Target
    printer: ExecutionPrinter
    record: PassRecord | None
    reset_before: bool
    proving: bool
    fresh: bool
    trace: bool
    headed: bool

    async def run(self, batches: Sequence[local.Batch]) -> tuple[ExecutionResult, Proof | None]:
        """There is a proof only if one was asked for, and everything passed."""
        scripts = local.read_scripts(self.root)
        waivers = read_waivers(WAIVERS, local_proof.waivers_content(self.root)) if self.proving else []
        kept = local_proof.kept_verdicts(self.root) if self.proving and not self.fresh else {}
        results: list[ExecutionResult] = []
        proofs = []
        async with Engines(headed=self.headed) as engines:
            for batch in batches:
                if self.record:
                    self.record.begin(batch.pickles)
                scenarios = Scenarios(batch.pickles, scripts, self.target, batch.journey)
                reset = (self.reset_before or self.proving) and not results
                options = ExecutionOptions(listener=self._hear, reset_before=reset, trace=self.trace)
                execution = await engines.execute(scenarios, options)
                results.append(execution.result)
                self.printer.ended(execution.result, execution.traces)
                if self.record:
                    self.record.end(execution.result)
                if self.proving and execution.result.result == "passed":
                    proof = await prove(
                        engines, scenarios, execution, waivers=waivers, kept=kept, listener=self.printer.judged
                    )
                    local_proof.keep_verdicts(self.root, proof)
                    proofs.append(proof)
        result = combine(results)
        return result, join(proofs) if self.proving and result.result == "passed" else None

    async def _hear(self, event: Event) -> None:
        await self.printer.hear(event)
        if self.record:
            await self.record.hear(event)
