"""The changes that a job's row goes through. Callers hold the row's lock."""

from collections.abc import Mapping

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import WaylineError
from wayline.service.core.kinds.events import EventKind
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.database import wake_after_commit
from wayline.service.db.tables.jobs import Job, JobStatus, LogLine
from wayline.service.domains.jobs.enqueue import WAKE_AGAIN_AFTER

MAX_LINE = 10_000


async def append_log(db: AsyncSession, job: Job, text: str) -> None:
    lines = enumerate(text.removesuffix("\n").split("\n"), job.log_length + 1)
    rows = [{"job_id": job.id, "number": number, "text": line[:MAX_LINE]} for number, line in lines]
    await db.execute(sa.insert(LogLine), rows)
    job.log_length += len(rows)
    await events.notify(db, job.id)


async def end(
    db: AsyncSession, job: Job, status: JobStatus, outcome: Mapping[str, object] | None = None, error: str | None = None
) -> None:
    job.status = status
    job.error = error
    job.finished_at = now()
    job.outcome = None if outcome is None else dict(outcome)
    await events.notify(db, job.id)
    events.announce(db, job.project_id, EventKind.JOB_FINISHED, job.id, f"{job.title}: {status}")


async def fail(db: AsyncSession, job: Job, error: WaylineError) -> None:
    await end(db, job, JobStatus.FAILED, {"code": error.code}, error.message)


def requeue(db: AsyncSession, job: Job) -> None:
    job.status = JobStatus.PENDING
    job.due_at = now() + WAKE_AGAIN_AFTER
    job.outcome = job.error = job.finished_at = None
    wake_after_commit(db, job.id, job.queue, job.created_at)
