import asyncio
from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.text import counted
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.files.store import Change
from wayline.service.workflows.write_files import Written, check, write_files

MAX_FILES = 50_000


async def push(db: AsyncSession, actor: Actor, changes: Sequence[Change], *, dry_run: bool = False) -> Written:
    """Writes all of the changes or none.

    A dry run does everything and then takes it back, so its write summary is the true one.
    """
    actor.require(Right.EDIT)
    if len(changes) > MAX_FILES:
        raise BadInput(f"this push has {len(changes):,} files, but the limit is {MAX_FILES:,}")
    checked = await asyncio.to_thread(check, changes)
    async with db.begin_nested() as savepoint:
        written = await write_files(db, actor, checked)
        if dry_run:
            await savepoint.rollback()
            db.info.clear()
        elif written.changes:
            paths = ", ".join(change.path for change in written.changes[:5])
            actor.did(db, EventKind.FILES_PUSHED, None, f"Pushed {counted(len(written.changes), 'file')}: {paths}")
    return written
