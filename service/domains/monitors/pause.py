"""A paused monitor is on no runner until it is resumed."""

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Refused, WaylineError
from wayline.service.core.kinds.events import EventKind
from wayline.service.db.base import now
from wayline.service.db.tables.monitors import Monitor
from wayline.service.domains.access.actor import Actor, Right


def why_not_pause(actor: Actor, monitor: Monitor) -> WaylineError | None:
    if refusal := actor.lacks(Right.EDIT):
        return refusal
    if monitor.removed_at:
        return Refused(f"{monitor.name} was removed")
    return Refused(f"{monitor.name} is paused already") if monitor.paused_at else None


def why_not_resume(actor: Actor, monitor: Monitor) -> WaylineError | None:
    return actor.lacks(Right.EDIT) or (None if monitor.paused_at else Refused(f"{monitor.name} is not paused"))


def pause(db: AsyncSession, actor: Actor, monitor: Monitor) -> None:
    if refusal := why_not_pause(actor, monitor):
        raise refusal
    monitor.paused_at = now()
    actor.did(db, EventKind.MONITOR_PAUSED, monitor.id, f"Paused {monitor.name}")


def resume(db: AsyncSession, actor: Actor, monitor: Monitor) -> None:
    if refusal := why_not_resume(actor, monitor):
        raise refusal
    monitor.paused_at = None
    actor.did(db, EventKind.MONITOR_RESUMED, monitor.id, f"Resumed {monitor.name}")
