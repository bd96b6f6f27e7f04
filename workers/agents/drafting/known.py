"""The journeys that a project has, which a discovery must not repeat."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.limits import MAX_NAME
from wayline.service.db.tables.journeys import Journey, JourneyStep
from wayline.service.domains.journeys.content import StepRequest

_NEARLY_THE_SAME = 0.8


@dataclass(frozen=True)
class KnownJourney:
    name: str
    scenario_ids: list[UUID]


async def known_journeys(db: AsyncSession, project_id: UUID) -> list[KnownJourney]:
    """The project's journeys, newest first. Archived ones count, since someone has turned them down."""
    query = sa.select(Journey.name, sa.func.array_agg(JourneyStep.scenario_id)).outerjoin(JourneyStep)
    query = query.where(Journey.project_id == project_id).group_by(Journey.id).order_by(Journey.created_at.desc())
    return [KnownJourney(name, [id for id in ids if id]) for name, ids in await db.execute(query)]


def scenario_ids(steps: Iterable[StepRequest]) -> list[UUID]:
    return [UUID(str(step.scenario_id)) for step in steps if step.scenario_id]


def repeated(steps: Iterable[StepRequest], known: Iterable[KnownJourney]) -> KnownJourney | None:
    """The first known journey that has nearly the same scenarios as these steps."""
    ids = set(scenario_ids(steps))
    if not ids:
        return None
    for journey in known:
        shared = ids.intersection(journey.scenario_ids)
        if len(shared) >= _NEARLY_THE_SAME * len(ids.union(journey.scenario_ids)):
            return journey
    return None


def free_name(name: str, known: Iterable[KnownJourney]) -> str:
    """The name, numbered if it is taken: commands accept a journey's name only while it is unique."""
    taken = {journey.name for journey in known}
    numbered = (f"{name[: MAX_NAME - 10]} ({number})" for number in itertools.count(2))
    return next(option for option in itertools.chain([name[:MAX_NAME]], numbered) if option not in taken)
