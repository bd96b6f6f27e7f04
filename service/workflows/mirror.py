"""A mirror: makes the project's files equal a tree, but for the service's own changes that git has not had yet."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadFiles, BadInput, Conflict, Refused
from wayline.service.core.monitors.read import read_monitor
from wayline.service.core.project import reconcile as rules
from wayline.service.core.project.file_path import content_hash
from wayline.service.core.project.reconcile import Content, Reconciled, Standing
from wayline.service.core.project.working_copy import FileKind, kind_of
from wayline.service.db.tables.pushes import FileNotInGit
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.files import not_in_git
from wayline.service.domains.files.queries import contents, manifest
from wayline.service.domains.files.store import Change
from wayline.service.workflows.push import Pushed, PushOptions, ServiceChange, admit, check_count, write_and_record
from wayline.service.workflows.write_files import Checked, check


@dataclass(frozen=True)
class TreeFile:
    path: str
    hash: str
    content: bytes | None
    """The file's bytes. They may be left out where the service has the same."""
    language: str | None = None


@dataclass(frozen=True)
class Tree:
    files: Sequence[TreeFile]
    history: Mapping[str, Collection[str]]
    """For files that are not in git yet: the hashes that they have had in the commits since the last mirror."""


async def mirror(db: AsyncSession, actor: Actor, tree: Tree, options: PushOptions, *, force: bool = False) -> Pushed:
    """Writes the tree. With `force`, the tree's side wins where both changed the same lines of a file.

    A dry run changes nothing, so a viewer may ask for one.
    """
    actor.require(Right.READ if options.dry_run else Right.EDIT)
    sent = await asyncio.to_thread(_check_tree, tree)
    async with db.begin_nested() as savepoint:
        warnings = await admit(db, actor, sent, options)
        plan = _Plan(db, actor, tree, await manifest(db, actor.project_id), options, force)
        service_changes = await plan.spare_service_changes()
        pushed = await write_and_record(db, actor, await plan.checked_changes(sent), options)
        if options.dry_run:
            await savepoint.rollback()
            db.info.clear()
    return replace(pushed, warnings=[*warnings, *pushed.warnings], service_changes=service_changes)


def _check_tree(tree: Tree) -> Checked:
    check_count(len(tree.files))
    if not tree.files:
        raise Refused("this folder has no file of Wayline's, so a mirror would empty the project; is it the right one?")
    for file in tree.files:
        if file.content is not None and content_hash(file.content) != file.hash:
            raise BadInput(f"{file.path}: its hash is not that of its content", field="files")
    return check(
        [Change(file.path, file.content, None, file.language) for file in tree.files if file.content is not None]
    )


class _Plan:
    """Works out, under the project's lock, what each path is to hold."""

    def __init__(
        self, db: AsyncSession, actor: Actor, tree: Tree, stored: dict[str, str], options: PushOptions, force: bool
    ) -> None:
        self._db = db
        self._actor = actor
        self._history = tree.history
        self._stored = stored
        self._uncommitted = set(options.commit.uncommitted if options.commit else ())
        self._force = force
        self._tree = {file.path: file for file in tree.files}
        differing = [file for file in tree.files if file.hash != stored.get(file.path)]
        if unsent := [file.path for file in differing if file.content is None]:
            raise Conflict(f"{unsent[0]}: changed on the service since you read it")
        self._wanted: dict[str, Content] = dict.fromkeys(stored.keys() - self._tree.keys())
        self._wanted |= {file.path: file.content for file in differing}
        self._added = {file.path: file.content or b"" for file in differing if file.path not in stored}

    async def spare_service_changes(self) -> list[ServiceChange]:
        """Takes the service's own changes out of harm's way, and gives those that git has not had."""
        rows = await not_in_git.by_path(self._db, self._actor.project_id)
        for path in rows:
            self._added.pop(path, None)
        hashes = [hash for row in rows.values() for hash in (row.base_hash, self._stored.get(row.path), *row.versions)]
        blobs = await contents(self._db, set(filter(None, hashes)))
        spared = [await self._spare(row, blobs) for row in rows.values()]
        return [change for change in spared if change.standing != Standing.IN_GIT]

    async def checked_changes(self, sent: Checked) -> Checked:
        """The changes to write. Only contents that are not the tree's are still to be checked."""
        changes = [self._change(path, content) for path, content in sorted(self._wanted.items())]
        changes = [change for change in changes if change.hash != change.base_hash]
        in_tree = {path: file.hash for path, file in self._tree.items()}
        own = await asyncio.to_thread(check, [change for change in changes if change.hash != in_tree.get(change.path)])
        return Checked(changes, sent.read | own.read)

    def _change(self, path: str, content: Content) -> Change:
        language = self._tree[path].language if path in self._tree else None
        return Change(path, content, self._stored.get(path), language)

    async def _spare(self, row: FileNotInGit, blobs: Mapping[str, bytes]) -> ServiceChange:
        current = blobs.get(self._stored.get(row.path, ""))
        change = rules.Change(blobs.get(row.base_hash or ""), [blobs.get(hash) for hash in row.versions], current)
        path = row.path
        history = self._history.get(row.path, ())
        if path not in self._tree and (moved_to := _new_place(path, change, self._added, history)):
            path = moved_to
            del self._added[path]
        in_tree = self._wanted.get(path, current)
        done = await asyncio.to_thread(self._reconcile, path, change, in_tree, history)
        if self._uncommitted.intersection((path, row.path)):
            done = _without_word_from_git(change, done)
        self._wanted[path] = done.change.current
        await not_in_git.note_mirrored(self._db, row, path, done)
        return ServiceChange(path, done.standing, row.written_by)

    def _reconcile(self, path: str, change: rules.Change, in_tree: Content, history: Collection[str]) -> Reconciled:
        done = rules.reconcile(change, in_tree, history, is_list=kind_of(path) == FileKind.WAIVERS)
        if done.standing == Standing.MERGED and not _is_valid(self._change(path, done.change.current)):
            done = Reconciled(Standing.CONFLICT, change)
        if done.standing == Standing.CONFLICT and self._force:
            return Reconciled(Standing.OVERWRITTEN, rules.Change(in_tree, [], in_tree))
        return done


def _without_word_from_git(before: rules.Change, done: Reconciled) -> Reconciled:
    """A file that is in the tree but not in the commit is written, and is still not in git."""
    content = done.change.current
    versions = before.versions if content == before.current else [*before.versions, content]
    is_waiting = done.standing == Standing.IN_GIT and content != before.base
    return Reconciled(Standing.KEPT if is_waiting else done.standing, rules.Change(before.base, versions, content))


def _new_place(path: str, change: rules.Change, added: Mapping[str, bytes], history: Collection[str]) -> str | None:
    """The added file that is the one at `path` under another name, if there is one."""
    original = next(filter(None, [change.base, *change.versions, change.current]), b"")
    alike = {other: content for other, content in added.items() if kind_of(other) == kind_of(path)}
    if original and kind_of(path) == FileKind.MONITOR:
        # Promoted monitors have most of their lines in common, but a monitor's name is its identity.
        name = read_monitor(path, original).monitor.name
        return next((other for other in alike if read_monitor(other, alike[other]).monitor.name == name), None)
    if change.base is None and not history:
        # Nothing shows that git ever had the file, so one that only looks like it is somebody else's work.
        return next((other for other, content in alike.items() if content in (*change.versions, change.current)), None)
    likeness = {other: rules.likeness(original, content) for other, content in alike.items()}
    closest = max(likeness, key=likeness.__getitem__, default=None)
    return closest if closest and likeness[closest] > rules.SAME_FILE else None


def _is_valid(change: Change) -> bool:
    try:
        check([change])
    except BadFiles:
        return False
    return True
