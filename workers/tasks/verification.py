"""Verifies a bug's fix: the journey up to the bug's scenario, then all of it, then the proof if scripts changed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Refused
from wayline.service.core.results.model import ExecutionResult
from wayline.service.core.text import storable
from wayline.service.db.tables.access import Role
from wayline.service.db.tables.executions import Purpose
from wayline.service.db.tables.replays import Bug
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.bugs.close import already_closed, close_as_fixed
from wayline.service.domains.bugs.queries import find_bug
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.jobs.target_lease import hold_target
from wayline.service.workflows.accepted_test import AcceptedTest, accepted_test
from wayline.service.workflows.run_journey import RunPlan
from wayline.workers.tasks.executions import Runnable, read_runnable, run_and_record
from wayline.workers.tasks.tools import Tools
from wayline.workers.testing.binding import bind
from wayline.workers.testing.executor import Execution
from wayline.workers.testing.proof import prove


def requester(attempt: Attempt) -> Actor:
    """Whoever queued or retried the job, which only an editor can."""
    return Actor(attempt.job.project_id, attempt.job.requested_by, Role.EDITOR)


@dataclass(frozen=True)
class Subject:
    """An accepted test with the project's scripts as they stand, or as a fix would have them."""

    accepted: AcceptedTest
    runnable: Runnable

    @classmethod
    async def read(cls, db: AsyncSession, attempt: Attempt, journey_id: UUID) -> "Subject":
        accepted = await accepted_test(db, requester(attempt), journey_id)
        return cls(accepted, await read_runnable(db, accepted.files, accepted.test.scenarios))

    def with_scripts(self, changed: Mapping[str, str]) -> "Subject":
        return replace(self, runnable=replace(self.runnable, scripts=self.runnable.scripts | dict(changed)))

    async def changed_since_proof(self) -> bool:
        bound = await bind(self.runnable.pickles, list(self.runnable.scripts.items()))
        proof = self.accepted.test.proof
        return not proof or [it.fingerprint for it in bound.scenarios] != [it.fingerprint for it in proof.scenarios]


async def read_bug(attempt: Attempt) -> tuple[Bug, Subject]:
    assert attempt.job.subject_id
    async with attempt.database.read() as db:
        bug = await find_bug(db, attempt.agent, attempt.job.subject_id)
        if refusal := already_closed(bug):
            raise refusal
        return bug, await Subject.read(db, attempt, bug.journey_id)


async def verify(attempt: Attempt, tools: Tools, bug: Bug, subject: Subject) -> UUID:
    """The full execution, which is the new replay. Raises `Refused` if the fix does not hold."""
    accepted = subject.accepted
    full = RunPlan(accepted.journey, accepted.target, Purpose.FULL, accepted.test, subject.runnable.scripts)
    places = [at for at, it in enumerate(accepted.test.scenarios, 1) if it["id"] == str(bug.scenario_id)]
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
    if await subject.changed_since_proof():
        await prove_again(attempt, tools, subject, done)
    return execution.id


async def prove_again(attempt: Attempt, tools: Tools, subject: Subject, passing: Execution) -> None:
    """Raises `Refused` unless the proof holds. Otherwise a check could be made to pass by taking it out."""
    await attempt.log("Definitions have changed since the test was accepted, so the proof runs again.")
    accepted, runnable = subject.accepted, subject.runnable
    earlier = accepted.test.proof
    async with hold_target(attempt, accepted.target.base_url), tools.browser() as browser:
        proof = await prove(
            browser,
            runnable.pickles,
            list(runnable.scripts.items()),
            accepted.target,
            # Another job may have used the target since.
            replace(passing, clean=False),
            journey=True,
            waivers=accepted.waivers,
            kept={it.inputs: it for it in earlier.scenarios} if earlier else None,
        )
    if blocking := [f"{it.name!r} is {it.verdict}: {it.reason}" for it in proof.scenarios if it.blocks]:
        raise Refused(f"the proof no longer holds: {'; '.join(blocking)}")


def where_it_failed(result: ExecutionResult) -> str:
    step = next((step for it in result.scenarios for step in it.steps + it.hooks if step.error), None)
    return f" at {step.keyword}{step.text}: {result.error}" if step else f": {result.error}"


async def end_fixed(attempt: Attempt, db: AsyncSession, actor: Actor, bug: Bug, replay_id: UUID, note: str) -> None:
    await close_as_fixed(db, actor, bug.id, replay_id, note)
    await attempt.log("✓ The bug is fixed, and the new replay waits for review.", db)
    await attempt.succeed(db, {"bugId": str(bug.id), "fixed": True, "executionId": str(replay_id)})


async def end_unfixed(attempt: Attempt, bug: Bug, cause: str) -> None:
    async with attempt.transaction() as db:
        await attempt.log(f"✗ Not fixed: {cause}", db)
        await attempt.succeed(db, {"bugId": str(bug.id), "fixed": False, "cause": storable(cause)})
