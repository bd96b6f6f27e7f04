"""Takes a run: once, into its monitor's state if it was scheduled, and at the cost of the oldest runs."""

from datetime import timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.project_file import MonitorSettings
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.tables.executions import Result
from wayline.service.db.tables.monitors import Monitor, MonitorState, Run, RunReceipt

OLDEST_RESULT = timedelta(hours=24)


async def was_received(db: AsyncSession, run_id: UUID) -> bool:
    known = sa.exists().where(RunReceipt.run_id == run_id) | sa.exists().where(Run.id == run_id)
    return bool(await db.scalar(sa.select(known)))


async def record(db: AsyncSession, monitor: Monitor, run: Run, skipped: int) -> bool:
    """False if another request has just brought the same run."""
    await db.execute(sa.select(Monitor.id).filter_by(id=monitor.id).with_for_update(key_share=True))
    receipt = insert(RunReceipt).values(run_id=run.id, runner_id=run.runner_id).on_conflict_do_nothing()
    if not await db.scalar(receipt.returning(RunReceipt.run_id)):
        return False
    db.add(run)
    events.announce(db, run.project_id, "monitor.ran", monitor.id, f"{monitor.name}: {run.result}")
    own = sa.select(MonitorState).filter_by(monitor_id=monitor.id, runner_id=run.runner_id)
    if run.triggered_by is None and (state := await db.scalar(own.with_for_update(of=MonitorState))):
        was_failing = state.failing_since is not None
        await _advance(db, state, run, skipped)
        if was_failing != (state.failing_since is not None):
            kind = "monitor.recovered" if was_failing else "monitor.failing"
            events.announce(db, run.project_id, kind, monitor.id, f"{monitor.name} on {state.runner.name}")
    return True


async def _advance(db: AsyncSession, state: MonitorState, run: Run, skipped: int) -> None:
    state.passed_runs += run.result == Result.PASSED
    state.failed_runs += run.result == Result.FAILED
    state.error_runs += run.result == Result.ERROR
    state.skipped_runs = min(state.skipped_runs + skipped, 2**31 - 1)
    if state.started_at is None or state.started_at <= run.started_at:
        state.run_id, state.result, state.error = run.id, run.result, run.error
        state.started_at, state.duration_ms, state.steps = run.started_at, run.duration_ms, run.steps
    if state.passed_at and run.started_at < state.passed_at:
        return
    if run.result != Result.PASSED:
        state.failing_since = min(state.failing_since or run.started_at, run.started_at)
        return
    state.passed_at = run.started_at
    if state.result == Result.PASSED:
        state.failing_since = None
    elif state.failing_since and state.failing_since < run.started_at:
        # A late pass has split the failures in two.
        first = sa.select(sa.func.min(Run.started_at)).where(Run.started_at > run.started_at)
        first = first.filter_by(monitor_id=run.monitor_id, runner_id=run.runner_id, triggered_by=None)
        state.failing_since = await db.scalar(first) or state.started_at


async def trim(db: AsyncSession, monitor_id: UUID, kept: MonitorSettings) -> list[UUID]:
    """The runs that were deleted. Passes are counted apart from failures, so they never push one out."""
    passed = Run.result == Result.PASSED
    own = sa.select(Run.id).filter_by(monitor_id=monitor_id).order_by(Run.started_at.desc(), Run.id.desc())
    surplus = sa.union_all(
        own.where(passed).offset(kept.passed_runs_kept), own.where(~passed).offset(kept.failed_runs_kept)
    )
    deletion = sa.delete(Run).where(Run.id.in_(surplus)).execution_options(synchronize_session=False)
    return list(await db.scalars(deletion.returning(Run.id)))


async def prune_receipts(db: AsyncSession, runner_id: UUID) -> None:
    old = RunReceipt.received_at < now() - 2 * OLDEST_RESULT
    await db.execute(sa.delete(RunReceipt).filter_by(runner_id=runner_id).where(old))
