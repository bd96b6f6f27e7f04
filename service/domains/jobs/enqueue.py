from datetime import timedelta
from uuid import UUID

from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Conflict
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.kinds.jobs import Arguments, JobKind
from wayline.service.db.base import now
from wayline.service.db.database import wake_after_commit
from wayline.service.db.tables.jobs import Job
from wayline.service.domains.access.actor import Actor

WAKE_AGAIN_AFTER = timedelta(seconds=10)


async def enqueue(
    db: AsyncSession,
    actor: Actor,
    kind: JobKind[Arguments],
    arguments: Arguments,
    title: str,
    subject_id: UUID | None = None,
) -> Job:
    """Queues a job, which exists exactly when the caller's transaction commits.

    The caller has checked the actor's right.
    """
    row = insert(Job).values(
        project_id=actor.project_id,
        kind=kind.name,
        queue=kind.queue,
        title=title,
        subject_id=subject_id,
        sole=kind.sole,
        arguments=arguments.model_dump(mode="json"),
        due_at=now() + WAKE_AGAIN_AFTER,
        requested_by=actor.handle,
        token_id=actor.token_id,
    )
    job: Job | None = await db.scalar(row.on_conflict_do_nothing().returning(Job))
    if not job:
        raise Conflict(f"{title}: such a job is in flight already; wait for it or cancel it")
    wake_after_commit(db, job.id, kind.queue)
    actor.did(db, EventKind.JOB_QUEUED, job.id, f"Queued: {title}")
    return job
