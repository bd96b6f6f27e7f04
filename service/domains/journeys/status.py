"""The changes of a journey's status: approval, going stale, archiving and restoring."""

from collections.abc import Collection
from dataclasses import replace
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.kinds.events import EventKind
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.lookup import Reference, among
from wayline.service.db.tables.journeys import Journey, JourneyStatus, JourneyStep
from wayline.service.db.tables.scenarios import Scenario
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
    journey.status = JourneyStatus.APPROVED
    journey.approved_version = journey.version
    journey.approved_by = actor.handle
    journey.approved_at = now()
    actor.did(db, EventKind.JOURNEY_APPROVED, journey.id, f"Approved {journey.name} at version {journey.version}")
    return journey


async def mark_stale(db: AsyncSession, scenario_ids: Collection[UUID]) -> list[Journey]:
    """Makes the approved journeys that use these scenarios stale. A draft stays a draft: its step shows the change."""
    users = sa.select(JourneyStep.journey_id).where(among(JourneyStep.scenario_id, scenario_ids))
    approved = sa.update(Journey).where(Journey.status == JourneyStatus.APPROVED, Journey.id.in_(users))
    stale = list(await db.scalars(approved.values(status=JourneyStatus.STALE, updated_at=now()).returning(Journey)))
    for journey in stale:
        events.announce(db, journey.project_id, EventKind.JOURNEY_STALE, journey.id, f"{journey.name} is stale")
    return sorted(stale, key=lambda journey: journey.name)


async def repoint_steps(db: AsyncSession, proposal_id: UUID, scenario: Scenario) -> None:
    waiting = sa.update(JourneyStep).filter_by(proposal_id=proposal_id)
    landed = waiting.values(proposal_id=None, scenario_id=scenario.id, revision=scenario.revision)
    for journey_id in set(await db.scalars(landed.returning(JourneyStep.journey_id))):
        events.announce(db, scenario.project_id, EventKind.JOURNEY_REPOINTED, journey_id, f"{scenario.name} has landed")


async def archive(db: AsyncSession, actor: Actor, reference: Reference, expected_version: int | None) -> Journey:
    journey = await queries.lock_journey(db, actor, reference, expected_version)
    if refusal := rules.why_not_archive(actor, journey):
        raise refusal
    journey.status = JourneyStatus.ARCHIVED
    journey.updated_at = now()
    actor.did(db, EventKind.JOURNEY_ARCHIVED, journey.id, f"Archived {journey.name}")
    return journey


async def restore(db: AsyncSession, actor: Actor, reference: Reference) -> Journey:
    """Brings an archived journey back as a draft, because its scenarios may have changed meanwhile."""
    journey = await queries.lock_journey(db, actor, reference, None)
    if refusal := rules.why_not_restore(actor, journey):
        raise refusal
    journey.status = JourneyStatus.DRAFT
    journey.updated_at = now()
    actor.did(db, EventKind.JOURNEY_RESTORED, journey.id, f"Restored {journey.name}")
    return journey
