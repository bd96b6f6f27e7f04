"""Writes files' bytes. Only `workflows.write_files` calls `store`, because it also indexes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput, Conflict
from wayline.service.core.project.file_path import checked_kind, content_hash
from wayline.service.core.project.working_copy import FileKind
from wayline.service.db.base import now
from wayline.service.db.lookup import among
from wayline.service.db.tables.files import Blob, File
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.files.queries import manifest


@dataclass(frozen=True)
class Change:
    path: str
    content: bytes | None
    """The file's new bytes. None removes the file."""
    base_hash: str | None
    """The hash that the writer last saw; None for a file that it believes is new."""
    language: str | None = None
    """The language of a feature that names none, where the writer knows it."""

    @cached_property
    def hash(self) -> str | None:
        return None if self.content is None else content_hash(self.content)

    @cached_property
    def kind(self) -> FileKind:
        return checked_kind(self.path)


async def store(db: AsyncSession, actor: Actor, changes: Sequence[Change]) -> list[Change]:
    """Stores changes, and gives those that made a difference.

    If one file has moved on from its base, all are refused.
    """
    stored = await manifest(db, actor.project_id)
    changes = [change for change in changes if change.hash != stored.get(change.path)]
    if overtaken := [change.path for change in changes if change.base_hash != stored.get(change.path)]:
        raise Conflict("\n".join(f"{path}: changed on the service since you read it" for path in overtaken))
    _check_folders(stored, changes)
    replaced = among(File.path, (change.path for change in changes))
    await db.execute(sa.delete(File).where(File.project_id == actor.project_id, replaced))
    if written := [change for change in changes if change.content is not None]:
        await keep_contents(db, {change.path: change.content or b"" for change in written})
        stamp = {"project_id": actor.project_id, "updated_by": actor.handle, "updated_at": now()}
        files = [{"path": change.path, "kind": change.kind, "hash": change.hash, **stamp} for change in written]
        await db.execute(sa.insert(File), files)
    return changes


def _check_folders(stored: dict[str, str], changes: list[Change]) -> None:
    """Refuses a file inside another file, which no disk could hold."""
    if all(change.path in stored for change in changes):
        return
    paths = {path for path, hash in (stored | {change.path: change.hash for change in changes}).items() if hash}
    for path in paths:
        folder = path
        while folder := folder.rpartition("/")[0]:
            if folder in paths:
                raise BadInput(f"{path}: {folder} is a file, so it cannot be a folder too")


async def keep_contents(db: AsyncSession, contents: Mapping[str, bytes]) -> dict[str, str]:
    """Stores bytes without making them a project's files, and gives each path's hash."""
    hashes = {path: content_hash(content) for path, content in contents.items()}
    if blobs := [{"hash": hashes[path], "content": contents[path]} for path in sorted(hashes, key=hashes.__getitem__)]:
        await db.execute(insert(Blob).on_conflict_do_nothing(), blobs)
    return hashes
