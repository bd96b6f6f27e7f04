import asyncio

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Conflict, Refused
from wayline.service.core.kinds.events import EventKind
from wayline.service.db.database import lock_specification
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.monitors import Monitor
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.files.store import Change
from wayline.service.domains.monitors.queries import find_monitor, version_with_content
from wayline.service.domains.monitors.rules import why_not_roll_back
from wayline.service.workflows.write_files import Written, check, write_files


async def roll_back(
    db: AsyncSession, actor: Actor, reference: Reference, number: int | None, expected_version: int | None
) -> tuple[Monitor, Written]:
    """Writes an earlier version's file again, as a new version: by default the one before, or the one removed."""
    actor.require(Right.EDIT)
    await lock_specification(db, actor.project_id)
    monitor = await find_monitor(db, actor, reference)
    if expected_version not in {None, monitor.version}:
        raise Conflict(
            f"{monitor.name} is at version {monitor.version}, not {expected_version}", field="expectedVersion"
        )
    if refusal := why_not_roll_back(actor, monitor):
        raise refusal
    if number is None:
        number = monitor.version if monitor.removed_at else monitor.version - 1
    version, content = await version_with_content(db, monitor, number)
    base_hash = None if monitor.removed_at else monitor.hash
    if version.hash == base_hash:
        raise Refused(f"{monitor.name} is already as it was in version {number}", field="version")
    checked = await asyncio.to_thread(check, [Change(monitor.path, content, base_hash)])
    written = await write_files(db, actor, checked)
    actor.did(db, EventKind.MONITOR_ROLLED_BACK, monitor.id, f"Restored version {number} of {monitor.name}")
    return monitor, written
