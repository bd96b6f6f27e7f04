"""What a resolver has at hand during one operation."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Hashable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import UUID

import strawberry
from sqlalchemy.ext.asyncio import AsyncSession
from starlette.requests import HTTPConnection
from strawberry.dataloader import DataLoader

from wayline.service.core.errors import BadInput
from wayline.service.db.base import Owned
from wayline.service.db.database import Database
from wayline.service.db.feeds import Feeds
from wayline.service.db.lookup import by_id
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.access.authenticate import authenticate, check_not_revoked
from wayline.service.storage.store import EvidenceStore

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")
R = TypeVar("R", bound=Owned)
Batch = Callable[[AsyncSession, Collection[K]], Awaitable[Mapping[K, T]]]

MAX_ROWS = 50_000
PROJECT_HEADER = "X-Wayline-Project"
AGENT_HEADER = "X-Wayline-Agent"


@dataclass(frozen=True)
class Resources:
    database: Database
    feeds: Feeds
    evidence: EvidenceStore


async def actor_from(connection: HTTPConnection, parameters: Mapping[str, Any] | None = None) -> Actor:
    """The actor that a request's token stands for.

    A browser cannot set a WebSocket's headers, so they may come as its connection parameters.
    """
    headers = {**connection.headers, **{key.lower(): str(value) for key, value in (parameters or {}).items()}}
    scheme, _, secret = headers.get("authorization", "").partition(" ")
    resources: Resources = connection.state.resources
    bearer = secret.strip() if scheme.lower() == "bearer" else None
    actor = await authenticate(resources.database, bearer, headers.get(PROJECT_HEADER.lower()) or None)
    return actor.as_agent() if AGENT_HEADER.lower() in headers else actor


@dataclass
class Context:
    resources: Resources
    actor: Actor
    rows: int = 0
    _revoked: asyncio.Event | None = None
    _loaders: dict[Hashable, DataLoader[Any, Any]] = field(default_factory=dict)

    def read(self) -> AbstractAsyncContextManager[AsyncSession]:
        self.actor.require(Right.READ)
        return self.resources.database.read()

    def transaction(self) -> AbstractAsyncContextManager[AsyncSession]:
        """A transaction for a mutation. The functions that run in it check the actor's role."""
        return self.resources.database.transaction()

    async def load(self, batch: Batch[K, T], key: K) -> T:
        """Joins one query with all other loads through `batch`. Nothing is cached, so nothing is ever stale."""
        return await self._load(batch, batch, key)  # type: ignore[no-any-return]

    async def load_optional(self, batch: Batch[K, T], key: K | None) -> T | None:
        return None if key is None else await self._load(batch, batch, key)

    async def row(self, table: type[R], id: UUID) -> R:
        return await self._load(table, lambda db, ids: by_id(db, table, ids), id)  # type: ignore[no-any-return]

    async def _load(self, name: Hashable, batch: Batch[Any, Any], key: Hashable) -> Any:
        async def run(keys: list[Any]) -> list[Any]:
            async with self.read() as db:
                found = await batch(db, set(keys))
            values = [found.get(key) for key in keys]
            self.spend(sum(len(value) if isinstance(value, list) else 1 for value in values))
            return values

        if name not in self._loaders:
            self._loaders[name] = DataLoader(run, cache=False)
        return await self._loaders[name].load(key)

    def spend(self, rows: int) -> None:
        self.rows += rows
        if self.rows > MAX_ROWS:
            raise BadInput(f"this query reads more than {MAX_ROWS:,} rows; ask for smaller pages or fewer nested lists")

    async def next(self, key: UUID, position: K, read: Callable[[AsyncSession, K], Awaitable[T | None]]) -> T:
        """For a subscription: what `read` finds at `position`, now or after an `events.notify` of `key`."""
        while True:
            await self._check_token()
            found = await self.resources.feeds.next(key, position, read)
            await self._check_token()
            if found:
                self.rows = 0
                return found

    async def _check_token(self) -> None:
        """Ends a subscription whose token was revoked.

        Revoking a token notifies its id, so the database is asked only then.
        """
        if self.actor.token_id and (self._revoked is None or self._revoked.is_set()):
            self._revoked = self.resources.feeds.signal(self.actor.token_id)
            async with self.resources.database.read() as db:
                await check_not_revoked(db, self.actor)


Info = strawberry.Info[Context, None]
