"""Queues the fixing of a bug: by the agent, in the step definitions, or by a person who has changed something."""

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import WaylineError
from wayline.service.core.journeys.model_name import model_name_of
from wayline.service.core.limits import note_of
from wayline.service.core.text import storable
from wayline.service.db.lookup import Reference
from wayline.service.db.queue import Queue
from wayline.service.db.tables.jobs import Job
from wayline.service.db.tables.journeys import Journey
from wayline.service.db.tables.replays import Bug
from wayline.service.db.tables.tests import JourneyTest
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.bugs.close import why_not_settle
from wayline.service.domains.bugs.queries import find_bug
from wayline.service.domains.jobs.enqueue import enqueue
from wayline.service.domains.tests.queries import accepted_tests
from wayline.service.workflows.accepted_test import why_not_use


def why_not_fix(actor: Actor, bug: Bug, journey: Journey, accepted: JourneyTest | None) -> WaylineError | None:
    return why_not_settle(actor, bug) or why_not_use(actor, journey, accepted)


async def ask_agent(db: AsyncSession, actor: Actor, reference: Reference, model: str | None) -> Job:
    return await _queue(db, actor, reference, "fix_bug", Queue.AGENT, "Fix a bug in", model=model_name_of(model))


async def mark_fixed(db: AsyncSession, actor: Actor, reference: Reference, note: str) -> Job:
    return await _queue(
        db, actor, reference, "verify_fix", Queue.BROWSER, "Verify a fix in", note=note_of(note, "note")
    )


async def _queue(
    db: AsyncSession, actor: Actor, reference: Reference, kind: str, queue: Queue, title: str, **arguments: str | None
) -> Job:
    actor.require(Right.EDIT)
    bug = await find_bug(db, actor, reference, lock=True)
    journey = await db.get_one(Journey, bug.journey_id)
    if refusal := why_not_fix(actor, bug, journey, (await accepted_tests(db, [journey.id])).get(journey.id)):
        raise refusal
    stored = {name: value and storable(value) for name, value in arguments.items()}
    job = await enqueue(db, actor, kind, queue, f"{title} {journey.name}", bug.id, stored, sole=True)
    bug.job_id = job.id
    return job
