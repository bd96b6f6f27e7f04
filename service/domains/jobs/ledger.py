"""The changes that a job's row goes through. Callers hold the row's lock."""

from collections.abc import Mapping, Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import WaylineError
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.kinds.jobs import Queue
from wayline.service.core.shape import Shape
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.database import wake_after_commit
from wayline.service.db.tables.jobs import Job, JobStatus, LogLine
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.jobs.enqueue import WAKE_AGAIN_AFTER

MAX_LINE = 10_000
LINES_KEPT = 100_000


async def append_log(db: AsyncSession, job: Job, text: str) -> None:
    lines = enumerate(text.removesuffix("\n").split("\n"), job.log_length + 1)
    rows = [{"job_id": job.id, "number": number, "text": line[:MAX_LINE]} for number, line in lines]
    await db.execute(sa.insert(LogLine), rows)
    job.log_length += len(rows)
    if (last_dropped := job.log_length - LINES_KEPT) > 0:
        await db.execute(sa.delete(LogLine).filter_by(job_id=job.id).where(LogLine.number <= last_dropped))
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


async def add_finished(
    db: AsyncSession, actor: Actor, kind: str, title: str, subject_id: UUID, outcome: Shape, log: Sequence[str]
) -> Job:
    """Records work that the actor's own machine has done, as a job that never waited for a worker."""
    job = Job(project_id=actor.project_id, kind=kind, queue=Queue.BROWSER, title=title, subject_id=subject_id)
    job.sole, job.arguments, job.status = False, {}, JobStatus.RUNNING
    job.requested_by, job.token_id = actor.handle, actor.token_id
    job.due_at = job.started_at = now()
    db.add(job)
    await db.flush()
    await append_log(db, job, "\n".join(log))
    await end(db, job, JobStatus.SUCCEEDED, outcome.model_dump(mode="json"))
    return job


async def fail(db: AsyncSession, job: Job, error: WaylineError) -> None:
    await end(db, job, JobStatus.FAILED, {"code": error.code}, error.message)


def requeue(db: AsyncSession, job: Job) -> None:
    job.status = JobStatus.PENDING
    job.due_at = now() + WAKE_AGAIN_AFTER
    job.outcome = job.error = job.finished_at = None
    wake_after_commit(db, job.id, job.queue, job.created_at)
