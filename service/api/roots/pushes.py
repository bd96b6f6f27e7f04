from datetime import datetime

import strawberry
from pydantic import ValidationError
from strawberry.scalars import Base64

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, Payload, column, described, field, input_type, mutation, object_type
from wayline.service.api.types.files import WriteReport
from wayline.service.core.errors import BadInput
from wayline.service.core.project.commit import Commit
from wayline.service.core.project.reconcile import Standing
from wayline.service.db.tables import pushes as tables
from wayline.service.domains.files import not_in_git, pushes
from wayline.service.domains.files.store import Change
from wayline.service.workflows import push as workflow
from wayline.service.workflows.mirror import Tree, TreeFile, mirror
from wayline.service.workflows.write_files import Writer

_LANGUAGE = "For a feature with no language line, the language that its Cucumber runner is set to, such as `de`."


@object_type
class Push(Backed):
    """A push that changed files, named a commit or was a mirror."""

    row: strawberry.Private[tables.Push]
    commit: str | None = column("The commit that was pushed; null if the client named none.")
    branch: str | None = column("The commit's branch, where the client knew it.")
    subject: str | None = column("The first line of the commit's message.")
    has_uncommitted: bool = column("Whether the working copy differed from the commit.")
    is_mirror: bool = column("Whether the push made the project equal a tree.")
    files_changed: int = column("How many files the push wrote or removed.")
    pushed_by: str = column("Who pushed.")
    created_at: datetime = column("When the push was made.")


@object_type
class FileNotInGit(Backed):
    """A file that the service wrote or removed, as for a promotion, and that no mirror has shown git to have had."""

    row: strawberry.Private[tables.FileNotInGit]
    path: str = column("The file's path.")
    base_hash: str | None = column("The file's hash as git last had it; null if git had no such file.")
    versions: list[str] = column("The hash of each version since, the oldest first; an empty string is a removal.")
    in_conflict: bool = column("Whether git has a change of its own to the file, which is not deployed.")
    written_by: str = column("Who last changed the file on the service.")


@object_type
class ServiceChange(Backed):
    """A change that the service made to a file and that git has not had, with what a mirror did about it."""

    row: strawberry.Private[workflow.ServiceChange]
    path: str = column("The file's path.")
    standing: Standing = column("Whether the change was kept, merged with git's, kept in its place, or overwritten.")
    written_by: str = column("Who made the change.")


@input_type
class FileChangeInput:
    """One file to write or remove."""

    path: str = described("The file's path, relative to the working copy's root, with forward slashes.")
    content: Base64 | None = described("The file's new bytes; null removes the file.", default=strawberry.UNSET)
    base_hash: str | None = described("The file's hash when you last saw it; null for a new file.", default=None)
    language: str | None = described(_LANGUAGE, default=None)


@input_type
class TreeFileInput:
    """One file of the tree that is mirrored."""

    path: str = described("The file's path, relative to the working copy's root, with forward slashes.")
    hash: str = described("The SHA-256 of the file's bytes, in hexadecimal.")
    content: Base64 | None = described("The file's bytes; null where `fileHashes` has the same hash.", default=None)
    language: str | None = described(_LANGUAGE, default=None)


@input_type
class FileHistoryInput:
    """What one of `filesNotInGit` has held in the commits since the last mirror."""

    path: str = described("The file's path.")
    hashes: list[str] = described("The SHA-256 of each content that the file has had.")


@input_type
class CommitInput:
    """The commit that a push comes from."""

    sha: str = described("The commit's full id.")
    branch: str | None = described("The commit's branch.", default=None)
    subject: str = described("The first line of the commit's message.", default="")
    committed_at: datetime | None = described("The commit's date.", default=None)
    ancestors: list[str] = described("Up to 1,000 commits that this one builds on.", default_factory=list)
    has_all_ancestors: bool = described("Whether `ancestors` leaves none out.", default=False)
    uncommitted: list[str] = described("The paths that differ from the commit's.", default_factory=list)


@object_type
class FilesPushPayload(Payload):
    """The outcome of a push or a mirror, or in a dry run what that would be."""

    report: WriteReport | None = described("What the push did, or in a dry run would do.", default=None)
    written: list[str] = described("The paths that were written.", default_factory=list)
    removed: list[str] = described("The paths that were removed.", default_factory=list)
    promises_touched: list[str] = described(
        "The promises that gained or lost a scenario, or have one that changed.", default_factory=list
    )
    monitors_outdated: list[str] = described("The promoted monitors that became outdated.", default_factory=list)
    service_changes: list[ServiceChange] = described(
        "For a mirror, the service's changes that git has not had.", default_factory=list
    )
    warnings: list[str] = described("What the pusher should know, such as a route to no channel.", default_factory=list)


@object_type
class Query:
    @field
    async def pushes(
        self, info: Info, is_mirror: bool | None = None, first: int = FIRST, after: str | None = None
    ) -> Connection[Push]:
        """The pushes with their commits, newest first."""
        return await connect(info, Push, pushes.listing(info.context.actor, is_mirror), first, after)

    @field
    async def files_not_in_git(
        self, info: Info, first: int = FIRST, after: str | None = None
    ) -> Connection[FileNotInGit]:
        """The files that a mirror would spare, by path."""
        return await connect(info, FileNotInGit, not_in_git.listing(info.context.actor), first, after)


@object_type
class Mutation:
    @mutation
    async def files_push(
        self,
        info: Info,
        changes: list[FileChangeInput],
        dry_run: bool = False,
        commit: CommitInput | None = None,
        override_branch: bool = False,
        edited_here: bool = False,
    ) -> FilesPushPayload:
        """Writes all of the changes or none. A file that has moved on from its `baseHash` is a conflict.

        Where `wayline.toml` has `[push] branch`, it takes a `commit` of that branch that follows the deployed one,
        or `overrideBranch`. With `editedHere`, the changes are edits of the service's own files and come from no
        working copy, so they are among `filesNotInGit` afterwards.
        """
        if unsaid := next((change.path for change in changes if change.content is strawberry.UNSET), None):
            raise BadInput(f"{unsaid}: give its content, or null to remove it", field="changes")
        wanted = [Change(change.path, change.content, change.base_hash, change.language) for change in changes]
        writer = Writer.SERVICE if edited_here else Writer.PUSH
        options = workflow.PushOptions(_commit(commit), dry_run, override_branch, writer)
        async with info.context.transaction() as db:
            return _payload(await workflow.push(db, info.context.actor, wanted, options))

    @mutation
    async def files_mirror(
        self,
        info: Info,
        files: list[TreeFileInput],
        history: list[FileHistoryInput] | None = None,
        commit: CommitInput | None = None,
        dry_run: bool = False,
        force: bool = False,
        override_branch: bool = False,
    ) -> FilesPushPayload:
        """Makes the project's files equal a tree, and spares the service's changes that git has not had.

        With `force`, the tree wins where both changed the same lines. A viewer may ask for a dry run.
        `commit` and `overrideBranch` are as for `filesPush`.
        """
        tree = Tree(
            [TreeFile(file.path, file.hash, file.content, file.language) for file in files],
            {file.path: file.hashes for file in history or ()},
        )
        options = workflow.PushOptions(_commit(commit), dry_run, override_branch, Writer.MIRROR)
        async with info.context.transaction() as db:
            return _payload(await mirror(db, info.context.actor, tree, options, force=force))


def _commit(given: CommitInput | None) -> Commit | None:
    try:
        return Commit.model_validate(vars(given)) if given else None
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadInput(f"the commit's {fault['loc'][0]} is not valid: {fault['msg']}", field="commit") from None


def _payload(pushed: workflow.Pushed) -> FilesPushPayload:
    changes = pushed.written.changes
    return FilesPushPayload(
        report=WriteReport(row=pushed.written),
        written=[change.path for change in changes if change.content is not None],
        removed=[change.path for change in changes if change.content is None],
        promises_touched=pushed.promises_touched,
        monitors_outdated=pushed.monitors_outdated,
        service_changes=[ServiceChange(row=change) for change in pushed.service_changes],
        warnings=pushed.warnings,
    )
