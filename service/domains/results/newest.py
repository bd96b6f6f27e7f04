"""Keeps the newest result of each row of a scenario, for every system and pass."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import cast
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.contract.tags import PASSES, pass_of
from wayline.service.core.results.history import RowResult, Trend
from wayline.service.core.results.model import FAULTLESS, Status
from wayline.service.db.tables.results import LastResult, ResultImport, ScenarioStatus
from wayline.service.domains.results.attach import Attached, own_pass
from wayline.service.domains.results.history import Series


async def keep_newest(
    db: AsyncSession,
    source: ResultImport,
    id: UUID,
    found: Attached,
    kept: Sequence[LastResult],
    trends: Mapping[Series, Trend],
) -> bool:
    """Adds an import's results to a scenario's. Returns whether they are news, and complete a pass of every row."""
    here = {last.pass_name: last for last in kept if last.os.lower() == source.os.lower()}
    has_new_pass = False
    for name, results in found.by_pass.items():
        last = here.get(name)
        if last and last.outdated and last.source.ran_at > source.ran_at:
            continue
        rows = _by_key(_still_valid(last, found, source) if last else [])
        news = {key: new for key, new in _by_key(results).items() if _replaces(new, rows.get(key, []))}
        rows |= news
        if not rows or (last and not news and not last.stored_rows):
            continue
        if not last:
            last = here[name] = LastResult(scenario_id=id, os=source.os, pass_name=name, import_id=source.id)
            db.add(last)
        elif news and last.source.ran_at <= source.ran_at:
            last.import_id = source.id
        in_order = [result for row in found.rows for result in rows.get(row.key, [])]
        for result in in_order:
            result.trend = trends.get(Series(id, name, result.key), result.trend)
        last.meaning = found.rows[0].pickle.scenario.meaning
        last.sum_up(in_order, found.keys_in(name))
        has_new_pass |= any(result.status == "passed" for new in news.values() for result in new)
    # Otherwise a scenario that is no longer @wip would show its last failure in that pass for ever.
    for name in here.keys() & set(PASSES) - {*found.by_pass, *(pass_of(row.pickle.tags) for row in found.rows)}:
        if here[name].source.ran_at <= source.ran_at:
            await db.delete(here.pop(name))
    return has_new_pass and _every_row_passed(found, here.values())


def _by_key(results: Iterable[RowResult]) -> dict[str, list[RowResult]]:
    by_key = defaultdict(list)
    for result in results:
        by_key[result.key].append(result)
    return dict(by_key)


def _replaces(new: Sequence[RowResult], old: Sequence[RowResult]) -> bool:
    return any(all(result.replaces(earlier) for earlier in old) for result in new)


def _still_valid(last: LastResult, found: Attached, source: ResultImport) -> list[RowResult]:
    """The stored results of the rows that do what they did then, and have not moved to the other pass."""
    own = {row.key for row in found.rows if last.pass_name == own_pass(row) or last.pass_name not in PASSES}
    present = {row.key for row in found.rows}
    stored = last.rows or _shared_among_rows(last, found)
    return [result for result in stored if result.key in (own if result.ran_at < source.ran_at else present)]


def _shared_among_rows(last: LastResult, found: Attached) -> list[RowResult]:
    """The first release kept one result for all rows. Each row has that result until it gets its own."""
    rows = [row for row in found.rows if own_pass(row) == last.pass_name] or found.rows
    if last.outdated or (last.status == ScenarioStatus.PASSED and last.rows_run < len(rows)):
        return []
    return [
        RowResult(
            key=row.key,
            example=row.example,
            ran_at=last.source.ran_at,
            status=cast(Status, last.status.value),
            attempts=last.attempts,
            duration_ms=last.duration_ms / len(rows),
            error=last.error,
        )
        for row in rows
    ]


def _every_row_passed(found: Attached, lasts: Iterable[LastResult]) -> bool:
    """Whether every row that can run has passed on this system, and none went wrong."""
    present = {row.key for row in found.rows}
    results = [result for last in lasts for result in last.rows if result.key in present]
    wanted = {row.key for row in found.rows if pass_of(row.pickle.tags)} or present
    passed = {result.key for result in results if result.status == "passed"}
    return wanted <= passed and all(result.status in FAULTLESS for result in results)
