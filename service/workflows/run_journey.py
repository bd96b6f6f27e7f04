"""Executions of a journey: of its accepted test where it has one, or else of its scenarios as they are."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.kinds.events import EventKind
from wayline.service.core.kinds.jobs import RUN_JOURNEY, RunArguments
from wayline.service.core.project.project_file import Target
from wayline.service.core.project.working_copy import FileKind
from wayline.service.db import events
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.executions import Execution, Purpose
from wayline.service.db.tables.journeys import Journey
from wayline.service.db.tables.tests import JourneyTest
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.files.queries import manifest, project_settings
from wayline.service.domains.files.store import keep_contents
from wayline.service.domains.jobs.enqueue import enqueue
from wayline.service.domains.journeys import queries, rules
from wayline.service.domains.tests.queries import current_test


@dataclass(frozen=True)
class RunPlan:
    journey: Journey
    target: Target
    purpose: Purpose = Purpose.MANUAL
    test: JourneyTest | None = None
    """The test to execute; by default the journey's accepted one, if that is current."""
    scripts: Mapping[str, str] | None = None
    """The text of every script by path; by default the project's as they stand."""
    part: slice | None = None
    """Which of the journey's scenarios to execute: `slice(3)` up to the third, `slice(2, 3)` that one alone."""
    traced: bool | None = None
    """Whether to take a trace. By default a test is traced, and bare scenarios are not."""


async def run_journey(db: AsyncSession, actor: Actor, reference: Reference, target_name: str | None) -> Execution:
    """Queues an execution of the files as they stand now, whatever is pushed before a worker takes it."""
    journey = await queries.lock_journey(db, actor, reference, None)
    if refusal := rules.why_not_run(actor, journey):
        raise refusal
    target = (await project_settings(db, actor.project_id)).choose_target(target_name)
    id = uuid4()
    job = await enqueue(db, actor, RUN_JOURNEY, RunArguments(execution=id), f"Run {journey.name}", journey.id)
    return await add_execution(db, job.id, RunPlan(journey, target), id)


async def add_execution(db: AsyncSession, job_id: UUID, plan: RunPlan, id: UUID | None = None) -> Execution:
    journey = plan.journey
    id = id or uuid4()
    test = plan.test or await current_test(db, journey)
    features, scenarios = _aligned(test) if test else await _unaligned(db, journey)
    if plan.scripts is None:
        scripts = await manifest(db, journey.project_id, FileKind.SUPPORT, FileKind.STEP_DEFINITIONS)
    else:
        scripts = await keep_contents(db, {path: text.encode() for path, text in plan.scripts.items()})
    db.add(
        Execution(
            id=id,
            project_id=journey.project_id,
            journey_id=journey.id,
            journey_version=test.journey_version if test else journey.version,
            test_id=test.id if test else None,
            job_id=job_id,
            purpose=plan.purpose,
            traced=test is not None if plan.traced is None else plan.traced,
            target=plan.target.model_dump(mode="json"),
            files=scripts | features,
            scenarios=scenarios[plan.part or slice(None)],
        )
    )
    events.announce(db, journey.project_id, EventKind.EXECUTION_QUEUED, id, journey.name)
    return await db.get_one(Execution, id, populate_existing=True)


def _aligned(test: JourneyTest) -> tuple[dict[str, str], list[dict[str, Any]]]:
    return {path: hash for path, hash in test.files.items() if path == test.path}, test.scenarios


async def _unaligned(db: AsyncSession, journey: Journey) -> tuple[dict[str, str], list[dict[str, Any]]]:
    scenarios = [step.scenario for step in await queries.steps(db, journey) if step.scenario]
    places = [
        {
            "id": str(scenario.id),
            "path": scenario.feature.path,
            "line": scenario.line,
            "language": scenario.feature.language,
        }
        for scenario in scenarios
    ]
    return {scenario.feature.path: scenario.feature.hash for scenario in scenarios}, places
