"""Remembers the files that the service wrote itself, until git has had them."""

from collections.abc import Collection, Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.project.file_path import content_hash
from wayline.service.core.project.reconcile import Reconciled, Standing
from wayline.service.db.lookup import among
from wayline.service.db.paging import Listing
from wayline.service.db.tables.pushes import REMOVAL, FileNotInGit
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.files.store import Change, keep_contents


def listing(actor: Actor) -> Listing[FileNotInGit]:
    return Listing(sa.select(FileNotInGit).filter_by(project_id=actor.project_id), [FileNotInGit.path])


async def by_path(db: AsyncSession, project_id: UUID, paths: Collection[str] | None = None) -> dict[str, FileNotInGit]:
    query = sa.select(FileNotInGit).filter_by(project_id=project_id).order_by(FileNotInGit.path)
    if paths is not None:
        query = query.where(among(FileNotInGit.path, paths))
    return {row.path: row for row in await db.scalars(query.execution_options(populate_existing=True))}


async def note_written(db: AsyncSession, actor: Actor, changes: Sequence[Change]) -> None:
    """Notes changes that the service made."""
    rows = await by_path(db, actor.project_id, [change.path for change in changes])
    for change in changes:
        if row := rows.get(change.path):
            await _add_version(db, row, change)
        else:
            row = FileNotInGit(project_id=actor.project_id, path=change.path, base_hash=change.base_hash)
            row.versions = [change.hash or REMOVAL]
            db.add(row)
        row.written_by = actor.handle


async def note_pushed(db: AsyncSession, actor: Actor, changes: Sequence[Change]) -> None:
    """Notes a push that is no mirror. It may build on the service's change, and does not show that git has that."""
    rows = await by_path(db, actor.project_id, [change.path for change in changes])
    for change in changes:
        if row := rows.get(change.path):
            await (db.delete(row) if change.content is None else _add_version(db, row, change))


async def note_mirrored(db: AsyncSession, row: FileNotInGit, path: str, done: Reconciled) -> None:
    """Notes what a mirror made of the service's change, whose file is now at `path`."""
    change = done.change
    if change.current == change.base:
        await db.delete(row)
        return
    versions = [REMOVAL if content is None else content_hash(content) for content in change.versions]
    row.base_hash = None if change.base is None else (await keep_contents(db, {path: change.base}))[path]
    row.path = path
    row.versions = versions
    row.in_conflict = done.standing == Standing.CONFLICT


async def _add_version(db: AsyncSession, row: FileNotInGit, change: Change) -> None:
    if change.hash == row.base_hash:
        await db.delete(row)
    else:
        row.versions = [*row.versions, change.hash or REMOVAL]
