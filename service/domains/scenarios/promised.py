"""Which scenarios stand under which promises."""

from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.contract.tags import promise_ids
from wayline.service.db.tables.scenarios import PROMISED, Revision, Scenario


async def promise_pairs(db: AsyncSession, project_id: UUID) -> set[tuple[str, UUID]]:
    """The id of each promise, paired with that of each of its scenarios."""
    query = sa.select(Scenario.id, Scenario.tags, Revision.text).join(Scenario.current)
    query = query.where(Scenario.project_id == project_id, Scenario.deleted_at.is_(None), sa.text(PROMISED))
    rows = await db.execute(query)
    return {(promise, id) for id, tags, text in rows for promise in promise_ids(tags + _tags_in(text))}


def _tags_in(text: str) -> list[str]:
    """The tags of a scenario's Examples are only in its text."""
    return [tag for line in text.split("\n") if line.lstrip().startswith("@") for tag in line.split()]
