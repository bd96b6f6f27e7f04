"""Puts each monitor on the runners that it selects."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.lookup import among
from wayline.service.db.tables.monitors import Monitor, MonitorState
from wayline.service.db.tables.runners import Runner


@dataclass(frozen=True)
class Placement:
    runner: Runner
    monitors: list[Monitor]
    before: set[UUID]
    """The monitors that the runner had until now."""
    remarks: dict[UUID, str]
    """For each monitor that selects the runner but does not fit it whole, what the runner lacks."""


async def lock_states(db: AsyncSession, project_id: UUID) -> None:
    """Makes writers of a project's monitor states take turns. Each changes many, so row locks would deadlock."""
    await db.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtextextended(f"states {project_id}", 0))))


async def place(db: AsyncSession, project_id: UUID, runners: Sequence[Runner]) -> list[Placement]:
    """Gives each runner the monitors that select it, if it can run them and they are not paused.

    A monitor that leaves a runner loses its state there, so that no series lingers in the metrics.
    """
    await lock_states(db, project_id)
    monitors = await db.scalars(sa.select(Monitor).filter_by(project_id=project_id, removed_at=None, paused_at=None))
    selectors = [(monitor, monitor.selector) for monitor in monitors]
    placements = []
    for runner in runners:
        monitoring = not (runner.removed_at or runner.paired_by)
        selecting = [row for row, selector in selectors if monitoring and selector.matches(runner.labels)]
        chosen = [monitor for monitor in selecting if monitor.fit(runner).can_run]
        remarks = {monitor.id: remark for monitor in selecting if (remark := monitor.fit(runner).remark(runner.name))}
        after = {monitor.id for monitor in chosen}
        before = set(await db.scalars(sa.select(MonitorState.monitor_id).filter_by(runner_id=runner.id)))
        if left := before - after:
            own = sa.delete(MonitorState).filter_by(runner_id=runner.id)
            await db.execute(own.where(among(MonitorState.monitor_id, left)))
        if come := after - before:
            await db.execute(sa.insert(MonitorState), [{"monitor_id": id, "runner_id": runner.id} for id in come])
        placements.append(Placement(runner, chosen, before, remarks))
    return placements
