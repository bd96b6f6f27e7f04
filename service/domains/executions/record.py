"""Writes down an execution as it goes."""

from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.kinds.events import EventKind
from wayline.service.core.results.model import ExecutionResult
from wayline.service.db import events
from wayline.service.db.tables.executions import Execution, ExecutionStep, Result


async def forget_steps(db: AsyncSession, execution: Execution) -> Sequence[UUID]:
    """Deletes the steps that an earlier attempt left, and gives their ids. Each attempt starts from nothing."""
    gone = sa.delete(ExecutionStep).filter_by(execution_id=execution.id)
    return (await db.scalars(gone.returning(ExecutionStep.id))).all()


def save_steps(db: AsyncSession, execution: Execution, steps: Sequence[ExecutionStep]) -> None:
    db.add_all(steps)
    events.announce(db, execution.project_id, EventKind.EXECUTION_PROGRESSED, execution.id)


async def finish(db: AsyncSession, execution: Execution, result: ExecutionResult) -> None:
    fault = str(result.error) if result.error else None
    row = sa.update(Execution).filter_by(id=execution.id)
    await db.execute(row.values(verdict=Result(result.result), fault=fault, duration_ms=result.duration_ms))
    events.announce(
        db, execution.project_id, EventKind.EXECUTION_FINISHED, execution.id, f"{execution.job.title}: {result.result}"
    )


async def close_unfinished(db: AsyncSession, job_id: UUID) -> None:
    """Ends the executions that a job's earlier attempts left, which would otherwise seem to go on for ever."""
    left = sa.update(Execution).filter_by(job_id=job_id, verdict=None)
    await db.execute(left.values(verdict=Result.ERROR, fault="it was cut short, and its job began again"))
