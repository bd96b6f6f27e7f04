"""Records the incidents that were over before their runs arrived. They are history, so they page nobody.

Callers hold the lock of the project's states.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.incidents import hindsight
from wayline.service.core.incidents.routes import thresholds_of
from wayline.service.core.project.project_file import ProjectFile
from wayline.service.db.lookup import by_id
from wayline.service.db.tables.monitors import Monitor
from wayline.service.domains.incidents import record
from wayline.service.domains.incidents.causes import gather_clues
from wayline.service.domains.monitors.runs import OLDEST_RESULT, Overtaken, marks_around
from wayline.service.domains.monitors.witnesses import witnesses_of


async def record_missed(
    db: AsyncSession, project_id: UUID, settings: ProjectFile, overtaken: Sequence[Overtaken]
) -> None:
    if not overtaken:
        return
    since = min(run.started_at for run in overtaken) - OLDEST_RESULT
    recorded = await record.spans_of(db, {run.monitor_id for run in overtaken}, since)
    unexplained: dict[record.Subject, list[datetime]] = defaultdict(list)
    for run in overtaken:
        subject = (run.monitor_id, run.kind)
        if not any(span.meets(run.started_at, run.started_at) for span in recorded[subject]):
            unexplained[subject].append(run.started_at)
    if not unexplained:
        return
    monitors = await by_id(db, Monitor, {monitor_id for monitor_id, _ in unexplained})
    witnesses = await witnesses_of(db, monitors.keys())
    for (monitor_id, kind), starts in unexplained.items():
        monitor = monitors[monitor_id]
        routes = [route for route in settings.alerts if route.covers(monitor.name, monitor.owner) and kind in route.on]
        runs = await marks_around(db, monitor_id, min(starts), settings.monitors.passed_runs_kept)
        missed = hindsight.missed(kind, witnesses[monitor_id], thresholds_of(routes), runs, recorded[monitor_id, kind])
        for past in missed:
            if past.ended >= min(starts):
                clues = await gather_clues(db, project_id, [past.trouble])
                record.add_past(db, monitor, kind, past, clues.cause_of(monitor, past.trouble, witnesses[monitor_id]))
