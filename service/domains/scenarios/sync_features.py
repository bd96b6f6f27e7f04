"""Keeps a row for each feature file. A feature that is moved, or deleted and brought back, keeps its row."""

from collections.abc import Collection, Sequence
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.base import now
from wayline.service.db.lookup import among
from wayline.service.db.tables.scenarios import Feature
from wayline.service.domains.scenarios.index import FeatureIndex


async def sync_features(
    db: AsyncSession, project_id: UUID, written: Sequence[FeatureIndex], removed: Collection[str]
) -> tuple[dict[UUID, FeatureIndex], set[UUID]]:
    """The written features by id, and the ids of all features that were touched."""
    paths = among(Feature.path, [*removed, *(index.path for index in written)])
    query = sa.select(Feature).where(Feature.project_id == project_id, paths)
    by_path = {row.path: row for row in await db.scalars(query.order_by(Feature.deleted_at.asc().nulls_last()))}
    gone = [by_path[path] for path in removed]
    indexed = {}
    for index in written:
        row = by_path.get(index.path)
        if not row or row.deleted_at:
            row = _take_moved(gone, index) or row or Feature(id=uuid4(), project_id=project_id, version=0)
        row.path = index.path
        row.hash = index.hash
        row.name = index.name
        row.description = index.description
        row.language = index.language
        row.personas = index.personas
        row.version = row.version + 1
        row.deleted_at = None
        db.add(row)
        indexed[row.id] = index
    for row in gone:
        row.deleted_at = now()
    await db.flush()
    return indexed, {*indexed, *(row.id for row in gone)}


def _take_moved(gone: list[Feature], index: FeatureIndex) -> Feature | None:
    alike = [row for row in gone if row.hash == index.hash] or [row for row in gone if row.name == index.name]
    if len(alike) != 1:
        return None
    gone.remove(alike[0])
    return alike[0]
