"""Evidence that the store did not take at once is held in its row, encrypted, until a worker has moved it there."""

import sqlalchemy as sa

from wayline.service.core.errors import Broken
from wayline.service.db.database import Database
from wayline.service.db.tables.evidence import Evidence
from wayline.service.storage.store import EvidenceStore

MAX_BYTES = 1024 * 1024 * 1024
_IS_HELD = Evidence.held.is_not(None)


async def check_room(database: Database, size: int) -> None:
    async with database.read() as db:
        held = await db.scalar(sa.select(sa.func.sum(Evidence.size)).where(_IS_HELD))
    if (held or 0) + size > MAX_BYTES:
        raise Broken(f"the evidence store cannot be used, and the database holds its {MAX_BYTES >> 20:,} MiB for it")


async def move_to_store(database: Database, store: EvidenceStore) -> None:
    """Moves all that is held, oldest first. Raises `Broken` while the store is down."""
    oldest = sa.select(Evidence, Evidence.held).where(_IS_HELD).order_by(Evidence.created_at).limit(1)
    while True:
        async with database.read() as db:
            found = (await db.execute(oldest)).first()
        if not found:
            return
        row, sealed = found
        assert sealed is not None
        await store.put(row.object_name, sealed)
        async with database.transaction() as db:
            moved = sa.update(Evidence).filter_by(id=row.id).values(held=None)
            is_wanted = await db.scalar(moved.returning(Evidence.id))
        if not is_wanted:
            await store.delete([row.object_name])
