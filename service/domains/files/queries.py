from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.project.project_file import PATH, ProjectFile, read_project_file
from wayline.service.core.project.working_copy import FileKind
from wayline.service.db.lookup import among
from wayline.service.db.paging import Listing
from wayline.service.db.tables.files import Blob, File
from wayline.service.domains.access.actor import Actor


async def manifest(db: AsyncSession, project_id: UUID, *kinds: FileKind) -> dict[str, str]:
    """Each file's hash by path; of every kind unless some are named."""
    query = sa.select(File.path, File.hash).filter_by(project_id=project_id).order_by(File.path)
    return dict((await db.execute(query.where(File.kind.in_(kinds)) if kinds else query)).all())


def listing(actor: Actor, paths: Collection[str] | None = None) -> Listing[File]:
    query = sa.select(File).filter_by(project_id=actor.project_id)
    return Listing(query if paths is None else query.where(among(File.path, paths)), [File.path])


async def contents(db: AsyncSession, hashes: Collection[str]) -> dict[str, bytes]:
    return dict((await db.execute(sa.select(Blob.hash, Blob.content).where(among(Blob.hash, hashes)))).all())


async def content_at(db: AsyncSession, project_id: UUID, path: str) -> bytes | None:
    return await db.scalar(sa.select(Blob.content).join(File).where(File.project_id == project_id, File.path == path))


async def project_settings(db: AsyncSession, project_id: UUID) -> ProjectFile:
    return read_project_file(await content_at(db, project_id, PATH) or b"")
