from collections.abc import AsyncGenerator
from datetime import datetime

import strawberry

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, column, described, field, object_type, subscription
from wayline.service.core.errors import BadInput
from wayline.service.db import events
from wayline.service.db.tables import events as tables
from wayline.service.domains.access import audit


@object_type
class Event(Backed):
    """Something that happened in the project."""

    row: strawberry.Private[tables.Event]
    cursor: str = column("The event's place in the order of commits.")
    kind: str = column("The kind of event: a noun and what happened to it, such as `journey.approved`.")
    subject_id: strawberry.ID | None = column("The id of the thing that the event is about.")
    summary: str = column("What happened, in one line for people.")
    actor: str | None = column("Who caused the event; null for one that follows from something else.")
    at: datetime = column("When the event happened.")


@object_type
class EventBatch:
    """Events in order, with no gap since the batch before."""

    events: list[Event] = described(
        "The batch's events. Only the first batch is empty, which says that the subscription stands."
    )
    cursor: str = described("The cursor to subscribe with, as `after`, to go on from this batch.")


@object_type
class Query:
    @field
    async def event_cursor(self, info: Info) -> str:
        """The latest event's cursor. Read it before loading a view, and follow `events` after it."""
        async with info.context.read() as db:
            return str(await events.latest_cursor(db, info.context.actor.project_id))

    @field
    async def audit(
        self, info: Info, search: str = "", first: int = FIRST, after: str | None = None
    ) -> Connection[Event]:
        """Who did what, newest first."""
        return await connect(info, Event, audit.listing(info.context.actor, search), first, after)


@object_type
class Subscription:
    @subscription
    async def events(self, info: Info, after: str | None = None) -> AsyncGenerator[EventBatch, None]:
        """Every event after a cursor, or from now. The error `CURSOR_PRUNED` means: reload, and start afresh."""
        project_id = info.context.actor.project_id
        if after is not None and not (after.isdecimal() and len(after) < 19):
            raise BadInput("after is not an event's cursor", field="after")
        async with info.context.read() as db:
            cursor = await events.latest_cursor(db, project_id) if after is None else int(after)
        yield EventBatch(events=[], cursor=str(cursor))
        while True:
            rows = await info.context.next(project_id, cursor, lambda db, at: events.after(db, project_id, at))
            cursor = rows[-1].cursor
            yield EventBatch(events=[Event(row=row) for row in rows], cursor=str(cursor))
