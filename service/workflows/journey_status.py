"""Approving and archiving a journey, with what each does to its aligned feature."""

import asyncio

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.project.working_copy import FileKind
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.alignments import Alignment
from wayline.service.db.tables.journeys import Journey
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.files.queries import manifest
from wayline.service.domains.files.store import Change
from wayline.service.domains.journeys import status
from wayline.service.workflows.align import request_alignment
from wayline.service.workflows.write_files import check, write_files


async def approve(db: AsyncSession, actor: Actor, reference: Reference, expected_version: int | None) -> Journey:
    journey = await status.approve(db, actor, reference, expected_version)
    await request_alignment(db, actor, journey.id, reuse=True)
    return journey


async def archive(db: AsyncSession, actor: Actor, reference: Reference, expected_version: int | None) -> Journey:
    """Archives a journey. Its aligned feature leaves the project's files, or `wayline test` would go on running it."""
    journey = await status.archive(db, actor, reference, expected_version)
    present = await manifest(db, actor.project_id, FileKind.JOURNEY_FEATURE)
    paths = set(await db.scalars(sa.select(Alignment.path).filter_by(journey_id=journey.id)))
    if removals := [Change(path, None, present[path]) for path in paths & present.keys()]:
        await write_files(db, actor, await asyncio.to_thread(check, removals))
    return journey
