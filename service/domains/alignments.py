"""The stored alignments of journeys."""

import re
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.journeys.aligned import Aligned
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.project.working_copy import JOURNEY_FEATURES
from wayline.service.db.tables.alignments import Alignment
from wayline.service.db.tables.journeys import Journey, JourneyStatus
from wayline.service.domains.access.actor import Actor


async def latest_alignment(db: AsyncSession, journey_id: UUID, version: int | None = None) -> Alignment | None:
    """A journey's newest alignment, of any version unless one is named."""
    query = sa.select(Alignment).filter_by(journey_id=journey_id).order_by(Alignment.created_at.desc()).limit(1)
    return await db.scalar(query if version is None else query.filter_by(journey_version=version))


async def retired_paths(db: AsyncSession, project_id: UUID) -> set[str]:
    """The paths of the aligned features whose journeys are stale or archived."""
    query = sa.select(Alignment.path).join(Journey, Journey.id == Alignment.journey_id)
    is_retired = Journey.status.in_([JourneyStatus.STALE, JourneyStatus.ARCHIVED])
    return set(await db.scalars(query.where(Journey.project_id == project_id, is_retired)))


async def record(db: AsyncSession, actor: Actor, journey: Journey, aligned: Aligned, job_id: UUID) -> Alignment:
    """Stores an alignment. A journey keeps the path of its first alignment, whatever it is called later."""
    earlier = await latest_alignment(db, journey.id)
    words = re.findall(r"[a-z0-9]+", journey.name.lower()[:60])
    alignment = Alignment(
        id=uuid4(),
        project_id=journey.project_id,
        journey_id=journey.id,
        journey_version=journey.version,
        job_id=job_id,
        model=aligned.model,
        path=earlier.path if earlier else f"{JOURNEY_FEATURES}/{'-'.join([*words, journey.id.hex[:8]])}.feature",
        text=aligned.text,
        source_text=aligned.source_text,
        notes=aligned.notes,
        step_map=[scenario.model_dump(mode="json") for scenario in aligned.scenarios],
    )
    db.add(alignment)
    actor.did(db, EventKind.JOURNEY_ALIGNED, journey.id, f"Aligned {journey.name} at version {journey.version}")
    return alignment
