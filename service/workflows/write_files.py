"""The one write path for a project's files: the bytes, and all that is derived from them, in one transaction."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.gherkin.read import read_feature
from wayline.service.core.gherkin.tokens import dialect_of
from wayline.service.core.monitors.read import MonitorFile
from wayline.service.core.project.project_file import read_project_file
from wayline.service.core.project.waivers import read_waivers
from wayline.service.core.project.working_copy import FEATURE_SUFFIXES, FileKind, check_size, shows_its_language
from wayline.service.core.text import decode
from wayline.service.db.database import lock_specification
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.alignments import retired_paths
from wayline.service.domains.files import not_in_git
from wayline.service.domains.files.queries import manifest
from wayline.service.domains.files.store import Change, store
from wayline.service.domains.journeys.status import mark_stale
from wayline.service.domains.monitors import drift
from wayline.service.domains.monitors import sync as monitors
from wayline.service.domains.scenarios.index import FeatureIndex, index_feature
from wayline.service.domains.scenarios.queries import feature_languages
from wayline.service.domains.scenarios.sync import Synced, sync
from wayline.service.sandbox.monitor_check import check_monitors
from wayline.service.sandbox.syntax import check_syntax
from wayline.service.workflows.deploy import Deployed, deploy
from wayline.service.workflows.quiet import follow_files

_SCRIPTS = {FileKind.STEP_DEFINITIONS, FileKind.SUPPORT}
_ALERTING = {FileKind.PROJECT_FILE, FileKind.MONITOR}
_READERS: dict[FileKind, Callable[[str, bytes], object]] = {
    FileKind.PROJECT_FILE: lambda path, content: read_project_file(content, path),
    FileKind.JOURNEY_FEATURE: read_feature,
    FileKind.WAIVERS: read_waivers,
}


class Writer(Enum):
    """Where a write's changes come from."""

    SERVICE = auto()
    """They are made here, as by a promotion or an accepted proposal, so git has not had them."""
    PUSH = auto()
    MIRROR = auto()


@dataclass(frozen=True)
class Checked:
    """Changes whose files are all valid, with what was read from each."""

    changes: Sequence[Change]
    read: dict[str, object]


@dataclass
class Written:
    """What a write did. It holds plain values only, since a dry run shows them after its rows are gone."""

    changes: list[Change]
    scenarios: Synced
    stale: list[UUID]
    deployed: Deployed


async def with_stored_languages(db: AsyncSession, actor: Actor, changes: Sequence[Change]) -> list[Change]:
    """A feature keeps its language when a writer that does not know the runner's configuration changes it."""
    unsaid = [change for change in changes if change.path.endswith(FEATURE_SUFFIXES) and not change.language]
    paths = [change.path for change in unsaid if change.content and not shows_its_language(change.content)]
    stored = await feature_languages(db, actor.project_id, paths) if paths else {}
    return [replace(change, language=stored[change.path]) if change.path in stored else change for change in changes]


def check(changes: Sequence[Change]) -> Checked:
    """Reads and checks changed files.

    Raises `BadFiles` with the faults of every file. Slow: call it in a thread, before taking any lock.
    """
    repeats = Counter(change.path for change in changes)
    problems = [Problem(path, "this path is given more than once") for path, count in repeats.items() if count > 1]
    read = {}
    for change in changes:
        try:
            reader = _reader_of(change)
            if change.content is not None:
                check_size(change.path, len(change.content))
                read[change.path] = reader(change.path, change.content)
        except BadFiles as error:
            problems += error.problems
    scripts = [change for change in changes if change.path in read and change.kind in _SCRIPTS]
    problems += check_syntax((change.path, str(read[change.path])) for change in scripts)
    found = check_monitors(
        {
            change.path: change.content or b""
            for change in changes
            if change.path in read and change.kind == FileKind.MONITOR
        }
    )
    problems += found.errors
    read |= found.valid
    if problems:
        raise BadFiles(problems)
    return Checked(changes, read)


def _reader_of(change: Change) -> Callable[[str, bytes], object]:
    if change.kind != FileKind.FEATURE:
        return _READERS.get(change.kind, decode)
    if change.language and not dialect_of(change.language):
        raise BadFiles([Problem(change.path, f"Gherkin has no language {change.language[:50]!r}")])
    return partial(index_feature, language=change.language or "en")


async def write_files(db: AsyncSession, actor: Actor, checked: Checked, writer: Writer = Writer.SERVICE) -> Written:
    """Writes checked files, and all that follows from them.

    The caller has checked the actor's right, and records what was done.
    """
    await lock_specification(db, actor.project_id)
    changes = await _store(db, actor, checked.changes, writer)
    features = [change for change in changes if change.kind == FileKind.FEATURE]
    indexes = [index for change in features if isinstance(index := checked.read.get(change.path), FeatureIndex)]
    synced = await sync(db, actor.project_id, indexes, [change.path for change in features if change.content is None])
    stale = await mark_stale(db, synced.changed + synced.removed)
    if stale or any(change.kind == FileKind.JOURNEY_FEATURE for change in changes):
        await remove_retired_features(db, actor)
    deployed = await _deploy_monitors(
        db, actor, [change for change in changes if change.kind == FileKind.MONITOR], checked
    )
    if any(change.kind in _ALERTING for change in changes):
        await follow_files(db, actor.project_id)
    if any(change.kind in drift.CAUSES for change in changes):
        await drift.refresh(db, actor.project_id)
    return Written(changes, synced, [journey.id for journey in stale], deployed)


async def remove_retired_features(db: AsyncSession, actor: Actor) -> None:
    """Removes the aligned features of stale and archived journeys, which `wayline test` would go on running."""
    present = await manifest(db, actor.project_id, FileKind.JOURNEY_FEATURE)
    if paths := await retired_paths(db, actor.project_id) & present.keys():
        await _store(db, actor, [Change(path, None, present[path]) for path in paths], Writer.SERVICE)


async def _store(db: AsyncSession, actor: Actor, changes: Sequence[Change], writer: Writer) -> list[Change]:
    stored = await store(db, actor, changes)
    if writer == Writer.SERVICE:
        await not_in_git.note_written(db, actor, stored)
    elif writer == Writer.PUSH:
        await not_in_git.note_pushed(db, actor, stored)
    return stored


async def _deploy_monitors(db: AsyncSession, actor: Actor, changes: Sequence[Change], checked: Checked) -> Deployed:
    if not changes:
        return Deployed()
    files = [
        (file, change.hash)
        for change in changes
        if change.hash and isinstance(file := checked.read[change.path], MonitorFile)
    ]
    return await deploy(db, actor, await monitors.sync(db, actor, files, {change.path for change in changes}))
