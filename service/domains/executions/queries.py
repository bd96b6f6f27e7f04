from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from wayline.service.db.lookup import Reference, among, find, grouped
from wayline.service.db.paging import Listing
from wayline.service.db.tables.executions import Execution, ExecutionStep, Purpose, Result
from wayline.service.db.tables.jobs import JobStatus
from wayline.service.db.tables.journeys import Journey
from wayline.service.domains.access.actor import Actor


async def find_execution(db: AsyncSession, actor: Actor, reference: Reference) -> Execution:
    return await find(db, Execution, actor.project_id, reference)


def listing(
    actor: Actor, journey_id: UUID | None = None, result: Result | None = None, search: str = ""
) -> Listing[Execution]:
    query = sa.select(Execution).filter_by(project_id=actor.project_id)
    if journey_id:
        query = query.filter_by(journey_id=journey_id)
    if result:
        broke = Execution.verdict.is_(None) & Execution.job.has(status=JobStatus.FAILED)
        query = query.where((Execution.verdict == result) | (broke if result == Result.ERROR else False))
    if words := search.split():
        query = query.join(Journey).where(*(Journey.name.icontains(word, autoescape=True) for word in words))
    return Listing(query, [Execution.created_at, Execution.id], newest_first=True)


async def steps_of(db: AsyncSession, execution_ids: Collection[UUID]) -> dict[UUID, list[ExecutionStep]]:
    query = sa.select(ExecutionStep).order_by(ExecutionStep.scenario_position, ExecutionStep.position)
    return await grouped(db, query, ExecutionStep.execution_id, execution_ids)


async def latest_of(db: AsyncSession, journey_ids: Collection[UUID]) -> dict[UUID, Execution]:
    other = aliased(Execution)
    latest = sa.select(other.id).where(other.journey_id == Journey.id).order_by(other.created_at.desc()).limit(1)
    ids = sa.select(latest.scalar_subquery()).select_from(Journey).where(among(Journey.id, journey_ids))
    return {row.journey_id: row for row in await db.scalars(sa.select(Execution).where(Execution.id.in_(ids)))}


async def gate_runs_of(db: AsyncSession, test_ids: Collection[UUID]) -> dict[UUID, Execution]:
    """Each test's latest execution within its generation."""
    query = sa.select(Execution).filter_by(purpose=Purpose.GENERATION).order_by(Execution.created_at)
    return {id: runs[-1] for id, runs in (await grouped(db, query, Execution.test_id, test_ids)).items() if runs}
