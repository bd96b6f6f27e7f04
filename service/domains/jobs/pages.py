"""The page that a job's exploration shows. Like a session's answers, it is its user's, and lasts an hour."""

from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.exploration.protocol import KEPT_FOR
from wayline.service.core.kinds.events import EventKind
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.lookup import among
from wayline.service.db.tables.job_pages import JobPage
from wayline.service.domains.jobs.attempt import Attempt


async def show_page(attempt: Attempt, title: str, url: str, snapshot: str) -> None:
    job = attempt.job
    page = JobPage(job_id=job.id, seen_for=job.requested_by, title=title, url=url, snapshot=snapshot, seen_at=now())
    async with attempt.transaction() as db:
        await db.merge(page)
        events.announce(db, job.project_id, EventKind.JOB_PAGE, job.id, job.title)


async def pages_by_job(db: AsyncSession, job_ids: Collection[UUID]) -> dict[UUID, JobPage]:
    return {page.job_id: page for page in await db.scalars(sa.select(JobPage).where(among(JobPage.job_id, job_ids)))}


async def prune_pages(db: AsyncSession) -> None:
    await db.execute(sa.delete(JobPage).where(JobPage.seen_at < now() - KEPT_FOR))
