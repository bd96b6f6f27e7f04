"""What a runner should run. Runners with the same monitors and abilities have the same hash."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.monitors.protocol import Configuration, DeployedMonitor
from wayline.service.db import events
from wayline.service.db.tables.monitors import Monitor, MonitorState, MonitorVersion
from wayline.service.db.tables.runners import Runner


async def assign(db: AsyncSession, runner: Runner, monitors: Sequence[Monitor]) -> None:
    hash = _hash(monitors, runner)
    if hash != runner.desired_hash:
        runner.desired_hash = hash
        runner.monitor_count = len(monitors)
        in_slots = [monitor for monitor in monitors if "http" not in monitor.needs]
        runner.worst_case_runs = round(
            sum(monitor.timeout_seconds / monitor.interval_seconds for monitor in in_slots), 9
        )
        await wake(db, runner)


async def wake(db: AsyncSession, runner: Runner) -> None:
    """Has the runner's subscription tell it what is new, once the transaction commits."""
    await db.execute(sa.update(Runner).filter_by(id=runner.id).values(revision=Runner.revision + 1))
    await events.notify(db, runner.id)


async def configuration_of(db: AsyncSession, runner: Runner) -> Configuration:
    current = (Monitor.id == MonitorVersion.monitor_id) & (Monitor.version == MonitorVersion.version)
    query = (
        sa.select(Monitor, MonitorVersion.definition)
        .join(MonitorVersion, current)
        .join(MonitorState, MonitorState.monitor_id == Monitor.id)
    )
    rows = (await db.execute(query.where(MonitorState.runner_id == runner.id).order_by(Monitor.name))).all()
    return Configuration(
        hash=_hash([monitor for monitor, _ in rows], runner),
        monitors=[_deployed(monitor, definition, runner) for monitor, definition in rows],
    )


def _deployed(monitor: Monitor, definition: dict[str, Any], runner: Runner) -> DeployedMonitor:
    spec = monitor.fit(runner).trimmed(definition["spec"])
    return DeployedMonitor(id=monitor.id, version=monitor.version, definition=definition | {"spec": spec})


def _hash(monitors: Iterable[Monitor], runner: Runner) -> str:
    """The hash covers what the runner lacks, so that it fetches whole definitions after an upgrade."""
    lines = (
        " ".join([str(monitor.id), str(monitor.version), monitor.hash, *monitor.fit(runner).lacking])
        for monitor in monitors
    )
    return hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()
