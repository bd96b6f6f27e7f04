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
from wayline.service.domains.access.actor import Actor, Right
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
    """Stores a file, and gives the row to add in its owner's transaction. Raises `Broken` if the store is down."""
    row = Evidence(
        id=uuid4(),
        project_id=project_id,
        owner_id=owner_id,
        kind=kind,
        name=name,
        media_type=media_type,
        size=len(content),
    )
    await store.put(await _data_key(database, store, project_id), _object_name(row), content)
    return row


async def download(
    database: Database, store: EvidenceStore, actor: Actor, reference: Reference
) -> tuple[Evidence, bytes]:
    actor.require(Right.READ)
    async with database.read() as db:
        row = await find(db, Evidence, actor.project_id, reference)
    return row, await store.get(await _data_key(database, store, actor.project_id), _object_name(row))


async def evidence_of(db: AsyncSession, owner_ids: Collection[UUID]) -> dict[UUID, list[Evidence]]:
    return await grouped(db, sa.select(Evidence).order_by(Evidence.name), Evidence.owner_id, owner_ids)


async def forget(db: AsyncSession, owner_ids: Collection[UUID]) -> Sequence[str]:
    """Deletes the rows that no incident keeps, and names the objects to delete from the store after the commit."""
    kept = sa.exists().where(Incident.run_id == Evidence.owner_id)
    deletion = sa.delete(Evidence).where(among(Evidence.owner_id, owner_ids), ~kept)
    gone = await db.scalars(deletion.returning(Evidence))
    return [_object_name(row) for row in gone]


def _object_name(row: Evidence) -> str:
    return f"{row.project_id}/{row.id}"


async def _data_key(database: Database, store: EvidenceStore, project_id: UUID) -> bytes:
    while True:
        async with database.read() as db:
            if key := await db.scalar(sa.select(Project.data_key).filter_by(id=project_id)):
                return key
        async with database.transaction() as db:
            keyless = sa.update(Project).filter_by(id=project_id, data_key=None)
            await db.execute(keyless.values(data_key=store.new_data_key()))
