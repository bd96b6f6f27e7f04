"""Asks for a journey's alignment, and puts one among the project's files."""

import asyncio

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import WaylineError
from wayline.service.core.journeys.model_name import model_name_of
from wayline.service.core.kinds.jobs import ALIGN_JOURNEY, AlignArguments
from wayline.service.core.project.working_copy import FileKind
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.alignments import Alignment
from wayline.service.db.tables.jobs import Job
from wayline.service.db.tables.journeys import Journey
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.files.queries import manifest
from wayline.service.domains.files.store import Change
from wayline.service.domains.jobs.enqueue import enqueue
from wayline.service.domains.journeys import queries, rules
from wayline.service.workflows.write_files import check, write_files


def why_not_align(actor: Actor, journey: Journey) -> WaylineError | None:
    """Why the journey cannot be aligned, or None. What can be run can be aligned."""
    return rules.why_not_run(actor, journey)


async def request_alignment(
    db: AsyncSession, actor: Actor, reference: Reference, model: str | None = None, *, reuse: bool = False
) -> Job:
    """Queues a journey's alignment.

    With `reuse`, an alignment that this version has by then stays, and only its file is written.
    """
    journey = await queries.lock_journey(db, actor, reference, None)
    if refusal := why_not_align(actor, journey):
        raise refusal
    arguments = AlignArguments(version=journey.version, model=model_name_of(model), reuse=reuse)
    return await enqueue(db, actor, ALIGN_JOURNEY, arguments, f"Align {journey.name}", journey.id)


async def write_feature(db: AsyncSession, actor: Actor, alignment: Alignment) -> None:
    """Puts an aligned feature among the project's files.

    The file is Wayline's, so it replaces whatever was pushed in its place. The caller holds the journey's lock.
    """
    present = await manifest(db, actor.project_id, FileKind.JOURNEY_FEATURE)
    change = Change(alignment.path, alignment.text.encode(), present.get(alignment.path))
    await write_files(db, actor, await asyncio.to_thread(check, [change]))
