"""Journeys under a team's own suite. A checkout runs them; the service says what to run, and keeps what came of it."""

import asyncio
from collections.abc import Sequence
from uuid import UUID, uuid4

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput, Broken, WaylineError
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.journeys.aligned import revision_of
from wayline.service.core.journeys.critique import StepLeft
from wayline.service.core.journeys.proof import Proof
from wayline.service.core.journeys.suite_journey import OfSuite, RecordedExecution, RecordedStep, SuitePlan
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.kinds.outcomes import Executed
from wayline.service.core.monitors.suite import REVISION_LENGTH, PinnedFile, PinnedScenario, suite_address
from wayline.service.core.text import storable_json
from wayline.service.db import events
from wayline.service.db.database import Database
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.evidence import Evidence, EvidenceKind
from wayline.service.db.tables.executions import Execution, ExecutionStep, Purpose, Result, StepStatus
from wayline.service.db.tables.journeys import Journey
from wayline.service.db.tables.tests import JourneyTest
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.alignments import latest_alignment
from wayline.service.domains.evidence import records
from wayline.service.domains.jobs.ledger import add_finished
from wayline.service.domains.journeys import queries
from wayline.service.domains.journeys.rules import why_not_run
from wayline.service.domains.tests import record, rules
from wayline.service.domains.tests.queries import latest_tests
from wayline.service.storage.store import EvidenceStore
from wayline.service.workflows.generate_test import settle

RUN_IN_SUITE = "run_in_suite"
"""The kind of the job that stands for a checkout's execution. No worker knows it."""


async def why_not_test(db: AsyncSession, actor: Actor, journey: Journey) -> WaylineError | None:
    latest = (await latest_tests(db, [journey.id])).get(journey.id)
    return why_not_run(actor, journey) or rules.why_not_generate(await queries.steps(db, journey), latest)


async def suite_plan(db: AsyncSession, journey: Journey) -> SuitePlan:
    steps = await queries.steps(db, journey)
    scenarios = [step.scenario for step in steps if step.scenario]
    alignment = await latest_alignment(db, journey.id, journey.version)
    aligned = None
    if alignment and alignment.model:
        feature = await asyncio.to_thread(parse_feature, alignment.path, alignment.text)
        aligned = PinnedFile(path=alignment.path, revision=revision_of(feature))
    pinned = [
        PinnedScenario(
            path=scenario.feature.path, name=scenario.name[:1000], revision=scenario.current.meaning[:REVISION_LENGTH]
        )
        for scenario in scenarios
    ]
    return SuitePlan(
        journey_id=journey.id,
        name=journey.name,
        version=journey.version,
        scenarios=pinned,
        scenario_ids=[scenario.id for scenario in scenarios],
        aligned=aligned,
    )


def target_of(done: OfSuite) -> dict[str, object]:
    """What an execution or a test stores where others store their target."""
    return {"baseUrl": suite_address(done.suite), "suite": done.suite, "aligned": done.aligned and dict(done.aligned)}


async def record_execution(
    database: Database,
    store: EvidenceStore,
    actor: Actor,
    reference: Reference,
    done: RecordedExecution,
    *,
    as_test: bool,
) -> tuple[Execution, JourneyTest | None]:
    """Keeps an execution that a checkout made. As a test, it is accepted if it passed and its proof holds."""
    async with database.read() as db:
        journey = await queries.find_journey(db, actor, reference)
    if refusal := why_not_run(actor, journey):
        raise refusal
    id = uuid4()
    step_ids = [uuid4() for _ in done.steps]
    evidence, lost = await _upload(database, store, actor, id, step_ids, done.steps)
    async with database.transaction() as db:
        journey = await queries.lock_journey(db, actor, journey.id, done.version)
        if refusal := await why_not_test(db, actor, journey) if as_test else why_not_run(actor, journey):
            raise refusal
        plan = await suite_plan(db, journey)
        if any(step.journey_position > len(plan.scenarios) for step in done.steps):
            raise BadInput(f"{journey.name!r} has only {len(plan.scenarios)} scenarios", field="execution")
        title = f"{'Prove' if as_test else 'Run'} {journey.name} under the suite {done.suite}"
        log = [*lost, f"{done.result.capitalize()} in {done.duration_ms / 1000:.1f} s, in a checkout."]
        outcome = Executed(execution_id=id, result=done.result)
        job = await add_finished(db, actor, RUN_IN_SUITE, title, journey.id, outcome, log)
        shared = {"project_id": actor.project_id, "journey_id": journey.id, "journey_version": journey.version}
        shared |= {"job_id": job.id, "target": target_of(done)}
        test = await _add_test(db, JourneyTest(id=uuid4(), **shared), done) if as_test else None
        execution = Execution(id=id, test_id=test and test.id, files={}, **shared)
        execution.purpose = Purpose.GENERATION if test else Purpose.MANUAL
        execution.scenarios = [
            {"id": str(scenario_id), "path": scenario.path}
            for scenario_id, scenario in zip(plan.scenario_ids, plan.scenarios, strict=True)
        ]
        execution.verdict, execution.fault, execution.duration_ms = Result(done.result), done.error, done.duration_ms
        db.add(execution)
        await db.flush()
        for position, (step_id, step) in enumerate(zip(step_ids, done.steps, strict=True), 1):
            db.add(_step_row(step, plan, id=step_id, execution_id=id, position=position))
        db.add_all(evidence)
        events.announce(db, actor.project_id, EventKind.EXECUTION_FINISHED, id, f"{title}: {done.result}")
        if test and test.passed:
            await settle(db, actor, test.id)
        await db.flush()
        stored = await db.get_one(Execution, id, populate_existing=True)
        return stored, test and await record.changing(db, test.id)


async def _add_test(db: AsyncSession, test: JourneyTest, done: RecordedExecution) -> JourneyTest:
    undefined = [
        StepLeft(scenario=step.scenario_name, step=step.keyword + step.text, reason="no definition matches it")
        for step in done.steps
        if step.status == "undefined"
    ]
    record.draft(test, {}, [], [StepLeft.model_validate(storable_json(dict(step))) for step in undefined])
    test.passed = done.result == "passed"
    if done.proof:
        record.proven(test, Proof.model_validate(storable_json(done.proof.model_dump())))
    if not test.passed:
        test.fault = f"it does not pass under the suite {done.suite}: {done.error}"
    db.add(test)
    await db.flush()
    return test


def _step_row(step: RecordedStep, plan: SuitePlan, **identity: object) -> ExecutionStep:
    return ExecutionStep(
        scenario_id=plan.scenario_ids[step.journey_position - 1],
        status=StepStatus(step.status),
        **step.model_dump(by_alias=False, exclude={"journey_position", "status", "screenshot"}),
        **identity,
    )


async def _upload(
    database: Database,
    store: EvidenceStore,
    actor: Actor,
    execution_id: UUID,
    step_ids: Sequence[UUID],
    steps: Sequence[RecordedStep],
) -> tuple[list[Evidence], list[str]]:
    """Stores the first screenshot of a step that went wrong. Gives its row, or else a line on why it was lost."""
    for position, (step_id, step) in enumerate(zip(step_ids, steps, strict=True), 1):
        if step.screenshot and step.error:
            name = f"{str(execution_id)[:8]}-step-{position}.png"
            file = (EvidenceKind.SCREENSHOT, name, "image/png", step.screenshot)
            try:
                return [await records.upload(database, store, actor.project_id, step_id, *file)], []
            except Broken as error:
                return [], [f"The screenshot was lost: {error.message}"]
    return [], []
