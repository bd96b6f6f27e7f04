"""Lets subscribers wait for new rows. One connection per replica listens; NOTIFY only wakes the readers."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from typing import Any, TypeVar
from uuid import UUID
from weakref import WeakValueDictionary

import psycopg
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.database import Database
from wayline.service.db.events import CHANNEL

T = TypeVar("T")
P = TypeVar("P", bound=Hashable)
POLL_SECONDS = 1


class Feeds:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._signals: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._reads: dict[Hashable, asyncio.Task[Any]] = {}

    def signal(self, key: UUID) -> asyncio.Event:
        """An event that is set by the next `events.notify` of `key`, or when one may have been missed."""
        return self._signals.setdefault(str(key), asyncio.Event())

    async def next(self, key: UUID, position: P, read: Callable[[AsyncSession, P], Awaitable[T]]) -> T:
        """What `read` finds, as soon as it finds something; after a while, its empty answer.

        Callers at the same key and position share one query, and nothing is buffered for a slow one. So two kinds
        of feed on one key must have positions that are never equal.
        """
        place = (key, position)
        if place not in self._reads:
            self._reads[place] = asyncio.create_task(self._wait(key, position, read))
        return await asyncio.shield(self._reads[place])  # type: ignore[no-any-return]

    async def _wait(self, key: UUID, position: P, read: Callable[[AsyncSession, P], Awaitable[T]]) -> T:
        try:
            while True:
                signal = self.signal(key)
                async with self._database.read() as db:
                    found = await read(db, position)
                if found:
                    return found
                try:
                    async with asyncio.timeout(self._database.postgres.deadline):
                        await signal.wait()
                except TimeoutError:
                    return found
        finally:
            del self._reads[key, position]

    async def listen(self) -> None:
        """Passes the database's notifications on, until cancelled."""
        try:
            while True:
                try:
                    await self._relay()
                except psycopg.OperationalError as error:
                    logging.getLogger(__name__).warning("listening again after: %s", error)
                    await asyncio.sleep(1)
        finally:
            for read in self._reads.values():
                read.cancel()

    async def _relay(self) -> None:
        postgres = self._database.postgres
        async with await postgres.connect(autocommit=True) as connection:
            if await postgres.keeps_session_of(connection):
                await connection.execute(f"LISTEN {CHANNEL}")
                connection.postgres = None  # Silence is usual from here on.
                self._wake_all()
                async for notice in connection.notifies():
                    self._wake(notice.payload)
        while True:  # A transaction pooler passes no notifications on.
            self._wake_all()
            await asyncio.sleep(POLL_SECONDS)

    def _wake_all(self) -> None:
        for key in list(self._signals):
            self._wake(key)

    def _wake(self, key: str) -> None:
        with contextlib.suppress(KeyError):
            self._signals.pop(key).set()


@contextlib.asynccontextmanager
async def listening(database: Database) -> AsyncIterator[Feeds]:
    feeds = Feeds(database)
    listener = asyncio.create_task(feeds.listen())
    try:
        yield feeds
    finally:
        listener.cancel()
        await asyncio.wait([listener])
