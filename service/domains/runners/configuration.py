"""What a runner should run. Runners with the same monitors have the same hash."""

import hashlib
from collections.abc import Iterable, Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.monitors.protocol import Configuration, DeployedMonitor
from wayline.service.db import events
from wayline.service.db.tables.monitors import Monitor, MonitorState, MonitorVersion
from wayline.service.db.tables.runners import Runner


async def assign(db: AsyncSession, runner: Runner, monitors: Sequence[Monitor]) -> None:
    hash = _hash(f"{monitor.id} {monitor.version} {monitor.hash}" for monitor in monitors)
    if hash != runner.desired_hash:
        runner.desired_hash = hash
        runner.monitor_count = len(monitors)
        runner.worst_case_runs = round(
            sum(monitor.timeout_seconds / monitor.interval_seconds for monitor in monitors), 9
        )
        await wake(db, runner)


async def wake(db: AsyncSession, runner: Runner) -> None:
    """Has the runner's subscription tell it what is new, once the transaction commits."""
    await db.execute(sa.update(Runner).filter_by(id=runner.id).values(revision=Runner.revision + 1))
    await events.notify(db, runner.id)


async def configuration_of(db: AsyncSession, runner: Runner) -> Configuration:
    current = (Monitor.id == MonitorVersion.monitor_id) & (Monitor.version == MonitorVersion.version)
    query = sa.select(MonitorVersion).join(Monitor, current).join(MonitorState)
    rows = (await db.scalars(query.where(MonitorState.runner_id == runner.id).order_by(Monitor.name))).all()
    return Configuration(
        hash=_hash(f"{row.monitor_id} {row.version} {row.hash}" for row in rows),
        monitors=[DeployedMonitor(id=row.monitor_id, version=row.version, definition=row.definition) for row in rows],
    )


def _hash(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()
