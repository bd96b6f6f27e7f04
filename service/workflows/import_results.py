from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.limits import identifier_of, name_of, note_of
from wayline.service.core.reports.provenance import Provenance
from wayline.service.core.results.model import ExecutionResult
from wayline.service.core.text import counted
from wayline.service.db.database import lock_specification
from wayline.service.db.tables.results import ResultImport
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.results.record import record
from wayline.service.domains.scenarios.mark import mark_passed

MAX_RESULTS = 100_000


@dataclass(frozen=True)
class Imported:
    source: ResultImport
    is_new: bool
    marked: int


async def import_results(
    db: AsyncSession, actor: Actor, origin: Provenance, reports: Sequence[tuple[str | None, ExecutionResult]]
) -> Imported:
    """Attaches results to scenarios and marks those that passed as implemented. A failure takes no mark away."""
    actor.require(Right.EDIT)
    _check(origin, reports)
    await lock_specification(db, actor.project_id)
    recorded = await record(db, actor, origin, reports)
    source = recorded.source
    marked = await mark_passed(db, recorded.proven)
    if recorded.is_new:
        summary = f"Imported {counted(source.matched_count, 'result')} from {source.os}"
        actor.did(
            db, EventKind.RESULTS_IMPORTED, source.id, f"{summary}; marked {counted(marked, 'scenario')} implemented"
        )
    return Imported(source, recorded.is_new, marked)


def _check(origin: Provenance, reports: Sequence[tuple[str | None, ExecutionResult]]) -> None:
    name_of(origin.os or "", "os")
    for field, value in origin.model_dump().items():
        note_of(value or "", field, 2_000)
    for pass_name in {name for name, _ in reports if name is not None}:
        identifier_of(pass_name, "pass")
    if not any(report.scenarios or report.outside_errors for _, report in reports):
        raise BadInput("these reports hold no scenario, so there is nothing to import", field="reports")
    if (count := sum(len(report.scenarios) for _, report in reports)) > MAX_RESULTS:
        raise BadInput(f"these reports hold {count:,} results, but the limit is {MAX_RESULTS:,}", field="reports")
