"""Stores an import, with what it adds to each scenario's history and newest results."""

import asyncio
import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC
from uuid import UUID, uuid4

import pydantic_core
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.reports.provenance import Provenance
from wayline.service.core.results.json_forms import reported_json, reported_scenario_json
from wayline.service.core.results.model import MAX_ERROR_CHARACTERS, ExecutionResult
from wayline.service.db.base import now
from wayline.service.db.tables.results import ResultImport
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.results import queries
from wayline.service.domains.results.attach import attach
from wayline.service.domains.results.history import extend_histories
from wayline.service.domains.results.newest import keep_newest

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
    source = earlier or _new_import(actor, digest, origin, [report for _, report in reports])
    features = await queries.stored_features(db, actor.project_id)
    attached, unmatched = await asyncio.to_thread(attach, reports, features, source.ran_at)
    if earlier and len(unmatched) >= earlier.unmatched_count:
        return Recorded(earlier, False, [])
    source.matched_count = sum(len(report.scenarios) for _, report in reports) - len(unmatched)
    source.unmatched_count, source.unmatched = len(unmatched), list(map(asdict, unmatched[:_LISTED]))
    db.add(source)
    await db.flush()
    kept = await queries.results_of(db, attached)
    trends = await extend_histories(db, source, attached)
    proven = [id for id, found in attached.items() if await keep_newest(db, source, id, found, kept[id], trends)]
    return Recorded(source, True, proven)


def import_digest(origin: Provenance, reports: Sequence[tuple[str | None, ExecutionResult]]) -> str:
    """Recognises a repeated import. Digests are stored, so what goes into one must never change."""
    passes = []
    for pass_name, report in reports:
        scenarios = (reported_scenario_json(scenario) for scenario in report.scenarios)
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
