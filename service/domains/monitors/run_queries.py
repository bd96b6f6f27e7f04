from collections.abc import Collection
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.lookup import Reference, among, find
from wayline.service.db.paging import Listing
from wayline.service.db.tables.executions import Result
from wayline.service.db.tables.monitors import Monitor, Run
from wayline.service.db.tables.runners import Runner
from wayline.service.domains.access.actor import Actor

RECENT = 20


@dataclass(frozen=True)
class RunFilter:
    monitor_id: UUID | None = None
    runner_id: UUID | None = None
    result: Result | None = None
    manual: bool | None = None
    search: str = ""


async def find_run(db: AsyncSession, actor: Actor, reference: Reference) -> Run:
    return await find(db, Run, actor.project_id, reference)


def listing(actor: Actor, wanted: RunFilter) -> Listing[Run]:
    equal = {"monitor_id": wanted.monitor_id, "runner_id": wanted.runner_id, "result": wanted.result}
    query = sa.select(Run).filter_by(project_id=actor.project_id, **{key: it for key, it in equal.items() if it})
    if wanted.manual is not None:
        query = query.where(Run.triggered_by.is_not(None) if wanted.manual else Run.triggered_by.is_(None))
    for word in wanted.search.split():  # each name is searched once, however many runs bear it
        monitors, runners = (
            sa.select(it.id).where(it.project_id == actor.project_id, it.name.icontains(word, autoescape=True))
            for it in (Monitor, Runner)
        )
        named = Run.monitor_id.in_(monitors) | Run.runner_id.in_(runners)
        query = query.where(named | Run.error.icontains(word, autoescape=True))
    return Listing(query, [Run.started_at, Run.id], newest_first=True)


async def recent_of(db: AsyncSession, monitor_ids: Collection[UUID]) -> dict[UUID, list[Any]]:
    """The last scheduled runs of each monitor, oldest first, without their steps and output."""
    last = (
        sa.select(Run.id.label("run_id"), Run.result, Run.started_at, Run.duration_ms, Run.runner_id)
        .where(Run.monitor_id == Monitor.id, Run.triggered_by.is_(None))
        .order_by(Run.started_at.desc())
        .limit(RECENT)
        .lateral()
    )
    query = sa.select(Monitor.id, last).join(last, sa.true()).where(among(Monitor.id, monitor_ids))
    recent: dict[UUID, list[Any]] = {id: [] for id in monitor_ids}
    for row in await db.execute(query.order_by(last.c.started_at)):
        recent[row.id].append(row)
    return recent


async def requested_runs(db: AsyncSession, request_ids: Collection[UUID]) -> dict[UUID, Run]:
    query = sa.select(Run).where(among(Run.request_id, request_ids))
    return {run.request_id: run for run in await db.scalars(query) if run.request_id}
