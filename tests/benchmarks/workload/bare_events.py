"""Strawberry alone, sending events of Wayline's shape from memory: `python bare_events.py PORT`, on loopback."""

import asyncio
import itertools
import sys
import uuid
from collections.abc import AsyncGenerator
from datetime import UTC, datetime

import strawberry
import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from strawberry.asgi import GraphQL

queues: list[asyncio.Queue] = []
cursors = itertools.count(1)


@strawberry.type
class Event:
    cursor: str
    kind: str
    subject_id: strawberry.ID | None
    summary: str
    actor: str | None
    at: datetime


@strawberry.type
class EventBatch:
    events: list[Event]
    cursor: str


@strawberry.type
class Query:
    @strawberry.field
    def announce(self) -> str:
        cursor, subject = str(next(cursors)), strawberry.ID(str(uuid.uuid4()))
        event = Event(
            cursor=cursor,
            kind="monitor.ran",
            subject_id=subject,
            summary="home: passed",
            actor=None,
            at=datetime.now(UTC),
        )
        for queue in queues:
            queue.put_nowait(EventBatch(events=[event], cursor=cursor))
        return cursor


@strawberry.type
class Subscription:
    @strawberry.subscription
    async def events(self, after: str | None = None) -> AsyncGenerator[EventBatch, None]:
        queues.append(queue := asyncio.Queue())
        yield EventBatch(events=[], cursor="0")
        while True:
            yield await queue.get()


if __name__ == "__main__":
    endpoint = GraphQL(strawberry.Schema(Query, subscription=Subscription))
    routes = [
        Route("/graphql", endpoint),
        WebSocketRoute("/graphql", endpoint),
        Route("/healthz", lambda _: Response()),
    ]
    uvicorn.run(Starlette(routes=routes), port=int(sys.argv[1]), log_level="warning", timeout_keep_alive=75)
