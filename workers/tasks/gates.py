"""The gates of a generated test, each recorded: an execution from a reset, the proof, the rehearsal, the critique."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from wayline.service.core.errors import Refused
from wayline.service.core.journeys.critique import Critique, StepLeft
from wayline.service.core.journeys.proof import Proof, Rehearsal, ScenarioProof
from wayline.service.core.monitors.model import MAX_TIMEOUT_SECONDS
from wayline.service.core.project.project_file import Target
from wayline.service.core.results.model import ExecutionResult
from wayline.service.core.text import storable
from wayline.service.db.tables.alignments import Alignment
from wayline.service.db.tables.executions import Purpose
from wayline.service.db.tables.tests import JourneyTest
from wayline.service.domains.files.store import keep_contents
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.tests import record
from wayline.service.workflows.generate_test import project_waivers
from wayline.service.workflows.run_journey import RunPlan
from wayline.workers.agents.critique import critique_test
from wayline.workers.agents.llm import Model
from wayline.workers.agents.steps import Scripts
from wayline.workers.engine_api.attendant import Attendant
from wayline.workers.engine_api.scenarios import Execution, ExecutionOptions, Scenarios
from wayline.workers.tasks.executions import run_and_record
from wayline.workers.tasks.leased_target import lease_target
from wayline.workers.tasks.rehearsal import rehearse
from wayline.workers.tasks.tools import Tools
from wayline.workers.testing.promotion.compile import compile_monitor
from wayline.workers.testing.proof import prove
from wayline.workers.testing.transcript import proof_lines, proof_summary


@dataclass
class Gates:
    attempt: Attempt
    tools: Tools
    test: JourneyTest
    alignment: Alignment
    original: Mapping[str, str]
    """The project's scripts when the generation began."""
    monitor: bool
    """Whether the test must be fit to become a monitor, and so meets the rehearsal."""
    kept: dict[str, ScenarioProof] = field(default_factory=dict)

    @property
    def target(self) -> Target:
        return Target.model_validate(self.test.target)

    def drafts(self, scripts: Scripts) -> dict[str, str]:
        return {path: text for path, text in scripts.texts.items() if text != self.original.get(path)}

    async def enter(self, scripts: Scripts, left: Sequence[StepLeft] = ()) -> None:
        """Records the files that are about to meet the gates. A later job goes on from them if this one ends early."""
        drafts = self.drafts(scripts)
        written = drafts | {self.alignment.path: self.alignment.text}
        async with self.attempt.transaction() as db:
            self.test = test = await record.changing(db, self.test.id)
            hashes = test.base | await keep_contents(db, {path: text.encode() for path, text in written.items()})
            record.draft(test, {path: hashes[path] for path in (*written, *scripts.paths)}, list(drafts), left)
            record.rehearsed(test, Rehearsal(refusal="it has not run twice") if self.monitor else None)

    async def try_out(self, scripts: Scripts, attendant: Attendant) -> ExecutionResult:
        """Executes the test from a reset for the agent that is writing it, and records nothing."""
        async with lease_target(self.attempt, self.tools, self.target, reset_first=True) as leased:
            execution = await leased.execute(self._scenarios(scripts), ExecutionOptions(attendant=attendant))
        return execution.result

    def _scenarios(self, scripts: Scripts) -> Scenarios:
        return Scenarios(scripts.pickles, list(scripts.texts.items()), self.target, journey=True)

    async def run(self, scripts: Scripts) -> Execution:
        await self.attempt.log("Gate 1: the test passes from a reset.")
        plan = RunPlan(self.test.journey, self.target, Purpose.GENERATION, self.test, scripts.texts)
        _, done = await run_and_record(self.attempt, self.tools, plan)
        async with self.attempt.transaction() as db:
            (await record.changing(db, self.test.id)).passed = done.result.result == "passed"
        return done

    async def prove(self, scripts: Scripts, passing: Execution) -> Proof:
        async def log(scenario: ScenarioProof) -> None:
            await self.attempt.log("\n".join(proof_lines(scenario)))

        async with self.attempt.transaction() as db:
            await self.attempt.log("Gate 2: each scenario fails without its actions, and with its writes lost.", db)
            waivers = await project_waivers(db, self.test.project_id)
        async with lease_target(self.attempt, self.tools, self.target, reset_first=False) as leased:
            proof = await prove(
                leased, self._scenarios(scripts), passing, waivers=waivers, kept=self.kept, listener=log
            )
        self.kept |= {scenario.inputs: scenario for scenario in proof.scenarios}
        async with self.attempt.transaction() as db:
            record.proven(await record.changing(db, self.test.id), proof)
            await self.attempt.log("\n".join(proof_summary(proof)), db)
        return proof

    async def rehearse(self, scripts: Scripts, proof: Proof) -> str | None:
        """Why a promotion would refuse the test, if it would."""
        if not self.monitor:
            return None
        await self.attempt.log("Gate 3: it runs twice with no reset, as a monitor will.")
        refusal = None
        try:
            compiled = await compile_monitor(scripts.pickles, [""] * len(scripts.pickles), scripts.texts)
            await rehearse(self.attempt, self.tools, self.target, compiled, MAX_TIMEOUT_SECONDS, proof)
        except Refused as refused:
            refusal = storable(refused.message)
            await self.attempt.log(f"✗ {refusal}")
        async with self.attempt.transaction() as db:
            record.rehearsed(await record.changing(db, self.test.id), Rehearsal(refusal=refusal))
        return refusal

    async def critique(self, model: Model, scripts: Scripts, passing: Execution, proof: Proof) -> Critique:
        await self.attempt.log("Gate 4: the review agent accepts it.")
        review = await critique_test(model, self.alignment, scripts, passing, proof)
        async with self.attempt.transaction() as db:
            record.reviewed(await record.changing(db, self.test.id), review)
            lines = [f"  {'✓' if judgement.met else '✗'} {judgement}" for judgement in review.judgements]
            await self.attempt.log("\n".join(lines), db)
        return review
