from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.tables.alignments import Alignment


async def latest_alignment(db: AsyncSession, journey_id: UUID, version: int | None = None) -> Alignment | None:
    """A journey's newest alignment, of any version unless one is named."""
    query = sa.select(Alignment).filter_by(journey_id=journey_id).order_by(Alignment.created_at.desc()).limit(1)
    return await db.scalar(query if version is None else query.filter_by(journey_version=version))
