"""Deletes the jobs that are past a project's bounds, in short transactions. `docs/limits.md` states the bounds."""

from collections.abc import Sequence
from datetime import UTC, datetime
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.project.project_file import RetentionSettings
from wayline.service.db.database import Database, lock_specification
from wayline.service.db.lookup import among
from wayline.service.db.tables.access import Project
from wayline.service.db.tables.alignments import Alignment
from wayline.service.db.tables.executions import Execution, ExecutionStep
from wayline.service.db.tables.job_pages import JobPage
from wayline.service.db.tables.jobs import Job, LogLine
from wayline.service.db.tables.replays import ReplayOpening, ReplayReview
from wayline.service.db.tables.tests import JourneyTest
from wayline.service.db.tables.token_use import TokenUse
from wayline.service.domains.evidence import records
from wayline.service.domains.files.queries import project_settings
from wayline.service.storage.store import EvidenceStore
from wayline.service.workflows.retention.spent_jobs import lock_spent_jobs

JOBS_AT_ONCE = 20
_BEGINNING = datetime.min.replace(tzinfo=UTC)


async def projects_to_prune(database: Database) -> Sequence[UUID]:
    async with database.read() as db:
        return (await db.scalars(sa.select(Project.id))).all()


async def prune_project(database: Database, store: EvidenceStore, project_id: UUID) -> None:
    while True:
        async with database.transaction() as db:
            kept, since = await _lock_and_read_bounds(db, project_id)
            jobs = await lock_spent_jobs(db, project_id, kept, since, JOBS_AT_ONCE)
            objects = await _delete_jobs(db, jobs) if jobs else []
        if not jobs:
            return
        await store.delete(objects)


async def _lock_and_read_bounds(db: AsyncSession, project_id: UUID) -> tuple[RetentionSettings, datetime]:
    """The bounds, and the time after which they apply. An upgrade deletes nothing unless the project sets bounds."""
    await lock_specification(db, project_id)
    if chosen := (await project_settings(db, project_id)).retention:
        return chosen, _BEGINNING
    upgraded_at = await db.scalar(sa.select(Project.kept_before).filter_by(id=project_id))
    return RetentionSettings(), upgraded_at or _BEGINNING


async def _delete_jobs(db: AsyncSession, jobs: Sequence[UUID]) -> Sequence[str]:
    """Deletes jobs with all that they made, and names the objects to delete from the store after the commit."""
    executions = (await db.scalars(sa.select(Execution.id).where(among(Execution.job_id, jobs)))).all()
    its_steps = sa.delete(ExecutionStep).where(among(ExecutionStep.execution_id, executions))
    steps = (await db.scalars(its_steps.returning(ExecutionStep.id))).all()
    for of_execution in (ReplayOpening, ReplayReview):
        await db.execute(sa.delete(of_execution).where(among(of_execution.execution_id, executions)))
    for of_job in (Execution, JourneyTest, Alignment, LogLine, JobPage, TokenUse):
        await db.execute(sa.delete(of_job).where(among(of_job.job_id, jobs)))
    await db.execute(sa.delete(Job).where(among(Job.id, jobs)))
    return await records.forget(db, [*executions, *steps])
