"""A test's files, and how they stand to the project's."""

from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.text import decode
from wayline.service.db.lookup import among, by_id
from wayline.service.db.tables.files import Blob, File
from wayline.service.db.tables.tests import JourneyTest


async def texts_of(db: AsyncSession, test_ids: Collection[UUID]) -> dict[UUID, dict[str, str]]:
    """Each test's aligned feature and drafts, by path."""
    tests = await by_id(db, JourneyTest, test_ids)
    own = {
        id: {path: hash for path, hash in test.files.items() if path == test.path or path in test.drafts}
        for id, test in tests.items()
    }
    wanted = among(Blob.hash, {hash for hashes in own.values() for hash in hashes.values()})
    blobs = dict((await db.execute(sa.select(Blob.hash, Blob.content).where(wanted))).all())
    return {id: {path: decode(path, blobs[hash]) for path, hash in hashes.items()} for id, hashes in own.items()}


async def changed_files_of(db: AsyncSession, test_ids: Collection[UUID]) -> dict[UUID, list[str]]:
    """Each test's scripts that the project no longer has as they were. The tests are of one project."""
    tests = (await by_id(db, JourneyTest, test_ids)).values()
    query = sa.select(File.path, File.hash).where(
        among(File.project_id, {test.project_id for test in tests}),
        among(File.path, {path for test in tests for path in test.files}),
    )
    now = dict((await db.execute(query)).all())
    return {
        test.id: [path for path, hash in test.files.items() if path != test.path and now.get(path) != hash]
        for test in tests
    }
