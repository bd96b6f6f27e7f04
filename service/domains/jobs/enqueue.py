from collections.abc import Mapping
from datetime import timedelta
from uuid import UUID

from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Conflict
from wayline.service.db.base import now
from wayline.service.db.database import wake_after_commit
from wayline.service.db.queue import Queue
from wayline.service.db.tables.jobs import Job
from wayline.service.domains.access.actor import Actor

WAKE_AGAIN_AFTER = timedelta(seconds=10)


async def enqueue(
    db: AsyncSession,
    actor: Actor,
    kind: str,
    queue: Queue,
    title: str,
    subject_id: UUID | None = None,
    arguments: Mapping[str, object] | None = None,
    *,
    sole: bool = False,
) -> Job:
    """The job exists exactly when the caller's transaction commits. The caller has checked the actor's right."""
    row = insert(Job).values(
        project_id=actor.project_id,
        kind=kind,
        queue=queue,
        title=title,
        subject_id=subject_id,
        sole=sole,
        arguments=dict(arguments or {}),
        due_at=now() + WAKE_AGAIN_AFTER,
        requested_by=actor.handle,
        token_id=actor.token_id,
    )
    job: Job | None = await db.scalar(row.on_conflict_do_nothing().returning(Job))
    if not job:
        raise Conflict(f"{title}: such a job is in flight already; wait for it or cancel it")
    wake_after_commit(db, job.id, queue)
    actor.did(db, "job.queued", job.id, f"Queued: {title}")
    return job
