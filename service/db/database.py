"""Connections to PostgreSQL and Redis, and the one place where transactions commit."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Sequence
from contextlib import asynccontextmanager
from datetime import datetime
from functools import partial
from typing import TypeVar
from uuid import UUID

import psycopg
import sqlalchemy as sa
from sqlalchemy.engine import AdaptedConnection
from sqlalchemy.ext.asyncio import AsyncSession, async_sessionmaker, create_async_engine

from wayline.service.core.errors import BadInput
from wayline.service.core.text import storable_json
from wayline.service.db import events, queue
from wayline.service.db.batches import Batches
from wayline.service.db.connections import LONGEST_STATEMENT_SECONDS, Postgres
from wayline.service.host import server_urls

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
R = TypeVar("R")
OUT_OF_REACH = (sa.exc.OperationalError, sa.exc.TimeoutError)
"""The database is down, silent, full or read-only, or all connections are busy. Trying again later may work."""
_WAKE = "jobs to wake"


class Database:
    def __init__(self, url: str, redis_url: str) -> None:
        self.url = url
        self.postgres = Postgres(url)
        self.engine = create_async_engine(
            "postgresql+psycopg://",
            async_creator=self.postgres.connect,
            pool_size=4,
            max_overflow=16,
            pool_pre_ping=True,
            hide_parameters=True,
            json_serializer=_as_storable_json,
        )
        sa.event.listen(self.engine.sync_engine, "checkin", self._limit_to_a_ping)
        sa.event.listen(self.engine.sync_engine, "checkout", _allow_work)
        sa.event.listen(self.engine.sync_engine, "handle_error", _treat_read_only_as_outage)
        self.redis = queue.connect(redis_url)
        self._writers = async_sessionmaker(self.engine, expire_on_commit=False)
        self.read = async_sessionmaker(self.engine.execution_options(isolation_level="AUTOCOMMIT"))
        self._batches = Batches()

    @classmethod
    def from_settings(cls) -> "Database":
        url = server_urls.database()
        redis_url = server_urls.redis()
        if not (url and redis_url):
            raise BadInput("set WAYLINE_DATABASE_URL and WAYLINE_REDIS_URL, or use `wayline up` for embedded servers")
        return cls(url, redis_url)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[AsyncSession]:
        """Commits with the events that were recorded, and then wakes workers for the jobs that were queued."""
        async with self._writers.begin() as db:
            yield db
            await db.flush()
            await events.write_pending(db)
        await queue.wake(self.redis, db.info.get(_WAKE, ()))

    async def batched(self, work: Callable[["Database", K, list[T]], Awaitable[Sequence[R]]], key: K, item: T) -> R:
        """What `work` answers for `item`, in one batch with the other items of `key` that are waiting."""
        return await self._batches.join((work, key), partial(work, self, key), item)

    async def close(self) -> None:
        self.postgres.close()
        await self.engine.dispose()
        await self.redis.connection_pool.disconnect()

    def _limit_to_a_ping(self, connection: AdaptedConnection | None, *_: object) -> None:
        """A connection that rests in the pool is pinged next, which has no reason to be slow."""
        if connection:
            connection.driver_connection.longest_seconds = self.postgres.deadline


def _as_storable_json(value: object) -> str:
    """Few values hold a NUL or a surrogate, so only those are walked to replace it."""
    text = json.dumps(value)
    return json.dumps(storable_json(value)) if r"\u0000" in text or r"\ud" in text else text


def _allow_work(connection: AdaptedConnection, *_: object) -> None:
    connection.driver_connection.longest_seconds = LONGEST_STATEMENT_SECONDS


def _treat_read_only_as_outage(context: sa.engine.ExceptionContext) -> Exception | None:
    """After a failover the connections lead to a standby, so they are replaced."""
    error = context.original_exception
    if not isinstance(error, psycopg.errors.ReadOnlySqlTransaction):
        return None
    context.is_disconnect = True
    return sa.exc.OperationalError(context.statement, None, error)


def wake_after_commit(db: AsyncSession, job_id: UUID, on: queue.Queue, since: datetime | None = None) -> None:
    db.info.setdefault(_WAKE, []).append((job_id, on, since))


async def lock_specification(db: AsyncSession, project_id: UUID) -> None:
    """Changes to a project's files, journeys and proposals take turns, so each sees all that came before.

    Take it before reading what the change depends on.
    """
    await db.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtextextended(str(project_id), 0))))
