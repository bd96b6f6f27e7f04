from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.lookup import Reference
from wayline.service.db.tables.journeys import Journey
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.journeys import approve as approval
from wayline.service.workflows.align import request_alignment


async def approve(db: AsyncSession, actor: Actor, reference: Reference, expected_version: int | None) -> Journey:
    journey = await approval.approve(db, actor, reference, expected_version)
    await request_alignment(db, actor, journey.id, reuse=True)
    return journey
