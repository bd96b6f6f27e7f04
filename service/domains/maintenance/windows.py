"""Maintenance windows. Each gives a quiet period to every monitor that it fits. Writers hold the project's lock."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput, Refused, WaylineError
from wayline.service.core.incidents.message import clock
from wayline.service.core.incidents.recurring import RecurringWindow
from wayline.service.core.incidents.routes import fits
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.limits import MAX_NAME, name_of, note_of
from wayline.service.core.project.project_file import PATH
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.lookup import Reference, among, find
from wayline.service.db.paging import Listing
from wayline.service.db.tables.maintenance import MaintenanceStatus, MaintenanceWindow, QuietPeriod, QuietReason
from wayline.service.db.tables.monitors import Monitor
from wayline.service.domains.access.actor import Actor, Right

MAX_PATTERNS = 100


async def add(
    db: AsyncSession, actor: Actor, patterns: Sequence[str], length: timedelta, reason: str
) -> MaintenanceWindow:
    """Starts a window now. A pattern that fits no monitor is refused: it would keep nobody from being paged."""
    if not 1 <= len(patterns) <= MAX_PATTERNS:
        raise BadInput(f"monitors takes 1 to {MAX_PATTERNS} patterns, such as shop-*", field="monitors")
    patterns = [name_of(pattern, "monitors") for pattern in patterns]
    names = (await _monitors(db, actor.project_id)).values()
    for pattern in patterns:
        if not any(fits(name, [pattern]) for name in names):
            raise Refused(f"no monitor's name fits {pattern!r}; `wayline monitor list` has them", field="monitors")
    start = now()
    window = MaintenanceWindow(
        id=uuid4(),
        project_id=actor.project_id,
        monitors=patterns,
        starts_at=start,
        ends_at=start + length,
        reason=note_of(reason, "reason", MAX_NAME),
        created_by=actor.handle,
    )
    db.add(window)
    await cover(db, actor.project_id)
    summary = f"Started maintenance of {', '.join(patterns)} until {clock(window.ends_at)}"
    actor.did(db, EventKind.MAINTENANCE_ADDED, window.id, summary)
    return window


def why_not_end(actor: Actor, window: MaintenanceWindow) -> WaylineError | None:
    over = window.status == MaintenanceStatus.ENDED
    return actor.lacks(Right.EDIT) or (Refused("this maintenance window has ended") if over else None)


async def end(db: AsyncSession, actor: Actor, reference: Reference) -> MaintenanceWindow:
    """Ends a window now, or calls off one that lies ahead."""
    window = await find(db, MaintenanceWindow, actor.project_id, reference)
    if refusal := why_not_end(actor, window):
        raise refusal
    await _cut_short(db, window)
    actor.did(db, EventKind.MAINTENANCE_ENDED, window.id, f"Ended maintenance of {', '.join(window.monitors)}")
    return window


async def schedule(db: AsyncSession, project_id: UUID, entries: Sequence[RecurringWindow]) -> None:
    """Gives each entry of `wayline.toml` a row for its current and its next occurrence, and drops those of others."""
    moment = now()
    wanted = {(str(entry), start): (entry, end) for entry in entries for start, end in entry.occurrences(moment)}
    earliest = min([moment, *(start for _, start in wanted)])
    recurring = sa.select(MaintenanceWindow).filter_by(project_id=project_id)
    recurring = recurring.where(MaintenanceWindow.recurrence.is_not(None), MaintenanceWindow.ends_at >= earliest)
    for window in (await db.scalars(recurring)).all():
        if wanted.pop((str(window.recurrence), window.starts_at), None) or window.ends_at <= moment:
            continue
        if window.starts_at > moment:
            await db.delete(window)
        else:
            await _cut_short(db, window)
        events.announce(db, project_id, EventKind.MAINTENANCE_ENDED, window.id)
    gone = sa.update(MaintenanceWindow).filter_by(project_id=project_id)
    gone = gone.where(
        ~among(MaintenanceWindow.recurrence, map(str, entries)), MaintenanceWindow.recurrence.is_not(None)
    )
    await db.execute(gone.values(recurrence=None).execution_options(synchronize_session=False))
    for (recurrence, start), (entry, end) in wanted.items():
        window = MaintenanceWindow(
            id=uuid4(),
            project_id=project_id,
            monitors=entry.monitors,
            starts_at=start,
            ends_at=end,
            reason=entry.reason,
            created_by=PATH,
            recurrence=recurrence,
        )
        db.add(window)
        events.announce(db, project_id, EventKind.MAINTENANCE_ADDED, window.id, recurrence)
    await cover(db, project_id)


async def cover(db: AsyncSession, project_id: UUID) -> None:
    """Gives quiet periods to the monitors that a window fits and that have none yet. They never start in the past."""
    moment = now()
    windows = (await db.scalars(_unfinished(project_id, moment))).all()
    if not windows:
        return
    monitors = await _monitors(db, project_id)
    given = sa.select(QuietPeriod.window_id, QuietPeriod.monitor_id)
    given = given.where(among(QuietPeriod.window_id, [window.id for window in windows]))
    covered = {(window_id, monitor_id) for window_id, monitor_id in await db.execute(given)}
    db.add_all(
        QuietPeriod(
            project_id=project_id,
            monitor_id=monitor_id,
            window_id=window.id,
            reason=QuietReason.MAINTENANCE,
            starts_at=max(window.starts_at, moment),
            ends_at=window.ends_at,
        )
        for window in windows
        for monitor_id, name in monitors.items()
        if (window.id, monitor_id) not in covered and fits(name, window.monitors)
    )


def listing(actor: Actor, *, ended: bool) -> Listing[MaintenanceWindow]:
    every = sa.select(MaintenanceWindow).filter_by(project_id=actor.project_id)
    query = every if ended else _unfinished(actor.project_id, now())
    return Listing(query, [MaintenanceWindow.starts_at, MaintenanceWindow.id], newest_first=ended)


async def projects_to_schedule(db: AsyncSession) -> Sequence[UUID]:
    """The projects in which an entry has no occurrence ahead."""
    last_start = sa.func.max(MaintenanceWindow.starts_at)
    entries = sa.select(MaintenanceWindow.project_id).where(MaintenanceWindow.recurrence.is_not(None))
    entries = entries.group_by(MaintenanceWindow.project_id, MaintenanceWindow.recurrence)
    return (await db.scalars(entries.having(last_start <= now()).distinct())).all()


def _unfinished(project_id: UUID, moment: datetime) -> sa.Select[MaintenanceWindow]:
    query = sa.select(MaintenanceWindow).filter_by(project_id=project_id)
    return query.where(MaintenanceWindow.ends_at > moment, MaintenanceWindow.ends_at > MaintenanceWindow.starts_at)


async def _cut_short(db: AsyncSession, window: MaintenanceWindow) -> None:
    window.ends_at = max(now(), window.starts_at)
    await db.execute(sa.update(QuietPeriod).filter_by(window_id=window.id).values(ends_at=window.ends_at))


async def _monitors(db: AsyncSession, project_id: UUID) -> dict[UUID, str]:
    query = sa.select(Monitor.id, Monitor.name).filter_by(project_id=project_id, removed_at=None)
    return dict((await db.execute(query)).all())
