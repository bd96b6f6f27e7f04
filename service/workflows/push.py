"""A push: a working copy's changes, checked against the project's branch and recorded with their commit."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput
from wayline.service.core.project.commit import Commit, why_not_from
from wayline.service.core.project.project_file import PATH, ProjectFile
from wayline.service.core.project.reconcile import Standing
from wayline.service.core.project.working_copy import FileKind
from wayline.service.db.database import lock_specification
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.alerts.routing import route_warnings
from wayline.service.domains.files import pushes
from wayline.service.domains.files.queries import project_settings
from wayline.service.domains.files.store import Change
from wayline.service.domains.monitors.queries import deployed_names, outdated_names
from wayline.service.domains.scenarios.promised import promise_pairs
from wayline.service.workflows.write_files import Checked, Writer, Written, check, with_stored_languages, write_files

MAX_FILES = 50_000


@dataclass(frozen=True)
class PushOptions:
    commit: Commit | None = None
    dry_run: bool = False
    override_branch: bool = False
    """Whether the push goes ahead although `[push] branch` would refuse it."""
    writer: Writer = Writer.PUSH


@dataclass(frozen=True)
class ServiceChange:
    """A file that the service wrote, and what a mirror did about that."""

    path: str
    standing: Standing
    written_by: str


@dataclass
class Pushed:
    """What a push did. Like `Written`, it holds plain values only."""

    written: Written
    promises_touched: list[str]
    monitors_outdated: list[str]
    warnings: list[str] = field(default_factory=list)
    service_changes: list[ServiceChange] = field(default_factory=list)


async def push(db: AsyncSession, actor: Actor, changes: Sequence[Change], options: PushOptions) -> Pushed:
    """Writes all of the changes or none.

    A dry run does everything and then takes it back, so its write summary is the true one.
    """
    actor.require(Right.EDIT)
    check_count(len(changes))
    checked = await asyncio.to_thread(check, await with_stored_languages(db, actor, changes))
    async with db.begin_nested() as savepoint:
        warnings = await admit(db, actor, checked, options)
        pushed = await write_and_record(db, actor, checked, options)
        pushed.warnings += warnings
        if options.dry_run:
            await savepoint.rollback()
            db.info.clear()
    return pushed


def check_count(files: int) -> None:
    if files > MAX_FILES:
        raise BadInput(f"this push has {files:,} files, but the limit is {MAX_FILES:,}")


async def admit(db: AsyncSession, actor: Actor, checked: Checked, options: PushOptions) -> list[str]:
    """Takes the project's lock, and refuses a push that `[push] branch` forbids. Gives a dry run's warnings.

    The deployed `wayline.toml` decides, because an old branch may be from before that setting.
    """
    await lock_specification(db, actor.project_id)
    if options.override_branch or options.writer == Writer.SERVICE:
        return []
    branch = (await project_settings(db, actor.project_id)).push.branch
    if not branch and isinstance(incoming := checked.read.get(PATH), ProjectFile):
        branch = incoming.push.branch
    if not branch:
        return []
    commit = options.commit
    behind = pushes.why_not_follow(commit, await pushes.deployed_from(db, actor, branch)) if commit else None
    if options.dry_run:
        return [f"This tree lacks the latest of {branch}, so the summary also undoes that."] if behind else []
    if refusal := why_not_from(commit, branch) or behind:
        raise refusal
    return []


async def write_and_record(db: AsyncSession, actor: Actor, checked: Checked, options: PushOptions) -> Pushed:
    """Writes the files, and works out what that touched. The caller holds the project's lock."""
    has_features = any(change.kind == FileKind.FEATURE for change in checked.changes)
    promised_before = await promise_pairs(db, actor.project_id) if has_features else set()
    outdated_before = await outdated_names(db, actor.project_id)
    written = await write_files(db, actor, checked, options.writer)
    promised_after = await promise_pairs(db, actor.project_id) if has_features else set()
    changed = set(written.scenarios.changed)
    touched = (promised_before ^ promised_after) | {pair for pair in promised_after if pair[1] in changed}
    paths = [change.path for change in written.changes]
    await pushes.record(db, actor, paths, options.commit, mirror=options.writer == Writer.MIRROR)
    return Pushed(
        written,
        promises_touched=sorted({promise for promise, _ in touched}),
        monitors_outdated=sorted(await outdated_names(db, actor.project_id) - outdated_before),
        warnings=await _about_monitoring(db, actor.project_id, checked.changes),
    )


async def _about_monitoring(db: AsyncSession, project_id: UUID, changes: Sequence[Change]) -> list[str]:
    paths = {change.path for change in changes if change.kind in {FileKind.PROJECT_FILE, FileKind.MONITOR}}
    if not paths:
        return []
    settings = await project_settings(db, project_id)
    about_routes = await route_warnings(db, project_id, settings, paths)
    return about_routes + await _about_status_page(db, project_id, settings.status_page.monitors)


async def _about_status_page(db: AsyncSession, project_id: UUID, patterns: Sequence[str]) -> list[str]:
    """A monitor that was misspelt or renamed is left off the page, which then says that all is well in its outage."""
    names = await deployed_names(db, project_id) if patterns else set()
    return [
        f"{PATH}: [statusPage] lists {pattern!r}, which fits no monitor, so the page shows no outage of it"
        for pattern in patterns
        if pattern not in names and not any(fnmatchcase(name, pattern) for name in names)
    ]
