"""Channels. Their addresses are sealed as they come in, and only a worker that sends unseals them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput, Broken, Conflict
from wayline.service.core.incidents.destination import Destination
from wayline.service.core.incidents.kinds import ChannelKind, NotificationEvent
from wayline.service.core.incidents.routes import Route
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.limits import IDENTIFIER_RULE, is_identifier, name_of
from wayline.service.db.lookup import Reference, among, find
from wayline.service.db.paging import Listing
from wayline.service.db.tables.alerts import Channel, Notification
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.alerts import outbox
from wayline.service.storage import keys

_LONGEST_URL = 4000


@dataclass(frozen=True)
class NewChannel:
    name: str
    kind: ChannelKind
    service: str
    destination: Destination


def check(admin: Actor, name: str, url: str, secret: str | None) -> NewChannel:
    """Reads a channel's address. Slow the first time: call it in a thread."""
    admin.require(Right.ADMINISTER)
    if not is_identifier(name):  # The value is not repeated: it may be the address.
        raise BadInput(f"name takes {IDENTIFIER_RULE}", field="name")
    url = name_of(url, "url", _LONGEST_URL)
    scheme = url.partition("://")[0].lower()
    if scheme in {"http", "https"}:
        from wayline.service.channels import webhook

        return NewChannel(name, ChannelKind.WEBHOOK, "Webhook", webhook.destination(url, secret))
    if secret is not None:
        raise BadInput("only an http or https address takes a secret", field="secret")
    from wayline.service.channels import services

    kind = ChannelKind.PAGERDUTY if scheme == "pagerduty" else ChannelKind.APPRISE
    return NewChannel(name, kind, services.name_of_service(url), Destination(url=url))


async def add(db: AsyncSession, admin: Actor, new: NewChannel, *, replace: bool) -> Channel:
    """Adds a channel, or gives one a new address. What has waited for it is tried at once."""
    admin.require(Right.ADMINISTER)
    await outbox.lock_channel(db, admin.project_id, new.name)
    channel = await named(db, admin.project_id, new.name)
    if channel and not replace:
        raise Conflict(f"there is a channel {new.name} already; --replace gives it this address", field="name")
    channel = channel or Channel(id=uuid4(), project_id=admin.project_id, name=new.name)
    channel.kind = new.kind
    channel.service = new.service
    channel.sealed = keys.seal(keys.master_key(), new.destination.model_dump_json().encode(), f"channel {channel.id}")
    channel.created_by = admin.handle
    db.add(channel)
    await outbox.retry_now(db, admin.project_id, new.name)
    admin.did(db, EventKind.CHANNEL_ADDED, channel.id, f"Set the channel {new.name} ({new.service})")
    return channel


async def remove(db: AsyncSession, admin: Actor, reference: Reference) -> Channel:
    channel = await _for_admin(db, admin, reference)
    await outbox.drop_unsent(db, admin.project_id, channel.name)
    await db.delete(channel)
    admin.did(db, EventKind.CHANNEL_REMOVED, channel.id, f"Removed the channel {channel.name}")
    return channel


async def send_test(db: AsyncSession, admin: Actor, reference: Reference) -> Notification:
    """Has a worker send a test, by the way that every notification takes. It is tried once."""
    channel = await _for_admin(db, admin, reference)
    notification = outbox.write(db, admin.project_id, channel.name, NotificationEvent.TEST, None)
    await outbox.wake_senders(db)
    admin.did(db, EventKind.CHANNEL_TESTED, channel.id, f"Tested the channel {channel.name}")
    return notification


async def named(db: AsyncSession, project_id: UUID, name: str) -> Channel | None:
    return await db.scalar(sa.select(Channel).filter_by(project_id=project_id, name=name))


async def names_in(db: AsyncSession, project_id: UUID) -> set[str]:
    return set(await db.scalars(sa.select(Channel.name).filter_by(project_id=project_id)))


async def drop_orphans(db: AsyncSession, project_id: UUID, routes: Sequence[Route]) -> None:
    """Drops what waits under a name that neither a channel nor a route has, such as one that was misspelt."""
    unsent = sa.select(Notification.channel).filter_by(project_id=project_id, sent_at=None).distinct()
    orphans = set(await db.scalars(unsent)) - await names_in(db, project_id) - {route.channel for route in routes}
    for name in sorted(orphans):
        await outbox.drop_unsent(db, project_id, name)


def listing(actor: Actor) -> Listing[Channel]:
    return Listing(sa.select(Channel).filter_by(project_id=actor.project_id), [Channel.name])


async def last_failures(db: AsyncSession, channel_ids: Collection[UUID]) -> dict[UUID, Notification]:
    """For each channel that has any, the latest notification that could not be delivered."""
    own = (Notification.project_id == Channel.project_id) & (Notification.channel == Channel.name)
    query = sa.select(Channel.id, Notification).join(Notification, own).distinct(Channel.id)
    query = query.where(among(Channel.id, channel_ids), outbox.is_undelivered(), Notification.error.is_not(None))
    return dict((await db.execute(query.order_by(Channel.id, Notification.number.desc()))).all())


def destination_of(channel: Channel) -> Destination:
    try:
        return Destination.model_validate_json(keys.unseal(keys.master_key(), channel.sealed, f"channel {channel.id}"))
    except Broken:
        raise Broken("its address cannot be decrypted: the worker's master key is not the service's") from None


async def _for_admin(db: AsyncSession, admin: Actor, reference: Reference) -> Channel:
    admin.require(Right.ADMINISTER)
    return await named(db, admin.project_id, str(reference)) or await find(db, Channel, admin.project_id, reference)
