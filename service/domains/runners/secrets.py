"""The secrets that a runner's monitors name, and that the runner does not have."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.monitors.secret_use import SecretUse
from wayline.service.db.lookup import among, by_id
from wayline.service.db.tables.monitors import Monitor, MonitorState, MonitorVersion
from wayline.service.db.tables.runners import Runner


@dataclass(frozen=True)
class MissingSecret:
    name: str
    monitors: list[str]


async def missing_secrets(db: AsyncSession, runner_ids: Collection[UUID]) -> dict[UUID, list[MissingSecret]]:
    runners = await by_id(db, Runner, runner_ids)
    current = (Monitor.id == MonitorVersion.monitor_id) & (Monitor.version == MonitorVersion.version)
    query = sa.select(MonitorVersion, sa.func.array_agg(MonitorState.runner_id)).select_from(Monitor)
    query = query.join(MonitorVersion, current).join(MonitorState, MonitorState.monitor_id == Monitor.id)
    query = query.where(among(MonitorState.runner_id, runner_ids))
    query = query.where(MonitorVersion.definition["spec"]["script"].as_string().contains("secret"))
    needers: dict[UUID, dict[str, list[str]]] = {id: defaultdict(list) for id in runner_ids}
    for version, holders in await db.execute(query.group_by(MonitorVersion.monitor_id, MonitorVersion.version)):
        monitor = version.monitor
        use = SecretUse.of(monitor.spec)
        for id in holders:
            for name in use.lacking(runners[id].secrets):
                needers[id][name].append(monitor.name)
    return {id: [MissingSecret(name, sorted(own[name])) for name in sorted(own)] for id, own in needers.items()}
