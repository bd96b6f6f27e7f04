"""How journeys follow what happens to scenarios, in the same transaction."""

from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.kinds.events import EventKind
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.lookup import among
from wayline.service.db.tables.journeys import Journey, JourneyStatus, JourneyStep
from wayline.service.db.tables.scenarios import Scenario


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
