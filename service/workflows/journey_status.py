"""Approving and archiving a journey, with what each does to its aligned feature."""

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.lookup import Reference
from wayline.service.db.tables.journeys import Journey
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.journeys import status
from wayline.service.workflows.align import request_alignment
from wayline.service.workflows.write_files import remove_retired_features


async def approve(db: AsyncSession, actor: Actor, reference: Reference, expected_version: int | None) -> Journey:
    journey = await status.approve(db, actor, reference, expected_version)
    await request_alignment(db, actor, journey.id, reuse=True)
    return journey


async def archive(db: AsyncSession, actor: Actor, reference: Reference, expected_version: int | None) -> Journey:
    """Archives a journey. Its aligned feature leaves the project's files."""
    journey = await status.archive(db, actor, reference, expected_version)
    await remove_retired_features(db, actor)
    return journey
