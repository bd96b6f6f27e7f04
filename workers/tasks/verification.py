"""Verifies a bug's fix: the journey up to the bug's scenario, then all of it, then the proof if scripts changed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Refused
from wayline.service.core.journeys.proof import Proof
from wayline.service.core.kinds.outcomes import Fixed, NotFixed
from wayline.service.core.results.model import ExecutionResult
from wayline.service.core.text import storable
from wayline.service.db.tables.access import Role
from wayline.service.db.tables.executions import Purpose
from wayline.service.db.tables.replays import Bug
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.bugs.close import already_closed, close_as_fixed
from wayline.service.domains.bugs.queries import find_bug
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.workflows.accepted_test import AcceptedTest, accepted_test
from wayline.service.workflows.run_journey import RunPlan
from wayline.workers.engine_api.scenarios import Execution, ExecutionOptions
from wayline.workers.tasks.executions import Runnable, read_runnable, run_and_record
from wayline.workers.tasks.leased_target import lease_target
from wayline.workers.tasks.tools import Tools
from wayline.workers.testing.binding import bind
from wayline.workers.testing.proof import prove


def requester(attempt: Attempt) -> Actor:
    """Whoever queued or retried the job, which only an editor can."""
    return Actor(attempt.job.project_id, attempt.job.requested_by, Role.EDITOR)


@dataclass(frozen=True)
class CurrentTest:
    """An accepted test with the project's scripts as they stand, or as a fix would have them."""

    accepted: AcceptedTest
    runnable: Runnable

    @classmethod
    async def read(cls, db: AsyncSession, attempt: Attempt, journey_id: UUID) -> "CurrentTest":
        accepted = await accepted_test(db, requester(attempt), journey_id)
        return cls(accepted, await read_runnable(db, accepted.files, accepted.test.scenarios))

    def with_scripts(self, changed: Mapping[str, str]) -> "CurrentTest":
        return replace(self, runnable=replace(self.runnable, scripts=self.runnable.scripts | dict(changed)))

    async def changed_since_proof(self) -> bool:
        bound = await bind(self.runnable.pickles, list(self.runnable.scripts.items()))
        proof = self.accepted.test.proof
        if not proof:
            return True
        proven = [scenario.fingerprint for scenario in proof.scenarios]
        return proven != [scenario.fingerprint for scenario in bound.scenarios]


@dataclass(frozen=True)
class Verified:
    replay_id: UUID
    """The id of the full execution, which is the new replay."""
    passing: Execution
    proof: Proof


async def read_bug(attempt: Attempt) -> tuple[Bug, CurrentTest]:
    assert attempt.job.subject_id
    async with attempt.database.read() as db:
        bug = await find_bug(db, attempt.agent, attempt.job.subject_id)
        if refusal := already_closed(bug):
            raise refusal
        return bug, await CurrentTest.read(db, attempt, bug.journey_id)


async def verify(attempt: Attempt, tools: Tools, bug: Bug, test: CurrentTest) -> Verified:
    """Raises `Refused` if the fix does not hold."""
    accepted = test.accepted
    full = RunPlan(accepted.journey, accepted.target, Purpose.FULL, accepted.test, test.runnable.scripts)
    places = [
        number for number, scenario in enumerate(accepted.test.scenarios, 1) if scenario["id"] == str(bug.scenario_id)
    ]
    targeted = None
    if places:
        # A scenario builds on those before it, so it cannot run alone.
        await attempt.log(f"Targeted verification, up to {bug.scenario_name}.")
        plan = replace(full, purpose=Purpose.TARGETED, part=slice(places[-1]), traced=False)
        _, targeted = await run_and_record(attempt, tools, plan)
    await attempt.log("Full verification.")
    execution, done = await run_and_record(attempt, tools, full)
    for name, run in (("full", done), ("targeted", targeted)):
        if run and run.result.error:
            raise Refused(f"the {name} verification failed{where_it_failed(run.result)}")
    proof = await prove_again(attempt, tools, test, done) if await test.changed_since_proof() else accepted.test.proof
    assert proof
    return Verified(execution.id, done, proof)


async def run_and_prove(attempt: Attempt, tools: Tools, test: CurrentTest) -> Proof:
    """Raises `Refused` unless the test passes from a reset, and its proof holds."""
    target = test.accepted.target
    async with lease_target(attempt, tools, target, reset_first=True) as leased:
        done = await leased.execute(test.runnable.on(target), ExecutionOptions(watch=True))
    if done.result.error:
        raise Refused(f"with the definitions as they are now, the test fails{where_it_failed(done.result)}")
    return await prove_again(attempt, tools, test, done)


async def prove_again(attempt: Attempt, tools: Tools, test: CurrentTest, passing: Execution) -> Proof:
    """Raises `Refused` unless the proof holds. Otherwise a check could be made to pass by taking it out."""
    await attempt.log("Definitions have changed since the test was accepted, so the proof runs again.")
    accepted = test.accepted
    earlier = accepted.test.proof
    kept = {scenario.inputs: scenario for scenario in earlier.scenarios} if earlier else None
    # Another job may have used the target since the passing execution.
    async with lease_target(attempt, tools, accepted.target, reset_first=True) as leased:
        proof = await prove(leased, test.runnable.on(accepted.target), passing, waivers=accepted.waivers, kept=kept)
    if blocking := [scenario.fault for scenario in proof.scenarios if scenario.blocks]:
        raise Refused(f"the proof no longer holds: {'; '.join(blocking)}")
    return proof


def where_it_failed(result: ExecutionResult) -> str:
    parts = [part for scenario in result.scenarios for part in scenario.steps + scenario.hooks]
    failed = next((part for part in parts if part.error), None)
    return f" at {failed.title}: {result.error}" if failed else f": {result.error}"


async def end_fixed(attempt: Attempt, db: AsyncSession, actor: Actor, bug: Bug, replay_id: UUID, note: str) -> None:
    await close_as_fixed(db, actor, bug.id, replay_id, note)
    await attempt.log("✓ The bug is fixed, and the new replay waits for review.", db)
    await attempt.succeed(db, Fixed(bug_id=bug.id, execution_id=replay_id))


async def end_unfixed(attempt: Attempt, bug: Bug, cause: str) -> None:
    async with attempt.transaction() as db:
        await attempt.log(f"✗ Not fixed: {cause}", db)
        await attempt.succeed(db, NotFixed(bug_id=bug.id, cause=storable(cause)))
