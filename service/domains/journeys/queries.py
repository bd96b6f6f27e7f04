from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Conflict, NotFound
from wayline.service.db.database import lock_specification
from wayline.service.db.lookup import Reference, among, find, grouped
from wayline.service.db.paging import Listing
from wayline.service.db.tables.journeys import Feedback, Journey, JourneyStatus, JourneyStep, JourneyVersion
from wayline.service.db.tables.scenarios import Scenario
from wayline.service.domains.access.actor import Actor


@dataclass(frozen=True)
class JourneyFilter:
    status: JourneyStatus | None = None
    """The status to list. None lists every journey that is not archived."""
    persona: str | None = None
    implemented: bool | None = None
    search: str = ""


async def find_journey(db: AsyncSession, actor: Actor, reference: Reference) -> Journey:
    """A journey by id or name. A name means an archived journey only when no other has it."""
    named = Journey.name == str(reference)
    try:
        return await find(db, Journey, actor.project_id, reference, named & (Journey.status != JourneyStatus.ARCHIVED))
    except NotFound:
        return await find(db, Journey, actor.project_id, reference, named)


async def lock_journey(db: AsyncSession, actor: Actor, reference: Reference, expected_version: int | None) -> Journey:
    await lock_specification(db, actor.project_id)
    journey = await find_journey(db, actor, reference)
    if expected_version not in {None, journey.version}:
        latest = await find_version(db, journey, journey.version)
        raise Conflict(
            f"{journey.name!r} is at version {journey.version}, not {expected_version}"
            f" ({latest.created_by}: {latest.summary}); look again and repeat your change",
            field="expectedVersion",
        )
    return journey


def listing(actor: Actor, wanted: JourneyFilter) -> Listing[Journey]:
    status = Journey.status == wanted.status if wanted.status else Journey.status != JourneyStatus.ARCHIVED
    query = sa.select(Journey).where(Journey.project_id == actor.project_id, status)
    if wanted.persona:
        query = query.where(sa.func.lower(Journey.persona) == sa.func.lower(wanted.persona))
    if wanted.implemented is not None:
        # Each scenario is judged once, however many journeys use it.
        missing = sa.select(Scenario.id).where(Scenario.project_id == actor.project_id, ~Scenario.implemented)
        waiting = sa.select(JourneyStep.journey_id).where(JourneyStep.proposal_id.is_not(None))
        unready = waiting.union_all(sa.select(JourneyStep.journey_id).where(JourneyStep.scenario_id.in_(missing)))
        ready = Journey.id.in_(sa.select(JourneyStep.journey_id).filter_by(position=1)) & Journey.id.not_in(unready)
        query = query.where(ready if wanted.implemented else ~ready)
    words = Journey.name + " " + Journey.persona
    query = query.where(*(words.icontains(word, autoescape=True) for word in wanted.search.split()))
    return Listing(query, [Journey.name, Journey.id])


async def steps_of(db: AsyncSession, journey_ids: Collection[UUID]) -> dict[UUID, list[JourneyStep]]:
    return await grouped(db, sa.select(JourneyStep).order_by(JourneyStep.position), JourneyStep.journey_id, journey_ids)


async def steps(db: AsyncSession, journey: Journey) -> list[JourneyStep]:
    return (await steps_of(db, [journey.id]))[journey.id]


async def journeys_using(db: AsyncSession, scenario_ids: Collection[UUID]) -> dict[UUID, list[Journey]]:
    query = sa.select(Journey).join(JourneyStep).where(Journey.status != JourneyStatus.ARCHIVED).distinct()
    return await grouped(db, query.order_by(Journey.name), JourneyStep.scenario_id, scenario_ids)


async def journeys_waiting_on(db: AsyncSession, proposal_ids: Collection[UUID]) -> dict[UUID, list[Journey]]:
    query = sa.select(Journey).join(JourneyStep).distinct().order_by(Journey.name)
    return await grouped(db, query, JourneyStep.proposal_id, proposal_ids)


async def feedback_of(db: AsyncSession, journey_ids: Collection[UUID]) -> dict[UUID, list[Feedback]]:
    """Each journey's unresolved feedback, oldest first."""
    query = sa.select(Feedback).filter_by(resolved_at=None).order_by(Feedback.created_at)
    return await grouped(db, query, Feedback.journey_id, journey_ids)


def feedback_listing(journey_id: UUID) -> Listing[Feedback]:
    query = sa.select(Feedback).filter_by(journey_id=journey_id)
    return Listing(query, [Feedback.created_at, Feedback.id], newest_first=True)


def version_listing(journey_id: UUID) -> Listing[JourneyVersion]:
    query = sa.select(JourneyVersion).filter_by(journey_id=journey_id)
    return Listing(query, [JourneyVersion.version], newest_first=True)


async def find_version(db: AsyncSession, journey: Journey, number: int) -> JourneyVersion:
    if version := await db.get(JourneyVersion, (journey.id, number)):
        return version
    raise NotFound(f"{journey.name!r} has versions 1 to {journey.version}, and no version {number}", field="version")


async def latest_versions(db: AsyncSession, journey_ids: Collection[UUID]) -> dict[UUID, JourneyVersion]:
    query = sa.select(JourneyVersion).join(Journey).where(JourneyVersion.version == Journey.version)
    return {row.journey_id: row for row in await db.scalars(query.where(among(Journey.id, journey_ids)))}
