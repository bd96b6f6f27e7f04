"""A target serves one job at a time, or one job's reset would wipe another's data."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.base import now
from wayline.service.db.tables.jobs import Job, JobStatus, TargetLease
from wayline.service.domains.jobs.attempt import HEARTBEAT, Attempt


@asynccontextmanager
async def hold_target(attempt: Attempt, base_url: str) -> AsyncIterator[bool]:
    """Waits for the target. Yields whether its last user was cut short, so that it needs a reset first."""
    target = urlsplit(base_url).netloc.rpartition("@")[2].lower()
    told = False
    while True:
        async with attempt.transaction() as db:
            dirty = await _take(db, attempt.job, target)
            if dirty is not None:
                break
            if not told:
                await attempt.log(f"Waiting for {target}, which another job is using.", db)
        told = True
        await asyncio.sleep(0.25)
    yield dirty
    async with attempt.transaction() as db:
        await db.execute(sa.delete(TargetLease).filter_by(target=target, job_id=attempt.job.id))


async def _take(db: AsyncSession, job: Job, target: str) -> bool | None:
    fresh = insert(TargetLease).values(target=target, job_id=job.id).on_conflict_do_nothing()
    if await db.scalar(fresh.returning(TargetLease.target)):
        return False
    lease = await db.get(TargetLease, target, with_for_update=True)
    if not lease:
        return None
    holder = await db.get_one(Job, lease.job_id)
    if holder.id != job.id and _may_be_at_work(holder):
        return None
    lease.job_id = job.id
    return True


def _may_be_at_work(holder: Job) -> bool:
    """Whether a job's worker may still be using the target.

    A cancelled job's worker goes on until its next heartbeat.
    """
    if holder.status == JobStatus.CANCELLED and holder.finished_at:
        return now() < holder.finished_at + 2 * HEARTBEAT
    return holder.status == JobStatus.RUNNING
