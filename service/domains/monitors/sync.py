"""Keeps monitors and their versions in step with their files. Only `workflows.write_files` calls this."""

import uuid
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum, auto

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.monitors.abilities import needs_of
from wayline.service.core.monitors.read import MonitorFile
from wayline.service.core.project.toml_file import line_of
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.lookup import among
from wayline.service.db.tables.monitors import Monitor, MonitorVersion
from wayline.service.domains.access.actor import Actor


class MonitorChangeKind(StrEnum):
    ADDED = auto()
    CHANGED = auto()
    REMOVED = auto()


_EVENTS = {
    MonitorChangeKind.ADDED: EventKind.MONITOR_ADDED,
    MonitorChangeKind.CHANGED: EventKind.MONITOR_CHANGED,
    MonitorChangeKind.REMOVED: EventKind.MONITOR_REMOVED,
}


@dataclass(frozen=True)
class MonitorChange:
    id: uuid.UUID
    name: str
    path: str
    version: int
    kind: MonitorChangeKind
    old_hash: str | None
    file: MonitorFile | None


async def sync(
    db: AsyncSession, actor: Actor, written: Sequence[tuple[MonitorFile, str]], paths: Collection[str]
) -> list[MonitorChange]:
    """Makes the monitors' rows follow their files.

    `written` has each file with its hash; `paths` also names the files that were removed.
    """
    names = {file.monitor.name for file, _ in written}
    touched = among(Monitor.name, names) | (among(Monitor.path, paths) & Monitor.removed_at.is_(None))
    query = sa.select(Monitor).where(Monitor.project_id == actor.project_id, touched)
    known = {row.name: row for row in await db.scalars(query)}
    _refuse_taken_names([file for file, _ in written], known, paths)
    changes = [_remove(row) for name, row in known.items() if name not in names]
    versions = []
    for file, hash in written:
        row = known.get(file.monitor.name) or Monitor(id=uuid.uuid4(), project_id=actor.project_id, version=0)
        old_hash = None if row.removed_at else row.hash
        row.path = file.path
        if hash != old_hash:
            versions.append(_revise(row, file, hash, actor))
            db.add(row)
            kind = MonitorChangeKind.CHANGED if old_hash else MonitorChangeKind.ADDED
            changes.append(MonitorChange(row.id, row.name, row.path, row.version, kind, old_hash, file))
    await db.flush()
    db.add_all(versions)
    for change in changes:
        events.announce(db, actor.project_id, _EVENTS[change.kind], change.id, change.name)
    return sorted(changes, key=lambda change: change.name)


def _refuse_taken_names(files: Sequence[MonitorFile], known: dict[str, Monitor], paths: Collection[str]) -> None:
    problems = [
        Problem(file.path, f"name {row.name} is already taken by {row.path}", line_of(file.text, ["metadata", "name"]))
        for file in files
        if (row := known.get(file.monitor.name)) and not row.removed_at and row.path not in paths
    ]
    if problems:
        raise BadFiles(problems)


def _remove(row: Monitor) -> MonitorChange:
    row.removed_at = now()
    return MonitorChange(row.id, row.name, row.path, row.version, MonitorChangeKind.REMOVED, row.hash, None)


def _revise(row: Monitor, file: MonitorFile, hash: str, actor: Actor) -> MonitorVersion:
    metadata = file.monitor.metadata
    spec = file.monitor.spec
    source = file.monitor.metadata.source
    row.name = metadata.name
    row.owner = metadata.owner
    row.description = metadata.description
    row.interval_seconds = spec.interval_seconds
    row.timeout_seconds = spec.timeout_seconds
    row.retries = spec.retries
    row.degraded_after_seconds = spec.degraded_after_seconds
    row.needs = needs_of(spec)
    row.start_url = spec.start_url
    row.selection = spec.selector.model_dump()
    row.keeps_evidence = spec.evidence
    row.journey_id = row.journey_name = row.journey_version = None
    if source:
        row.journey_name = source.journey_name
        row.journey_version = source.version
        with suppress(ValueError):
            row.journey_id = uuid.UUID(source.journey_id)
    row.hash = hash
    row.updated_by = actor.handle
    row.updated_at = now()
    row.removed_at = None
    row.version += 1
    return MonitorVersion(
        monitor_id=row.id,
        version=row.version,
        path=row.path,
        hash=hash,
        definition=file.monitor.model_dump(exclude_defaults=True),
        created_by=actor.handle,
    )
