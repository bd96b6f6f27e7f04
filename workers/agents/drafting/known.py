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
class Known:
    name: str
    scenario_ids: list[UUID]


async def known_journeys(db: AsyncSession, project_id: UUID) -> list[Known]:
    """Newest first. Archived ones count: someone has turned them down."""
    query = sa.select(Journey.name, sa.func.array_agg(JourneyStep.scenario_id)).outerjoin(JourneyStep)
    query = query.where(Journey.project_id == project_id).group_by(Journey.id).order_by(Journey.created_at.desc())
    return [Known(name, [id for id in ids if id]) for name, ids in await db.execute(query)]


def scenario_ids(steps: Iterable[StepRequest]) -> list[UUID]:
    return [UUID(str(step.scenario_id)) for step in steps if step.scenario_id]


def repeated(steps: Iterable[StepRequest], known: Iterable[Known]) -> Known | None:
    ids = set(scenario_ids(steps))
    alike = (
        it for it in known if len(ids.intersection(it.scenario_ids)) >= _NEARLY_THE_SAME * len({*ids, *it.scenario_ids})
    )
    return next(alike, None) if ids else None


def free_name(name: str, known: Iterable[Known]) -> str:
    """Commands take a journey's name only while it is unique."""
    taken = {it.name for it in known}
    numbered = (f"{name[: MAX_NAME - 10]} ({number})" for number in itertools.count(2))
    return next(it for it in itertools.chain([name[:MAX_NAME]], numbered) if it not in taken)
