"""A worker's hold on a job: a lease that it renews, and a fence around everything it writes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Refused, WaylineError
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.shape import Shape
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.database import Database
from wayline.service.db.tables.access import Role
from wayline.service.db.tables.jobs import Job, JobStatus
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.jobs import ledger

LEASE = timedelta(seconds=15)
HEARTBEAT = timedelta(seconds=1)


class Superseded(Exception):
    """The job has ended, or another attempt has it now."""


@dataclass(frozen=True)
class Attempt:
    database: Database
    job: Job
    """The job as it was when it was claimed."""

    @property
    def agent(self) -> Actor:
        """The job as an actor: it may draft and propose, but never accept or approve."""
        return Actor(self.job.project_id, f"agent/{self.job.requested_by}", Role.AGENT)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncSession]:
        """A transaction that holds the job's lock.

        Raises `Superseded` instead of writing for a job that is no longer this attempt's. Keep it short.
        """
        async with self.database.transaction() as db:
            mine = sa.select(Job).filter_by(id=self.job.id, attempt=self.job.attempt, status=JobStatus.RUNNING)
            job = await db.scalar(mine.with_for_update(key_share=True))
            if not job:
                raise Superseded
            db.info[Job] = job
            yield db
            if job.status == JobStatus.RUNNING:
                job.due_at = now() + LEASE

    async def heartbeat(self) -> None:
        async with self.transaction():
            pass

    async def log(self, text: str, db: AsyncSession | None = None) -> None:
        """Adds to the job's log. Pass `db` when inside one of this attempt's transactions."""
        if db:
            await ledger.append_log(db, db.info[Job], text)
        else:
            async with self.transaction() as own:
                await self.log(text, own)

    async def succeed(self, db: AsyncSession, outcome: Shape) -> None:
        """Ends the job as succeeded.

        Call it in the transaction that stores the job's result, so that the result is stored exactly once.
        """
        await ledger.end(db, db.info[Job], JobStatus.SUCCEEDED, outcome.model_dump(mode="json"))

    async def fall_short(self, db: AsyncSession, outcome: Shape, cause: str) -> None:
        """Ends the job as failed, because a rule refused what it made. Call it as you would `succeed`."""
        stored = outcome.model_dump(mode="json") | {"code": Refused.code}
        await ledger.end(db, db.info[Job], JobStatus.FAILED, stored, cause)

    async def fail(self, error: WaylineError) -> None:
        async with self.transaction() as db:
            await self.log(f"Failed: {error.message}", db)
            await ledger.fail(db, db.info[Job], error)

    async def hand_back(self) -> None:
        async with self.transaction() as db:
            await self.log("The worker is stopping; the job waits for another.", db)
            ledger.requeue(db, db.info[Job])


async def claim(database: Database, job_id: UUID) -> Attempt | None:
    """Starts an attempt at a job, or gives None if the job is not waiting.

    An id may be delivered any number of times.
    """
    waiting = sa.update(Job).filter_by(id=job_id, status=JobStatus.PENDING)
    taken = waiting.values(status=JobStatus.RUNNING, attempt=Job.attempt + 1, due_at=now() + LEASE, started_at=now())
    async with database.transaction() as db:
        job = await db.scalar(taken.returning(Job))
        if job:
            events.announce(db, job.project_id, EventKind.JOB_STARTED, job.id, job.title)
    return Attempt(database, job) if job else None
