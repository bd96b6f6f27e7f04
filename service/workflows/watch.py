"""What no arriving run sets off: silence, reminders, escalation, the end of maintenance, and pruning."""

from collections import defaultdict
from datetime import datetime
from uuid import UUID

import sqlalchemy as sa

from wayline.service.core.incidents.kinds import IncidentKind
from wayline.service.db.base import now
from wayline.service.db.batches import MAX_BATCH
from wayline.service.db.database import Database, lock_specification
from wayline.service.db.tables.incidents import Incident
from wayline.service.db.tables.monitors import Monitor
from wayline.service.domains.evidence import records
from wayline.service.domains.files.queries import project_settings
from wayline.service.domains.incidents import record
from wayline.service.domains.incidents.queries import UNRESOLVED
from wayline.service.domains.maintenance.windows import projects_to_schedule
from wayline.service.domains.monitors.place import lock_states
from wayline.service.domains.monitors.witnesses import has_fallen_silent, has_no_runner, is_unheard
from wayline.service.storage.store import EvidenceStore
from wayline.service.workflows.assess import assess
from wayline.service.workflows.quiet import follow_files

Due = dict[UUID, bool]
"""Monitors to assess, each with whether it has fallen silent."""


async def due_monitors(database: Database, watching_since: datetime) -> dict[UUID, Due]:
    """By project, the monitors whose incidents need a look. `watching_since` is when the caller began to watch."""
    unresolved = sa.select(Incident.monitor_id).where(UNRESOLVED)
    known_silent = Monitor.id.in_(unresolved.where(Incident.kind == IncidentKind.SILENT))
    watched = Monitor.removed_at.is_(None) & Monitor.paused_at.is_(None)
    fallen_silent = watched & has_fallen_silent(watching_since)
    heard_again = known_silent & ~is_unheard() & ~has_no_runner()
    waited_for = Monitor.id.in_(unresolved.where(Incident.assess_at <= now()))
    newly_silent = fallen_silent & ~known_silent
    query = sa.select(Monitor.project_id, Monitor.id, fallen_silent).where(newly_silent | heard_again | waited_for)
    due: dict[UUID, Due] = defaultdict(dict)
    async with database.read() as db:
        for project_id, monitor_id, silent in await db.execute(query):
            due[project_id][monitor_id] = silent
    return due


async def assess_due(database: Database, project_id: UUID, due: Due) -> None:
    """Assesses a batch at a time, so that arriving runs never wait long for the lock."""
    ids = list(due)
    fallen_silent = {id for id in ids if due[id]}
    for start in range(0, len(ids), MAX_BATCH):
        async with database.transaction() as db:
            await lock_states(db, project_id)
            settings = await project_settings(db, project_id)
            await assess(db, project_id, settings, ids[start : start + MAX_BATCH], fallen_silent)


async def schedule_maintenance(database: Database) -> None:
    """Adds the next occurrence of each recurring window whose last has begun."""
    async with database.read() as db:
        project_ids = await projects_to_schedule(db)
    for project_id in project_ids:
        async with database.transaction() as db:
            await lock_specification(db, project_id)
            await follow_files(db, project_id)


async def prune_incidents(database: Database, store: EvidenceStore) -> None:
    async with database.transaction() as db:
        objects = await records.forget(db, await record.prune(db))
    await records.discard(store, objects)
