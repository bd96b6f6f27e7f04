"""The event log. Events are written by the transaction that causes them, as its last act."""

from collections import defaultdict
from datetime import timedelta
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Conflict
from wayline.service.core.kinds.events import EventKind
from wayline.service.db.base import now
from wayline.service.db.tables.events import Event, EventCounter

CHANNEL = "wayline"
KEPT_FOR = timedelta(hours=24)
BATCH = 500
_PENDING = "pending events"


class CursorPruned(Conflict):
    code = "CURSOR_PRUNED"


def announce(
    db: AsyncSession,
    project_id: UUID,
    kind: EventKind,
    subject_id: UUID | None,
    summary: str = "",
    actor: str | None = None,
) -> None:
    """Adds an event to those that the transaction writes when it commits."""
    event = {"kind": str(kind), "subject_id": subject_id, "summary": summary[:1000], "actor": actor, "at": now()}
    pending: dict[UUID, list[dict[str, Any]]] = db.info.setdefault(_PENDING, defaultdict(list))
    pending[project_id].append(event | {"project_id": project_id})


async def notify(db: AsyncSession, key: UUID) -> None:
    """On commit, wake every replica's followers of `key`."""
    await db.execute(sa.select(sa.func.pg_notify(CHANNEL, str(key))))


async def write_pending(db: AsyncSession) -> None:
    for project_id, pending in sorted(db.info.pop(_PENDING, {}).items()):
        take = insert(EventCounter).values(project_id=project_id, last=len(pending))
        take = take.on_conflict_do_update(
            index_elements=["project_id"], set_={"last": EventCounter.last + len(pending)}
        )
        last = (await db.execute(take.returning(EventCounter.last, sa.func.pg_notify(CHANNEL, str(project_id))))).one()[
            0
        ]
        rows = [event | {"cursor": cursor} for cursor, event in enumerate(pending, last - len(pending) + 1)]
        await db.execute(sa.insert(Event).execution_options(render_nulls=True), rows)


async def latest_cursor(db: AsyncSession, project_id: UUID) -> int:
    return await db.scalar(sa.select(EventCounter.last).filter_by(project_id=project_id)) or 0


async def after(db: AsyncSession, project_id: UUID, cursor: int) -> list[Event]:
    query = sa.select(Event).where(Event.project_id == project_id, Event.cursor > cursor)
    found = list(await db.scalars(query.order_by(Event.cursor).limit(BATCH)))
    if found and found[-1].cursor == cursor + len(found):
        return found
    # Cursors have no gaps until pruning makes some.
    counter = await db.get(EventCounter, project_id)
    if not (counter.pruned <= cursor <= counter.last if counter else cursor == 0):
        raise CursorPruned("the events after that cursor are no longer kept; reload, then follow from the new cursor")
    return found


async def prune(db: AsyncSession, kept_for: timedelta = KEPT_FOR) -> None:
    old = sa.delete(Event).where(Event.actor.is_(None), Event.at < now() - kept_for)
    gone = old.returning(Event.project_id, Event.cursor).cte()
    ends = (
        sa.select(gone.c.project_id, sa.func.max(gone.c.cursor).label("cursor")).group_by(gone.c.project_id).subquery()
    )
    mark = sa.update(EventCounter).where(EventCounter.project_id == ends.c.project_id)
    await db.execute(mark.values(pruned=sa.func.greatest(EventCounter.pruned, ends.c.cursor)))
