"""Adds an import to the history of each row that it ran, and holds the histories to their limit."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.results.history import KEPT_RESULTS, Past, RowResult, Trend, expired, trend_of
from wayline.service.core.results.model import STATUSES
from wayline.service.db.lookup import among
from wayline.service.db.tables.results import PastResult, ResultImport, ScenarioStatus
from wayline.service.domains.results.attach import Attached

_SCENARIOS_AT_A_TIME = 200


class Series(NamedTuple):
    """One row of a scenario in one pass, on the system of the import at hand."""

    scenario_id: UUID
    pass_name: str
    row_key: str


async def extend_histories(
    db: AsyncSession, source: ResultImport, attached: Mapping[UUID, Attached]
) -> dict[Series, Trend]:
    """Returns the trend of each row of these scenarios. Other requests get their turn between batches."""
    trends: dict[Series, Trend] = {}
    ids = list(attached)
    for start in range(0, len(ids), _SCENARIOS_AT_A_TIME):
        batch = {id: attached[id] for id in ids[start : start + _SCENARIOS_AT_A_TIME]}
        # An import is attached a second time when more of its results match.
        await db.execute(
            sa.delete(PastResult).filter_by(import_id=source.id).where(among(PastResult.scenario_id, batch))
        )
        if entries := [entry for id, found in batch.items() for entry in _entries(source, id, found)]:
            await db.execute(sa.insert(PastResult).execution_options(render_nulls=True), entries)
        histories = await _histories(db, source.os, batch)
        trends |= await asyncio.to_thread(_trends, histories)
        if old := list(_expired_ids(histories, batch)):
            await db.execute(sa.delete(PastResult).where(among(PastResult.id, old)))
    return trends


def _entries(source: ResultImport, id: UUID, found: Attached) -> Iterator[dict[str, object]]:
    """One entry for each row that ran. A row that ran in several browsers has its worst result."""
    for pass_name, results in found.by_pass.items():
        worst = {result.key: result for result in sorted(results, key=_badness) if result.has_run}
        for result in worst.values():
            yield {
                "scenario_id": id,
                "os": source.os.lower(),
                "pass_name": pass_name,
                "row_key": result.key,
                "example": result.example,
                "import_id": source.id,
                "ran_at": source.ran_at,
                "commit_sha": source.commit_sha,
                "status": ScenarioStatus(result.status),
                "attempts": result.attempts,
                "duration_ms": result.duration_ms,
            }


def _badness(result: RowResult) -> tuple[int, int]:
    return STATUSES.index(result.status), result.attempts


async def _histories(db: AsyncSession, os: str, scenario_ids: Collection[UUID]) -> dict[Series, list[Past]]:
    columns = [getattr(PastResult, name) for name in (*Series._fields, *Past._fields)]
    query = sa.select(*columns).where(PastResult.os == os.lower(), among(PastResult.scenario_id, scenario_ids))
    histories = defaultdict(list)
    for scenario_id, pass_name, row_key, *past in await db.execute(query.order_by(PastResult.ran_at, PastResult.id)):
        histories[Series(scenario_id, pass_name, row_key)].append(Past(*past))
    return histories


def _trends(histories: Mapping[Series, Sequence[Past]]) -> dict[Series, Trend]:
    return {series: trend_of(history) for series, history in histories.items()}


def _expired_ids(histories: Mapping[Series, Sequence[Past]], attached: Mapping[UUID, Attached]) -> Iterator[int]:
    """Rows that have since changed or gone share one limit for each scenario."""
    present = {(id, row.key) for id, found in attached.items() for row in found.rows}
    former: dict[UUID, list[int]] = defaultdict(list)
    for series, history in histories.items():
        if (series.scenario_id, series.row_key) in present:
            yield from (past.id for past in expired(history))
        else:
            former[series.scenario_id] += [past.id for past in history]
    for ids in former.values():
        yield from sorted(ids)[:-KEPT_RESULTS]
