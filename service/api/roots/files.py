from datetime import datetime

import strawberry
from strawberry.scalars import JSON, Base64

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, Payload, column, described, field, input_type, mutation, object_type
from wayline.service.api.types.files import WriteReport
from wayline.service.core.errors import BadInput
from wayline.service.core.project.working_copy import FileKind
from wayline.service.db.tables import files as tables
from wayline.service.domains.files import queries
from wayline.service.domains.files.store import Change
from wayline.service.workflows.push import push


@object_type
class File(Backed):
    """A file of the working copy, as the service has it."""

    row: strawberry.Private[tables.File]
    path: str = column("The file's path, relative to the working copy's root.")
    kind: FileKind = column("What the file holds.")
    hash: str = column("The SHA-256 of the file's bytes, in hexadecimal.")
    updated_by: str = column("Who last wrote the file.")
    updated_at: datetime = column("When the file was last written.")

    @field
    async def content(self, info: Info) -> Base64:
        """The file's bytes."""
        return Base64(await info.context.load(queries.contents, self.row.hash))


@input_type
class FileChangeInput:
    """One file to write or remove."""

    path: str = described("The file's path, relative to the working copy's root, with forward slashes.")
    content: Base64 | None = described("The file's new bytes; null removes the file.", default=strawberry.UNSET)
    base_hash: str | None = described("The file's hash when you last saw it; null for a new file.", default=None)


@object_type
class FilesPushPayload(Payload):
    """The outcome of a push."""

    report: WriteReport | None = described("What the push did, or in a dry run would do.", default=None)


@object_type
class Query:
    @field
    async def file_hashes(self, info: Info) -> JSON:
        """An object with every file's hash under its path."""
        async with info.context.read() as db:
            return JSON(await queries.manifest(db, info.context.actor.project_id))

    @field
    async def files(
        self, info: Info, paths: list[str] | None = None, first: int = FIRST, after: str | None = None
    ) -> Connection[File]:
        """All files or the named ones, by path."""
        return await connect(info, File, queries.listing(info.context.actor, paths), first, after)


@object_type
class Mutation:
    @mutation
    async def files_push(self, info: Info, changes: list[FileChangeInput], dry_run: bool = False) -> FilesPushPayload:
        """Writes all of the changes or none. A file that has moved on from its `baseHash` is a conflict."""
        if unsaid := next((change.path for change in changes if change.content is strawberry.UNSET), None):
            raise BadInput(f"{unsaid}: give its content, or null to remove it", field="changes")
        wanted = [Change(change.path, change.content, change.base_hash) for change in changes]
        async with info.context.transaction() as db:
            return FilesPushPayload(report=WriteReport(row=await push(db, info.context.actor, wanted, dry_run=dry_run)))
