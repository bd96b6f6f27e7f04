from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.lookup import Reference, find, id_matches
from wayline.service.db.paging import Listing
from wayline.service.db.tables.jobs import Job, JobStatus, LogLine
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.jobs import ledger

LOG_BATCH = 1000


async def find_job(db: AsyncSession, actor: Actor, reference: Reference, *, lock: bool = False) -> Job:
    return await find(db, Job, actor.project_id, reference, lock=lock)


def listing(
    actor: Actor, status: JobStatus | None = None, subject_id: Reference | None = None, search: str = ""
) -> Listing[Job]:
    query = sa.select(Job).filter_by(project_id=actor.project_id)
    if status:
        query = query.filter_by(status=status)
    if subject_id:
        query = query.where(id_matches(Job.subject_id, subject_id))
    query = query.where(*(Job.title.icontains(word, autoescape=True) for word in search.split()))
    return Listing(query, [Job.created_at, Job.id], newest_first=True)


def log(job_id: UUID) -> Listing[LogLine]:
    return Listing(sa.select(LogLine).filter_by(job_id=job_id), [LogLine.number])


async def log_after(db: AsyncSession, job_id: UUID, number: int) -> tuple[Job, list[LogLine]] | None:
    """A job and its log after a line's number, or None while the job goes on with nothing new to say."""
    job = await db.get_one(Job, job_id)
    if job.log_length - number > ledger.LINES_KEPT:
        first_kept = await db.scalar(sa.select(sa.func.min(LogLine.number)).filter_by(job_id=job_id))
        number = max(number, (first_kept or 1) - 1)
    wanted = LogLine.number.between(number + 1, min(number + LOG_BATCH, job.log_length))
    lines = list(await db.scalars(log(job_id).query.where(wanted).order_by(LogLine.number)))
    return (job, lines) if lines or not job.in_flight else None
