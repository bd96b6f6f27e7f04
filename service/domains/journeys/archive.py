from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.kinds.events import EventKind
from wayline.service.db.base import now
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.journeys import Journey, JourneyStatus
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.journeys import queries, rules


async def archive(db: AsyncSession, actor: Actor, reference: Reference, expected_version: int | None) -> Journey:
    journey = await queries.lock_journey(db, actor, reference, expected_version)
    if refusal := rules.why_not_archive(actor, journey):
        raise refusal
    journey.status, journey.updated_at = JourneyStatus.ARCHIVED, now()
    actor.did(db, EventKind.JOURNEY_ARCHIVED, journey.id, f"Archived {journey.name}")
    return journey


async def restore(db: AsyncSession, actor: Actor, reference: Reference) -> Journey:
    """Brings an archived journey back as a draft, because its scenarios may have changed meanwhile."""
    journey = await queries.lock_journey(db, actor, reference, None)
    if refusal := rules.why_not_restore(actor, journey):
        raise refusal
    journey.status, journey.updated_at = JourneyStatus.DRAFT, now()
    actor.did(db, EventKind.JOURNEY_RESTORED, journey.id, f"Restored {journey.name}")
    return journey
