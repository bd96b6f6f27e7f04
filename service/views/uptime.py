"""Uptime by monitor, and by journey and promise from the monitors that were promoted from them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.monitors.model import Source
from wayline.service.core.monitors.uptime import Tally, total_of
from wayline.service.db.tables.monitors import Monitor, MonitorVersion
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.monitors.history import Record, failures_by_step, records_since


@dataclass(frozen=True)
class Group:
    """A monitor, a journey or a promise, with the record of its monitors together."""

    id: str
    name: str
    monitors: list[str]
    record: Record


@dataclass(frozen=True)
class _Promoted:
    monitor: Monitor
    source: Source
    record: Record


async def by_monitor(db: AsyncSession, actor: Actor, start: datetime) -> list[Group]:
    query = sa.select(Monitor.id, Monitor.name).filter_by(project_id=actor.project_id, removed_at=None)
    names = dict((await db.execute(query.order_by(Monitor.name))).all())
    records = await records_since(db, names, start)
    return [Group(str(id), name, [name], records[id]) for id, name in names.items()]


async def by_journey(db: AsyncSession, actor: Actor, start: datetime) -> list[Group]:
    members = defaultdict(list)
    for promoted in await _promoted(db, actor, start):
        members[promoted.source.journey_id].append(promoted)
    groups = []
    for id, own in members.items():
        newest = max(own, key=lambda promoted: promoted.source.version)
        groups.append(_group(id, newest.source.journey_name, own))
    return sorted(groups, key=lambda group: group.name)


async def by_promise(db: AsyncSession, actor: Actor, start: datetime) -> list[Group]:
    everything = await _promoted(db, actor, start)
    failures = await failures_by_step(db, [promoted.monitor.id for promoted in everything], start)
    members = defaultdict(list)
    for promoted in everything:
        for promise in {promise for step in promoted.source.steps for promise in step.promise_ids}:
            members[promise].append(_for_promise(promoted, promise, failures[promoted.monitor.id]))
    return [_group(promise, promise, own) for promise, own in sorted(members.items())]


def _for_promise(promoted: _Promoted, promise: str, failures: Mapping[str, Tally]) -> _Promoted:
    """A run that failed after the promise's last step has kept the promise. One that never reached it has not."""
    steps = promoted.source.steps
    last = max(position for position, step in enumerate(steps) if promise in step.promise_ids)
    later = total_of(failures[step.name] for step in steps[last + 1 :] if step.name in failures)
    whole = promoted.record.tally
    failed = whole.failed - later.failed
    tally = replace(
        whole,
        passed=whole.passed + later.failed,
        failed=failed,
        up_seconds=whole.up_seconds + later.down_seconds,
        down_seconds=whole.down_seconds - later.down_seconds if failed else 0,
    )
    return replace(promoted, record=Record(tally, promoted.record.incidents if failed else 0))


def _group(id: str, name: str, members: Sequence[_Promoted]) -> Group:
    records = [member.record for member in members]
    together = Record(total_of(record.tally for record in records), sum(record.incidents for record in records))
    return Group(id, name, [member.monitor.name for member in members], together)


async def _promoted(db: AsyncSession, actor: Actor, start: datetime) -> list[_Promoted]:
    current = (MonitorVersion.monitor_id == Monitor.id) & (MonitorVersion.version == Monitor.version)
    query = sa.select(Monitor, MonitorVersion.definition["metadata"]["source"]).join(MonitorVersion, current)
    query = query.where(Monitor.project_id == actor.project_id, Monitor.removed_at.is_(None))
    rows = (await db.execute(query.where(Monitor.journey_version.is_not(None)).order_by(Monitor.name))).all()
    records = await records_since(db, [monitor.id for monitor, _ in rows], start)
    return [_Promoted(monitor, Source.model_validate(source), records[monitor.id]) for monitor, source in rows]
