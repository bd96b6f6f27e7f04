"""Stores an import, and keeps each scenario's newest result for every system and pass."""

import asyncio
import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC
from uuid import UUID, uuid4

import pydantic_core
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.contract.tags import PASSES, pass_of
from wayline.service.core.reports.provenance import Provenance
from wayline.service.core.results.json_forms import reported_json, reported_scenario_json
from wayline.service.core.results.model import MAX_ERROR_CHARACTERS, ExecutionResult, ScenarioResult, worst_status
from wayline.service.db.base import now
from wayline.service.db.tables.results import LastResult, ResultImport, ScenarioStatus
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.results import queries
from wayline.service.domains.results.attach import Attached, attach

_LISTED = 1_000


@dataclass(frozen=True)
class Recorded:
    source: ResultImport
    is_new: bool
    """False when the very same results were imported before, and no more of them match now."""
    proven: list[UUID]
    """The scenarios that passed, and have no newer result on this system."""


async def record(
    db: AsyncSession, actor: Actor, origin: Provenance, reports: Sequence[tuple[str | None, ExecutionResult]]
) -> Recorded:
    """The caller holds the specification's lock."""
    digest = await asyncio.to_thread(import_digest, origin, reports)
    earlier = await db.scalar(sa.select(ResultImport).filter_by(project_id=actor.project_id, digest=digest))
    if earlier and not earlier.unmatched_count:
        return Recorded(earlier, False, [])
    attached, unmatched = await asyncio.to_thread(attach, reports, await queries.stored_features(db, actor.project_id))
    if earlier and len(unmatched) >= earlier.unmatched_count:
        return Recorded(earlier, False, [])
    source = earlier or _new_import(actor, digest, origin, [report for _, report in reports])
    source.matched_count = sum(len(report.scenarios) for _, report in reports) - len(unmatched)
    source.unmatched_count, source.unmatched = len(unmatched), list(map(asdict, unmatched[:_LISTED]))
    db.add(source)
    await db.flush()
    kept = await queries.results_of(db, attached)
    proven = [id for id, found in attached.items() if await _keep(db, source, id, found, kept[id]) and found.is_proven]
    return Recorded(source, True, proven)


def import_digest(origin: Provenance, reports: Sequence[tuple[str | None, ExecutionResult]]) -> str:
    """Recognises a repeated import. Digests are stored, so what goes into one must never change."""
    passes = []
    for pass_name, report in reports:
        scenarios = [reported_scenario_json(scenario) for scenario in report.scenarios]
        passes.append([pass_name, {"scenarios": scenarios} | reported_json(report)])
    return hashlib.sha256(pydantic_core.to_json([origin, passes])).hexdigest()


def _new_import(actor: Actor, digest: str, origin: Provenance, reports: Sequence[ExecutionResult]) -> ResultImport:
    starts = [report.started_at.astimezone(UTC) for report in reports if report.started_at]
    errors = [str(error) for report in reports for error in report.outside_errors]
    return ResultImport(
        id=uuid4(),
        project_id=actor.project_id,
        digest=digest,
        # A clock that runs ahead must not keep later results out.
        ran_at=min([*starts, now()]),
        imported_by=actor.handle,
        run_errors=[error[:MAX_ERROR_CHARACTERS] for error in errors[:_LISTED]],
        **origin.model_dump(by_alias=False),
    )


async def _keep(db: AsyncSession, source: ResultImport, id: UUID, found: Attached, kept: list[LastResult]) -> bool:
    """Whether this is now the scenario's newest news from its system."""
    here = {row.pass_name: row for row in kept if row.os.lower() == source.os.lower()}
    older = {name for name, row in here.items() if row.import_id != source.id and row.source.ran_at <= source.ran_at}
    for name, results in found.by_pass.items():
        if name in older or name not in here:
            row = here.get(name) or LastResult(scenario_id=id, os=source.os, pass_name=name)
            row.import_id, row.meaning = source.id, found.rows[0].scenario.meaning
            _sum_up(row, results)
            db.add(row)
    # Otherwise a scenario that is no longer @wip would show its last failure in that pass for ever.
    for name in older.intersection(PASSES) - {*found.by_pass, *(pass_of(row.tags) for row in found.rows)}:
        await db.delete(here[name])
    return older == here.keys()


def _sum_up(row: LastResult, results: Sequence[ScenarioResult]) -> None:
    status = worst_status(result.status for result in results)
    errors = [str(result.error) for result in results if result.status == status and result.error]
    error = next(filter(None, errors), None)
    row.status = ScenarioStatus(status)
    row.error = error and error[:MAX_ERROR_CHARACTERS]
    row.attempts = max(result.attempts for result in results)
    row.duration_ms = sum(result.duration_ms for result in results)
    row.rows_run, row.rows_passed = len(results), sum(result.status == "passed" for result in results)
