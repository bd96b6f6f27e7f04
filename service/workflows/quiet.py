"""Keeps monitors from paging: maintenance windows, and pauses."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.incidents.routes import span_argument
from wayline.service.db.database import lock_specification
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.maintenance import MaintenanceWindow
from wayline.service.db.tables.monitors import Monitor
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.alerts.channels import drop_orphans
from wayline.service.domains.files.queries import project_settings
from wayline.service.domains.incidents.record import assess_soon
from wayline.service.domains.maintenance import quiet, windows
from wayline.service.domains.monitors import pause
from wayline.service.domains.monitors.place import lock_states
from wayline.service.domains.monitors.queries import find_monitor
from wayline.service.workflows.assess import assess
from wayline.service.workflows.deploy import deploy


async def add_maintenance(
    db: AsyncSession, actor: Actor, patterns: Sequence[str], duration: str, reason: str
) -> MaintenanceWindow:
    await _take_turn(db, actor)
    return await windows.add(db, actor, patterns, span_argument(duration, "duration"), reason)


async def end_maintenance(db: AsyncSession, actor: Actor, reference: Reference) -> MaintenanceWindow:
    await _take_turn(db, actor)
    window = await windows.end(db, actor, reference)
    await _page_again(db, actor.project_id)
    return window


async def follow_files(db: AsyncSession, project_id: UUID) -> None:
    """Brings windows and routes in line with `wayline.toml` and the monitors. The caller holds the project's lock."""
    settings = await project_settings(db, project_id)
    await windows.schedule(db, project_id, settings.maintenance)
    await _page_again(db, project_id)
    await drop_orphans(db, project_id, settings.alerts)


async def pause_monitor(db: AsyncSession, actor: Actor, reference: Reference) -> Monitor:
    """Takes a monitor off its runners, and resolves its incidents."""
    await _take_turn(db, actor)
    monitor = await find_monitor(db, actor, reference)
    pause.pause(db, actor, monitor)
    quiet.begin_pause(db, monitor)
    await deploy(db, actor, [])
    await assess(db, actor.project_id, await project_settings(db, actor.project_id), [monitor.id])
    return monitor


async def resume_monitor(db: AsyncSession, actor: Actor, reference: Reference) -> Monitor:
    await _take_turn(db, actor)
    monitor = await find_monitor(db, actor, reference)
    pause.resume(db, actor, monitor)
    await quiet.end_pause(db, monitor)
    await deploy(db, actor, [])
    return monitor


async def _take_turn(db: AsyncSession, actor: Actor) -> None:
    actor.require(Right.EDIT)
    await lock_specification(db, actor.project_id)


async def _page_again(db: AsyncSession, project_id: UUID) -> None:
    await lock_states(db, project_id)
    await assess_soon(db, project_id)
