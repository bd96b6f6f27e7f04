from collections.abc import Collection, Sequence
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import NotFound
from wayline.service.db.lookup import Reference, among, find
from wayline.service.db.paging import Listing
from wayline.service.db.tables.runners import Runner
from wayline.service.domains.access.actor import Actor, Right


async def named(db: AsyncSession, project_id: UUID, name: str) -> Runner | None:
    query = sa.select(Runner).filter_by(project_id=project_id, name=name)
    return await db.scalar(query.execution_options(populate_existing=True))


async def find_runner(db: AsyncSession, actor: Actor, reference: Reference) -> Runner:
    return await named(db, actor.project_id, str(reference)) or await find(db, Runner, actor.project_id, reference)


async def own_runner(db: AsyncSession, actor: Actor) -> Runner:
    """The runner that the actor is. A runner is whoever its token says, so it cannot speak for another."""
    actor.require(Right.REPORT)
    if runner := await named(db, actor.project_id, actor.handle):
        return runner
    raise not_checked_in(actor)


def not_checked_in(actor: Actor) -> NotFound:
    return NotFound(f"the runner {actor.handle} has not checked in yet")


@dataclass(frozen=True, slots=True)
class Sender:
    """What it takes to store a runner's results."""

    id: UUID
    instance: str | None
    clock_readings: list[float]


async def senders(db: AsyncSession, project_id: UUID, names: Collection[str]) -> dict[str, Sender]:
    """The named runners. Paired runners are left out, since they run no monitors."""
    query = sa.select(Runner.name, Runner.id, Runner.instance, Runner.clock_readings)
    query = query.filter_by(project_id=project_id, paired_by=None).where(among(Runner.name, names))
    return {row.name: Sender(row.id, row.instance, row.clock_readings) for row in await db.execute(query)}


def listing(actor: Actor, search: str = "") -> Listing[Runner]:
    query = sa.select(Runner).filter_by(project_id=actor.project_id, removed_at=None)
    line = Runner.name + " " + sa.cast(Runner.labels, sa.Text)
    words = search.replace("=", " ").split()
    return Listing(query.where(*(line.icontains(word, autoescape=True) for word in words)), [Runner.name])


async def all_runners(db: AsyncSession, project_id: UUID) -> Sequence[Runner]:
    """The runners that may run monitors, by name, which is also the order in which several are locked."""
    query = sa.select(Runner).filter_by(project_id=project_id, removed_at=None, paired_by=None).order_by(Runner.name)
    return (await db.scalars(query)).all()


async def lock_explorers(db: AsyncSession, project_id: UUID) -> Sequence[Runner]:
    """Locks the runners that allow exploration, so that no two callers take a runner's last slot."""
    query = sa.select(Runner).filter_by(project_id=project_id, removed_at=None, explore=True).order_by(Runner.name)
    return (await db.scalars(query.with_for_update(key_share=True))).all()
