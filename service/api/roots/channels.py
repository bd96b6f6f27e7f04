import asyncio
from datetime import datetime

import strawberry
from strawberry import ID

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, Payload, column, described, field, mutation, object_type
from wayline.service.core.incidents.kinds import ChannelKind
from wayline.service.db.tables import alerts as tables
from wayline.service.domains.alerts import channels, outbox


@object_type
class Notification(Backed):
    """A message for a channel, which a worker sends."""

    row: strawberry.Private[tables.Notification]
    id: ID = column("The notification's id. A webhook gets it with every attempt.")
    channel: str = column("The name of the channel that it is for.")
    incident_id: ID | None = column("The id of the incident that it tells of; null for a test.")
    attempts: int = column("How often it has been tried.")
    sent_at: datetime | None = column("When the channel took it.")
    due_at: datetime | None = column("When it is tried next; null once it is sent or given up.")
    error: str | None = column("Why the last attempt failed; null once it is sent.")


@object_type
class Channel(Backed):
    """Somewhere that alerts go. Its address is stored encrypted, and no field gives it."""

    row: strawberry.Private[tables.Channel]
    id: ID = column("The channel's id.")
    name: str = column("The name that `[[alerts]]` in wayline.toml calls the channel by.")
    kind: ChannelKind = column("How messages reach the channel. Only APPRISE gets digests.")
    service: str = column("What the channel's address leads to, such as Slack.")
    created_by: str = column("Who set the channel's address.")
    created_at: datetime = column("When the channel was added.")

    @field
    async def undelivered(self, info: Info) -> Notification | None:
        """The latest notification of the past week that the channel has not taken; null if it took all."""
        row = await info.context.load_optional(channels.last_failures, self.row.id)
        return Notification(row=row) if row else None


@object_type
class ChannelPayload(Payload):
    """A channel that was added or removed."""

    channel: Channel | None = described("The channel.", default=None)
    secret: str | None = described("The signing secret that was made for a webhook. It is shown once.", default=None)


@object_type
class ChannelTestPayload(Payload):
    """A test that waits for a worker."""

    notification: Notification | None = described("The test. The query `notification` has its fate.", default=None)


@object_type
class Query:
    @field
    async def channels(self, info: Info, first: int = FIRST, after: str | None = None) -> Connection[Channel]:
        """The project's channels, by name."""
        return await connect(info, Channel, channels.listing(info.context.actor), first, after)

    @field
    async def notification(self, info: Info, id: ID) -> Notification:
        """One notification."""
        async with info.context.read() as db:
            return Notification(row=await outbox.find_notification(db, info.context.actor, id))


@object_type
class Mutation:
    @mutation
    async def channel_add(
        self, info: Info, name: str, url: str, secret: str | None = None, replace: bool = False
    ) -> ChannelPayload:
        """Adds a channel, for admins. `url` is an http(s) or an Apprise address. `replace` allows a name in use."""
        new = await asyncio.to_thread(channels.check, info.context.actor, name, url, secret)
        async with info.context.transaction() as db:
            row = await channels.add(db, info.context.actor, new, replace=replace)
        return ChannelPayload(channel=Channel(row=row), secret=None if secret else new.destination.secret)

    @mutation
    async def channel_test(self, info: Info, id: ID) -> ChannelTestPayload:
        """Has a worker send a test to a channel, given by name or id. For admins."""
        async with info.context.transaction() as db:
            row = await channels.send_test(db, info.context.actor, id)
        return ChannelTestPayload(notification=Notification(row=row))

    @mutation
    async def channel_remove(self, info: Info, id: ID) -> ChannelPayload:
        """Removes a channel, with the notifications that it has not taken. For admins."""
        async with info.context.transaction() as db:
            row = await channels.remove(db, info.context.actor, id)
        return ChannelPayload(channel=Channel(row=row))
