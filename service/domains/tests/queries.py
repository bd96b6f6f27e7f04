from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import distinct_on
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.journeys.proof import Proof
from wayline.service.db.lookup import Reference, among, find
from wayline.service.db.tables.journeys import Journey
from wayline.service.db.tables.tests import JourneyTest
from wayline.service.domains.access.actor import Actor


async def find_test(db: AsyncSession, actor: Actor, reference: Reference) -> JourneyTest:
    return await find(db, JourneyTest, actor.project_id, reference)


async def latest_tests(db: AsyncSession, journey_ids: Collection[UUID]) -> dict[UUID, JourneyTest]:
    """Each journey's latest generation, whatever came of it."""
    return await _latest(db, journey_ids)


async def accepted_tests(db: AsyncSession, journey_ids: Collection[UUID]) -> dict[UUID, JourneyTest]:
    """Each journey's latest accepted test, which may be outdated."""
    return await _latest(db, journey_ids, JourneyTest.accepted_at.is_not(None))


async def current_test(db: AsyncSession, journey: Journey) -> JourneyTest | None:
    """The accepted test of the journey as it stands, unless that is a team's suite, which no worker runs."""
    test = (await accepted_tests(db, [journey.id])).get(journey.id)
    return test if test and not test.outdated and not test.suite else None


async def _latest(
    db: AsyncSession, journey_ids: Collection[UUID], *conditions: sa.ColumnElement[bool]
) -> dict[UUID, JourneyTest]:
    query = sa.select(JourneyTest).where(among(JourneyTest.journey_id, journey_ids), *conditions)
    query = query.ext(distinct_on(JourneyTest.journey_id)).order_by(
        JourneyTest.journey_id, JourneyTest.created_at.desc()
    )
    return {row.journey_id: row for row in await db.scalars(query.execution_options(populate_existing=True))}


async def earlier_proof(db: AsyncSession, journey_id: UUID) -> Proof | None:
    """The latest proof that any of the journey's generations came to."""
    test = (await _latest(db, [journey_id], JourneyTest.proof_json.is_not(None))).get(journey_id)
    return test.proof if test else None


async def unfinished_test(db: AsyncSession, journey_id: UUID) -> JourneyTest | None:
    """The latest generation that wrote definitions, unless it or a later one was accepted."""
    got_somewhere = (JourneyTest.drafts != []) | JourneyTest.accepted_at.is_not(None)
    test = (await _latest(db, [journey_id], got_somewhere)).get(journey_id)
    return test if test and not test.accepted_at else None
