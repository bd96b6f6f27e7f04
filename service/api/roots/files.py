from datetime import datetime

import strawberry
from strawberry.scalars import JSON, Base64

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, column, field, object_type
from wayline.service.core.project.working_copy import FileKind
from wayline.service.db.tables import files as tables
from wayline.service.domains.files import queries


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


@object_type
class Query:
    @field
    async def file_hashes(self, info: Info, with_markdown: bool = False) -> JSON:
        """An object with every file's hash under its path. `.feature.md` files are left out unless `withMarkdown`."""
        async with info.context.read() as db:
            hashes = await queries.manifest(db, info.context.actor.project_id)
        # The first release's client refuses a project that has a path which it does not know.
        return JSON({path: hash for path, hash in hashes.items() if with_markdown or not path.endswith(".md")})

    @field
    async def files(
        self, info: Info, paths: list[str] | None = None, first: int = FIRST, after: str | None = None
    ) -> Connection[File]:
        """All files or the named ones, by path."""
        return await connect(info, File, queries.listing(info.context.actor, paths), first, after)
