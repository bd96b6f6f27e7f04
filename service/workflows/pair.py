"""A paired runner, from its code to its removal."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Refused
from wayline.service.core.exploration.protocol import PAIRED_UNSEEN_LIMIT, Enrolled
from wayline.service.db.base import now
from wayline.service.db.tables.access import Project, Role
from wayline.service.db.tables.runners import Runner
from wayline.service.domains.access import tokens
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.explorations import lifetime, pairing
from wayline.service.domains.runners import enrol
from wayline.service.domains.runners.queries import own_runner
from wayline.service.workflows.deploy import after_removal


async def pair(db: AsyncSession, code: str, hostname: str) -> Enrolled:
    spent = await pairing.spend_code(db, code)
    runner = await enrol.add_paired(db, spent, hostname)
    issued = await tokens.issue(db, spent.project_id, runner.name, Role.RUNNER)
    project = await db.get_one(Project, spent.project_id)
    return Enrolled(name=runner.name, project=project.name, paired_by=spent.paired_by, token=issued.secret)


async def leave(db: AsyncSession, actor: Actor) -> None:
    runner = await own_runner(db, actor)
    if not runner.paired_by:
        raise Refused(f"{runner.name} is not a paired runner; an admin removes it with `wayline runner remove`")
    enrol.unpair(db, runner, "which stopped")
    await after_removal(db, runner)


async def tidy_explorations(db: AsyncSession) -> None:
    """Removes paired runners that are gone, and deletes old sessions and codes."""
    paired = sa.select(Runner).filter_by(removed_at=None).where(Runner.paired_by.is_not(None))
    unseen = paired.where(Runner.seen_at < now() - PAIRED_UNSEEN_LIMIT)
    for runner in (await db.scalars(unseen.with_for_update(skip_locked=True, key_share=True))).all():
        enrol.unpair(db, runner, "which was not seen for an hour")
        await after_removal(db, runner)
    await lifetime.prune(db)
    await pairing.prune_codes(db)
