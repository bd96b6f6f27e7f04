"""The last verdict of `wayline prove` on each scenario. The proof runs in a working copy, where the suite is."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.project.waivers import MAX_REASON_CHARACTERS
from wayline.service.core.text import counted
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.database import lock_specification
from wayline.service.db.lookup import among, grouped
from wayline.service.db.tables.scenarios import Feature, Scenario
from wayline.service.db.tables.verdicts import LastVerdict, ScenarioVerdict
from wayline.service.domains.access.actor import Actor, Right

MAX_VERDICTS = 100_000


@dataclass(frozen=True, slots=True)
class Judged:
    path: str
    name: str
    meaning: str
    verdict: ScenarioVerdict
    reason: str
    waiver: str | None


async def verdicts_of(db: AsyncSession, scenario_ids: Collection[UUID]) -> dict[UUID, list[LastVerdict]]:
    return await grouped(db, sa.select(LastVerdict), LastVerdict.scenario_id, scenario_ids)


async def record_verdicts(db: AsyncSession, actor: Actor, judged: Sequence[Judged]) -> int:
    """Stores each verdict on the scenario that has its path, name and steps. Returns how many found one."""
    actor.require(Right.EDIT)
    if len(judged) > MAX_VERDICTS:
        raise BadInput(f"there are {len(judged):,} verdicts, but the limit is {MAX_VERDICTS:,}", field="verdicts")
    await lock_specification(db, actor.project_id)
    scenario_ids = await _scenario_ids(db, actor, {one.path for one in judged})
    rows = {
        scenario_id: {
            "scenario_id": scenario_id,
            "meaning": one.meaning,
            "verdict": one.verdict,
            "reason": one.reason[:MAX_REASON_CHARACTERS],
            "waiver": one.waiver and one.waiver[:MAX_REASON_CHARACTERS],
            "recorded_by": actor.handle,
            "recorded_at": now(),
        }
        for one in judged
        for scenario_id in scenario_ids[one.path, one.name, one.meaning]
    }
    if rows:
        await db.execute(sa.delete(LastVerdict).where(among(LastVerdict.scenario_id, rows)))
        await db.execute(sa.insert(LastVerdict).execution_options(render_nulls=True), list(rows.values()))
        events.announce(db, actor.project_id, EventKind.RESULTS_PROVED, None, counted(len(rows), "verdict"))
    return len(rows)


async def _scenario_ids(db: AsyncSession, actor: Actor, paths: set[str]) -> dict[tuple[str, str, str], list[UUID]]:
    query = sa.select(Scenario).filter_by(project_id=actor.project_id, deleted_at=None)
    found = defaultdict(list)
    for scenario in await db.scalars(query.join(Scenario.feature).where(among(Feature.path, paths))):
        found[scenario.feature.path, scenario.name, scenario.current.meaning].append(scenario.id)
    return found
