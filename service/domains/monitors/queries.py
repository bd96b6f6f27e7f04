from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum, auto
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import with_expression

from wayline.service.core.errors import NotFound
from wayline.service.db.base import now
from wayline.service.db.lookup import Reference, among, find, grouped, id_matches
from wayline.service.db.paging import Listing
from wayline.service.db.tables.executions import Result
from wayline.service.db.tables.files import Blob
from wayline.service.db.tables.journeys import Journey, JourneyStatus
from wayline.service.db.tables.monitors import Monitor, MonitorState, MonitorVersion
from wayline.service.db.tables.runners import SILENT_AFTER, Runner
from wayline.service.domains.access.actor import Actor

VersionKey = tuple[UUID, int]


class MonitorStatus(StrEnum):
    FAILED = auto()
    ERROR = auto()
    OVERDUE = auto()
    PASSED = auto()
    WAITING = auto()
    NO_RUNNER = auto()
    PAUSED = auto()
    REMOVED = auto()


@dataclass(frozen=True)
class MonitorFilter:
    search: str = ""
    failing: bool | None = None
    outdated: bool | None = None
    journey_id: Reference | None = None
    runner: Reference | None = None
    overdue: bool | None = None


OWN_JOURNEY = (Journey.id == Monitor.journey_id) & (Journey.project_id == Monitor.project_id)
WHY_OUTDATED = sa.case(
    (Journey.status == JourneyStatus.STALE, "a scenario of its journey has changed"),
    (Journey.version != Monitor.journey_version, "its journey has changed"),
    else_=Monitor.drift,
)
"""For a monitor that is joined with its own journey: why it is outdated, or null."""
_OUTDATED = sa.exists().where(OWN_JOURNEY, WHY_OUTDATED.is_not(None))
MISSED_INTERVALS = 3
SECOND = sa.literal(timedelta(seconds=1))
_OVERDUE_AFTER = (MISSED_INTERVALS * Monitor.interval_seconds + Monitor.longest_run_seconds) * SECOND
OVERDUE_AT = sa.func.least(
    sa.func.coalesce(MonitorState.started_at, MonitorState.deployed_at) + _OVERDUE_AFTER,
    Runner.seen_at + SILENT_AFTER,
    type_=sa.DateTime(timezone=True),
)


async def find_monitor(db: AsyncSession, actor: Actor, reference: Reference) -> Monitor:
    """A monitor by name or id. A name such as `cafe` could also start an id, so names come first."""
    named = sa.select(Monitor).filter_by(project_id=actor.project_id, name=str(reference))
    found = await db.scalar(named.execution_options(populate_existing=True))
    return found or await find(db, Monitor, actor.project_id, reference)


def listing(actor: Actor, wanted: MonitorFilter, *, worst_first: bool = False) -> Listing[Monitor]:
    query = sa.select(Monitor).filter_by(project_id=actor.project_id, removed_at=None)
    states = sa.select(MonitorState.runner_id).where(MonitorState.monitor_id == Monitor.id)
    placed = sa.select(MonitorState.monitor_id).join(Runner).where(Runner.project_id == actor.project_id)
    failing = Monitor.id.in_(placed.where(MonitorState.failing_since.is_not(None)))
    overdue = ~failing & Monitor.id.in_(placed.join(Monitor).where(now() > OVERDUE_AT).correlate(None))
    for asked, condition in ((wanted.failing, failing), (wanted.overdue, overdue), (wanted.outdated, _OUTDATED)):
        if asked is not None:
            query = query.where(condition if asked else ~condition)
    if wanted.journey_id:
        query = query.where(id_matches(Monitor.journey_id, wanted.journey_id))
    if wanted.runner:
        fits = (Runner.name == str(wanted.runner)) | id_matches(Runner.id, wanted.runner)
        query = query.where(states.join(Runner).where(fits).exists())
    words = Monitor.name + " " + Monitor.owner + " " + Monitor.description
    query = query.where(*(words.icontains(word, autoescape=True) for word in wanted.search.split()))
    trouble = sa.case((failing, 0), (overdue, 1), (Monitor.id.not_in(placed), 2), else_=3)
    return Listing(query, [trouble, Monitor.name] if worst_first else [Monitor.name])


def status_on_runner(state: MonitorState) -> MonitorStatus:
    """A pass that nothing has followed is overdue. A failure stays a failure."""
    if state.result and state.result != Result.PASSED:
        return MonitorStatus(state.result)
    if state.overdue_at < now():
        return MonitorStatus.OVERDUE
    return MonitorStatus.PASSED if state.result else MonitorStatus.WAITING


def status_of(monitor: Monitor, states: Sequence[MonitorState]) -> MonitorStatus:
    if any(state.result for state in states):
        return min(map(status_on_runner, states), key=list(MonitorStatus).index)
    if states:
        return MonitorStatus.WAITING
    if monitor.removed_at:
        return MonitorStatus.REMOVED
    return MonitorStatus.PAUSED if monitor.paused_at else MonitorStatus.NO_RUNNER


async def states_of(db: AsyncSession, monitor_ids: Collection[UUID]) -> dict[UUID, list[MonitorState]]:
    query = sa.select(MonitorState).join(Runner).join(Monitor).order_by(Runner.name)
    query = query.options(with_expression(MonitorState.overdue_at, OVERDUE_AT))
    return await grouped(db, query, MonitorState.monitor_id, monitor_ids)


async def source_journeys(db: AsyncSession, monitor_ids: Collection[UUID]) -> dict[UUID, Journey]:
    query = sa.select(Monitor.id, Journey).join(Journey, OWN_JOURNEY)
    return dict((await db.execute(query.where(among(Monitor.id, monitor_ids)))).all())


async def why_outdated(db: AsyncSession, monitor_ids: Collection[UUID]) -> dict[UUID, str | None]:
    query = sa.select(Monitor.id, WHY_OUTDATED).join(Journey, OWN_JOURNEY)
    return dict((await db.execute(query.where(among(Monitor.id, monitor_ids)))).all())


async def deployed_names(db: AsyncSession, project_id: UUID) -> set[str]:
    return set(await db.scalars(sa.select(Monitor.name).filter_by(project_id=project_id, removed_at=None)))


async def outdated_names(db: AsyncSession, project_id: UUID) -> set[str]:
    query = sa.select(Monitor.name).filter_by(project_id=project_id, removed_at=None)
    return set(await db.scalars(query.where(_OUTDATED)))


def version_listing(monitor_id: UUID) -> Listing[MonitorVersion]:
    query = sa.select(MonitorVersion).filter_by(monitor_id=monitor_id)
    return Listing(query, [MonitorVersion.version], newest_first=True)


async def versions(db: AsyncSession, keys: Collection[VersionKey]) -> dict[VersionKey, MonitorVersion]:
    wanted = sa.tuple_(MonitorVersion.monitor_id, MonitorVersion.version).in_(keys)
    return {(row.monitor_id, row.version): row for row in await db.scalars(sa.select(MonitorVersion).where(wanted))}


async def versions_with_content(
    db: AsyncSession, keys: Collection[VersionKey]
) -> dict[VersionKey, tuple[MonitorVersion, bytes]]:
    wanted = sa.tuple_(MonitorVersion.monitor_id, MonitorVersion.version).in_(keys)
    found = await db.execute(sa.select(MonitorVersion, Blob.content).join(Blob).where(wanted))
    return {(row.monitor_id, row.version): (row, content) for row, content in found}


async def version_with_content(db: AsyncSession, monitor: Monitor, number: int) -> tuple[MonitorVersion, bytes]:
    if found := (await versions_with_content(db, [(monitor.id, number)])).get((monitor.id, number)):
        return found
    raise NotFound(f"{monitor.name} has versions 1 to {monitor.version}, and no version {number}", field="version")
