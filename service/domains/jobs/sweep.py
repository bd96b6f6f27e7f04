import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Broken
from wayline.service.core.kinds.events import EventKind
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.tables.jobs import IN_FLIGHT, Job, JobStatus
from wayline.service.domains.jobs import ledger

MAX_INTERRUPTIONS = 3


async def sweep(db: AsyncSession) -> None:
    """Wakes workers again for jobs that none picked up, and takes jobs back from workers that went silent."""
    due = sa.select(Job).where(sa.text(IN_FLIGHT), Job.due_at < now()).order_by(Job.created_at).limit(500)
    for job in await db.scalars(due.with_for_update(skip_locked=True, key_share=True)):
        if job.status == JobStatus.RUNNING:
            job.interruptions += 1
            await ledger.append_log(db, job, "Interrupted: the worker stopped answering.")
            events.announce(db, job.project_id, EventKind.JOB_INTERRUPTED, job.id, job.title)
        if job.interruptions < MAX_INTERRUPTIONS:
            ledger.requeue(db, job)
        else:
            await ledger.fail(db, job, Broken(f"its worker died {job.interruptions} times"))
