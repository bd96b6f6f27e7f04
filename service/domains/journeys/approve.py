from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.kinds.events import EventKind
from wayline.service.db.base import now
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.journeys import Journey, JourneyStatus
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.journeys import queries, rules
from wayline.service.domains.journeys.content import content_of, write_steps, write_version


async def approve(db: AsyncSession, actor: Actor, reference: Reference, expected_version: int | None) -> Journey:
    """Pins each step to its scenario as it stands. No version is approved twice: a re-approval makes a new one."""
    journey = await queries.lock_journey(db, actor, reference, expected_version)
    steps = await queries.steps(db, journey)
    if refusal := rules.why_not_approve(actor, journey, steps):
        raise refusal
    content = content_of(journey, steps)
    revisions = {step.id: step.scenario.revision for step in steps if step.scenario}
    pinned = [replace(step, revision=revisions[step.id]) for step in content.steps]
    if journey.approved_version == journey.version:
        undo_to = (await queries.find_version(db, journey, journey.version)).undo_to
        await write_version(db, actor, journey, replace(content, steps=pinned), "Approved again", undo_to)
    else:
        await write_steps(db, journey, pinned)
    journey.status, journey.approved_version = JourneyStatus.APPROVED, journey.version
    journey.approved_by, journey.approved_at = actor.handle, now()
    actor.did(db, EventKind.JOURNEY_APPROVED, journey.id, f"Approved {journey.name} at version {journey.version}")
    return journey
