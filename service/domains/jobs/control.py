"""What a person can do to a job."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Conflict, Refused, WaylineError
from wayline.service.core.kinds.events import EventKind
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.jobs import Job, JobStatus
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.jobs import ledger
from wayline.service.domains.jobs.queries import find_job


def why_not_cancel(actor: Actor, job: Job) -> WaylineError | None:
    return actor.lacks(Right.EDIT) or (None if job.in_flight else Refused(f"the job has ended ({job.status})"))


def why_not_retry(actor: Actor, job: Job) -> WaylineError | None:
    ended_badly = job.status in {JobStatus.FAILED, JobStatus.CANCELLED}
    return actor.lacks(Right.EDIT) or (None if ended_badly else Refused("only a failed or cancelled job is retried"))


async def cancel(db: AsyncSession, actor: Actor, reference: Reference) -> Job:
    """Cancels a job. The row ends at once; its worker notices at the next write or heartbeat."""
    job = await find_job(db, actor, reference, lock=True)
    if refusal := why_not_cancel(actor, job):
        raise refusal
    await ledger.append_log(db, job, f"Cancelled by {actor.handle}.")
    await ledger.end(db, job, JobStatus.CANCELLED)
    actor.did(db, EventKind.JOB_CANCELLED, job.id, f"Cancelled: {job.title}")
    return job


async def retry(db: AsyncSession, actor: Actor, reference: Reference) -> Job:
    job = await find_job(db, actor, reference, lock=True)
    if refusal := why_not_retry(actor, job):
        raise refusal
    await ledger.append_log(db, job, f"Retried by {actor.handle}.")
    job.interruptions = 0
    job.requested_by = actor.handle
    job.token_id = actor.token_id
    ledger.requeue(db, job)
    actor.did(db, EventKind.JOB_RETRIED, job.id, f"Retried: {job.title}")
    refusal = Conflict(f"{job.title}: another such job is in flight")
    try:
        await db.flush()
    except sa.exc.IntegrityError:
        raise refusal from None
    return job
