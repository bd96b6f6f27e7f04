"""Proposals about monitors: a file as someone would have it, or as it was before an accepted proposal."""

import asyncio
from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Conflict, Refused
from wayline.service.core.project.working_copy import MONITORS, check_size
from wayline.service.core.text import storable
from wayline.service.db.tables.monitors import Monitor
from wayline.service.db.tables.proposals import Proposal
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.files.queries import content_at
from wayline.service.domains.proposals import monitor_edit
from wayline.service.sandbox.monitor_check import checked_monitor

GIVEN = "monitor.toml"
"""What faults call the text, whose path follows from the name in it."""


async def propose_monitor(
    db: AsyncSession,
    actor: Actor,
    text: str,
    reason: str,
    expected_version: int | None = None,
    proven_with: Sequence[monitor_edit.ScriptChange] = (),
) -> Proposal:
    """Updates the monitor that the file names, or else creates it. Version 0 expects that there is none.

    A worker gives `proven_with` for a script that it has compiled from those changed definitions, and proven.
    """
    actor.require(Right.DRAFT)
    text = storable(text)
    check_size(GIVEN, len(text.encode()))
    name = (await asyncio.to_thread(checked_monitor, GIVEN, text.encode())).monitor.name
    monitor = await live_monitor(db, actor, name)
    if expected_version not in {None, monitor.version if monitor else 0}:
        stands = f"is at version {monitor.version}" if monitor else "does not exist"
        expected = f"version {expected_version}" if expected_version else "a new monitor"
        raise Conflict(f"{name} {stands}, but this was written as {expected}", field="expectedVersion")
    path = monitor.path if monitor else f"{MONITORS}/{name}.toml"
    base = await content_at(db, actor.project_id, path)
    if base and not monitor:
        raise Refused(f"{path} holds another monitor; choose another name", field="text")
    edit = await monitor_edit.edit_of(path, (base or b"").decode(), text)
    edit.details.scripts = list(proven_with)
    edit.details.proven = bool(proven_with)
    return await monitor_edit.propose(db, actor, edit, reason)


async def revert_monitor(db: AsyncSession, actor: Actor, accepted: Proposal, reason: str) -> Proposal:
    if (await monitor_edit.current_texts(db, [accepted.id]))[accepted.id] != accepted.text:
        raise Conflict(f"{accepted.path} has changed again since that proposal; use `wayline monitor rollback`")
    edit = await monitor_edit.edit_of(accepted.path, accepted.text, accepted.base_text)
    edit.details.scripts = [script.reverted() for script in monitor_edit.details_of(accepted).scripts]
    return await monitor_edit.propose(db, actor, edit, reason, accepted.id)


async def live_monitor(db: AsyncSession, actor: Actor, name: str) -> Monitor | None:
    return await db.scalar(sa.select(Monitor).filter_by(project_id=actor.project_id, name=name, removed_at=None))
