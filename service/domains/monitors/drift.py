"""Notes where a promoted monitor no longer fits the project's step definitions or its target."""

import asyncio
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.kinds.events import EventKind
from wayline.service.core.project.project_file import PATH, ProjectFile, read_project_file
from wayline.service.core.project.working_copy import FileKind
from wayline.service.core.text import decode
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.tables.files import Blob, File
from wayline.service.db.tables.monitors import Monitor, MonitorVersion

DEFAULT_TARGET = ""
"""What a monitor has as its target's name when it was promoted to `[target]`."""
_SCRIPTS = (FileKind.STEP_DEFINITIONS, FileKind.SUPPORT)
CAUSES = {*_SCRIPTS, FileKind.PROJECT_FILE, FileKind.MONITOR}
"""The kinds of file whose change can make a monitor drift, or bring it back."""


async def note_promoted(db: AsyncSession, project_id: UUID, name: str, target_name: str | None) -> None:
    promoted = sa.update(Monitor).filter_by(project_id=project_id, name=name)
    await db.execute(promoted.values(target_name=target_name))
    await refresh(db, project_id)


async def refresh(db: AsyncSession, project_id: UUID) -> None:
    """Works out anew why each promoted monitor has drifted, if it has. The caller holds the project's lock."""
    current = (MonitorVersion.monitor_id == Monitor.id) & (MonitorVersion.version == Monitor.version)
    query = sa.select(Monitor, MonitorVersion.definition["spec"]["script"].as_string()).join(MonitorVersion, current)
    query = query.where(Monitor.project_id == project_id, Monitor.removed_at.is_(None), Monitor.journey_id.is_not(None))
    promoted = (await db.execute(query.execution_options(populate_existing=True))).all()
    if not promoted:
        return
    files = sa.select(File.path, Blob.content).join(Blob).where(File.project_id == project_id)
    contents = dict((await db.execute(files.where(File.kind.in_([*_SCRIPTS, FileKind.PROJECT_FILE])))).all())
    settings = read_project_file(contents.pop(PATH, b""))
    texts = [(path, decode(path, content)) for path, content in contents.items()]
    changed = await asyncio.to_thread(_changed_files, [script or "" for _, script in promoted], texts)
    for (monitor, _), path in zip(promoted, changed, strict=True):
        drift = _moved_target(monitor, settings) or (path and f"a definition that it uses has changed in {path}")
        if drift != monitor.drift:
            monitor.drift = drift
            monitor.drifted_at = now() if drift else None
            events.announce(db, project_id, EventKind.MONITOR_DRIFTED, monitor.id, monitor.name)


def _changed_files(scripts: list[str], texts: list[tuple[str, str]]) -> list[str | None]:
    from wayline.service.core.monitors.embedded import changed_file, matcher_of, statements_of

    project = statements_of(texts)
    matcher = matcher_of(texts)
    return [changed_file(script, project, matcher) for script in scripts]


def _moved_target(monitor: Monitor, settings: ProjectFile) -> str | None:
    if monitor.target_name is None:
        return None
    target = settings.targets.get(monitor.target_name) if monitor.target_name else settings.target
    if target is None:
        return "its target is no longer in wayline.toml"
    if target.base_url.rstrip("/") != monitor.start_url.rstrip("/"):
        return f"its target's address is now {target.base_url}"
    return None
