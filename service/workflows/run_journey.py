from uuid import uuid4

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.working_copy import FileKind
from wayline.service.db import events
from wayline.service.db.lookup import Reference
from wayline.service.db.queue import Queue
from wayline.service.db.tables.executions import Execution
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.executions.queries import find_execution
from wayline.service.domains.files.queries import manifest, project_settings
from wayline.service.domains.jobs.enqueue import enqueue
from wayline.service.domains.journeys import queries, rules


async def run_journey(db: AsyncSession, actor: Actor, reference: Reference, target_name: str | None) -> Execution:
    """Queues an execution of the files as they stand now, whatever is pushed before a worker takes it."""
    journey = await queries.lock_journey(db, actor, reference, None)
    if refusal := rules.why_not_run(actor, journey):
        raise refusal
    target = (await project_settings(db, actor.project_id)).choose_target(target_name)
    scenarios = [step.scenario for step in await queries.steps(db, journey) if step.scenario]
    scripts = await manifest(db, actor.project_id, FileKind.SUPPORT, FileKind.STEP_DEFINITIONS)
    id = uuid4()
    job = await enqueue(
        db, actor, "run_journey", Queue.BROWSER, f"Run {journey.name}", journey.id, {"execution": str(id)}
    )
    db.add(
        Execution(
            id=id,
            project_id=actor.project_id,
            journey_id=journey.id,
            journey_version=journey.version,
            job_id=job.id,
            target=target.model_dump(mode="json"),
            files=scripts | {scenario.feature.path: scenario.feature.hash for scenario in scenarios},
            scenarios=[{"id": str(it.id), "path": it.feature.path, "line": it.line} for it in scenarios],
        )
    )
    events.announce(db, actor.project_id, "execution.queued", id, journey.name)
    return await find_execution(db, actor, id)
