"""Queues the fixing of a bug: by the agent, in the step definitions, or by a person who has changed something."""

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import WaylineError
from wayline.service.core.journeys.model_name import model_name_of
from wayline.service.core.kinds.jobs import FIX_BUG, VERIFY_FIX, Arguments, JobKind, ModelArguments, VerifyArguments
from wayline.service.core.limits import note_of
from wayline.service.core.text import storable
from wayline.service.db.lookup import Reference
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
    name = model_name_of(model)
    arguments = ModelArguments(model=name and storable(name))
    return await _queue(db, actor, reference, FIX_BUG, arguments, "Fix a bug in")


async def mark_fixed(db: AsyncSession, actor: Actor, reference: Reference, note: str) -> Job:
    arguments = VerifyArguments(note=storable(note_of(note, "note")))
    return await _queue(db, actor, reference, VERIFY_FIX, arguments, "Verify a fix in")


async def _queue(
    db: AsyncSession, actor: Actor, reference: Reference, kind: JobKind[Arguments], arguments: Arguments, title: str
) -> Job:
    actor.require(Right.EDIT)
    bug = await find_bug(db, actor, reference, lock=True)
    journey = await db.get_one(Journey, bug.journey_id)
    if refusal := why_not_fix(actor, bug, journey, (await accepted_tests(db, [journey.id])).get(journey.id)):
        raise refusal
    job = await enqueue(db, actor, kind, arguments, f"{title} {journey.name}", bug.id)
    bug.job_id = job.id
    return job
