"""Evidence is an encrypted object and a row. The object is written first, outside any transaction."""

from collections.abc import Collection, Sequence
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.database import Database
from wayline.service.db.lookup import Reference, among, find, grouped
from wayline.service.db.tables.access import Project
from wayline.service.db.tables.evidence import Evidence, EvidenceKind
from wayline.service.db.tables.incidents import Incident
from wayline.service.db.tables.monitors import Run, RunReceipt
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.evidence import held
from wayline.service.storage.store import EvidenceStore


async def upload(
    database: Database,
    store: EvidenceStore,
    project_id: UUID,
    owner_id: UUID,
    kind: EvidenceKind,
    name: str,
    media_type: str,
    content: bytes,
) -> Evidence:
    """Stores a file, and gives the row to add in its owner's transaction.

    What the store does not take at once is held in the row. Raises `Broken` if there is no room for that either.
    """
    row = Evidence(
        id=uuid4(),
        project_id=project_id,
        owner_id=owner_id,
        kind=kind,
        name=name,
        media_type=media_type,
        size=len(content),
    )
    sealed = store.seal(await _data_key(database, store, project_id), row.object_name, content)
    if not await store.stall.attempt(lambda: store.put(row.object_name, sealed)):
        await held.check_room(database, row.size)
        row.held = sealed
    return row


async def download(
    database: Database, store: EvidenceStore, actor: Actor, reference: Reference
) -> tuple[Evidence, bytes]:
    actor.require(Right.READ)
    async with database.read() as db:
        row = await find(db, Evidence, actor.project_id, reference)
        sealed = await db.scalar(sa.select(Evidence.held).filter_by(id=row.id))
    key = await _data_key(database, store, actor.project_id)
    return row, store.unseal(key, row.object_name, sealed) if sealed else await store.get(key, row.object_name)


async def evidence_of(db: AsyncSession, owner_ids: Collection[UUID]) -> dict[UUID, list[Evidence]]:
    return await grouped(db, sa.select(Evidence).order_by(Evidence.name), Evidence.owner_id, owner_ids)


async def forget(db: AsyncSession, owner_ids: Collection[UUID]) -> Sequence[str]:
    """Deletes the rows that no incident keeps, and names the objects to delete from the store after the commit."""
    kept = sa.exists().where(Incident.run_id == Evidence.owner_id)
    deletion = sa.delete(Evidence).where(among(Evidence.owner_id, owner_ids), ~kept)
    gone = await db.scalars(deletion.returning(Evidence))
    return [row.object_name for row in gone]


async def discard(store: EvidenceStore, objects: Sequence[str]) -> None:
    """Deletes the objects of forgotten rows, without waiting for a store that does not answer."""
    if objects:
        await store.stall.start(store.delete(objects))


async def add_to_run(db: AsyncSession, run: Run, rows: Sequence[Evidence]) -> bool:
    """Adds evidence that came after its run, unless the run has some, or neither it nor its incident is kept."""
    is_own = sa.exists().where(RunReceipt.run_id == run.id, RunReceipt.runner_id == run.runner_id)
    is_kept = sa.exists().where(Run.id == run.id) | sa.exists().where(Incident.run_id == run.id)
    is_wanted = await db.scalar(sa.select(is_own & is_kept & ~sa.exists().where(Evidence.owner_id == run.id)))
    if is_wanted:
        db.add_all(rows)
    return bool(is_wanted)


async def _data_key(database: Database, store: EvidenceStore, project_id: UUID) -> bytes:
    while True:
        if key := await database.batched(_read_data_key, project_id, None):
            return key
        async with database.transaction() as db:
            keyless = sa.update(Project).filter_by(id=project_id, data_key=None)
            await db.execute(keyless.values(data_key=store.new_data_key()))


async def _read_data_key(database: Database, project_id: UUID, calls: list[None]) -> list[bytes | None]:
    """In an outage many runs bring evidence at once, and they share this query."""
    async with database.read() as db:
        return [await db.scalar(sa.select(Project.data_key).filter_by(id=project_id))] * len(calls)
