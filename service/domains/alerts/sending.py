"""Takes notifications out of the outbox. One worker at a time holds a channel, by a claim that runs out if it dies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from wayline.service.core.incidents import digest
from wayline.service.core.incidents.facts import IncidentFacts
from wayline.service.core.incidents.kinds import ChannelKind, NotificationEvent
from wayline.service.core.kinds.events import EventKind
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.lookup import by_id
from wayline.service.db.tables.alerts import Channel, Notification
from wayline.service.domains.alerts import channels
from wayline.service.domains.alerts.outbox import lock_channel

CLAIM = timedelta(seconds=30)
_AT_ONCE = {ChannelKind.WEBHOOK: 20, ChannelKind.PAGERDUTY: 4}
_LARGEST_DIGEST = 5000


@dataclass(frozen=True)
class Lane:
    """A channel's part of the outbox."""

    project_id: UUID
    channel: str


@dataclass(frozen=True)
class Claim:
    """Messages to send side by side. Each stands for one notification, or as a digest for several."""

    channel: Channel | None
    messages: list[list[Notification]]


def facts_in(notification: Notification) -> IncidentFacts | None:
    return IncidentFacts.model_validate(notification.facts) if notification.facts else None


async def due_lanes(db: AsyncSession) -> list[Lane]:
    query = sa.select(Notification.project_id, Notification.channel).where(_is_ready(now())).distinct()
    return [Lane(project_id, channel) for project_id, channel in await db.execute(query)]


async def claim(db: AsyncSession, lane: Lane) -> Claim:
    """Claims what is to be sent next. That is nothing while another worker holds the lane."""
    await lock_channel(db, lane.project_id, lane.channel)
    moment = now()
    own = sa.select(Notification).filter_by(project_id=lane.project_id, channel=lane.channel)
    held = own.where(Notification.due_at.is_not(None), Notification.claimed_until > moment)
    if await db.scalar(sa.select(held.exists())):
        return Claim(None, [])
    channel = await channels.named(db, lane.project_id, lane.channel)
    at_once = _AT_ONCE.get(channel.kind) if channel else _LARGEST_DIGEST
    query = own.where(_is_ready(moment)).order_by(Notification.number).limit(at_once or _LARGEST_DIGEST)
    ready = (await db.scalars(query)).all()
    if at_once:
        messages = [[notification] for notification in _first_of_each_incident(ready)]
    else:
        lately = sa.select(sa.func.count()).select_from(
            own.where(Notification.sent_at > moment - digest.BURST).subquery()
        )
        due = _for_people(ready, await db.scalar(lately) or 0, moment)
        messages = [await _with_older_news(db, lane, message) for message in due]
    for message in messages:
        for notification in message:
            notification.claimed_until = moment + CLAIM
    return Claim(channel, messages)


async def record(db: AsyncSession, lane: Lane, errors: Mapping[UUID, str | None]) -> None:
    """Records how each claimed notification fared: its error, or None if it was sent."""
    await lock_channel(db, lane.project_id, lane.channel)
    moment = now()
    for notification in (await by_id(db, Notification, errors)).values():
        if notification.sent_at:
            continue
        error = errors[notification.id]
        if error is None or error != notification.error:
            kind = EventKind.NOTIFICATION_FAILED if error else EventKind.NOTIFICATION_SENT
            subject = notification.incident_id or notification.id
            events.announce(db, lane.project_id, kind, subject, f"{notification.event} to {lane.channel}")
        notification.attempts += 1
        notification.claimed_until = None
        notification.error = error
        notification.sent_at = None if error else moment
        notification.due_at = None
        if error and notification.event != NotificationEvent.TEST:
            notification.due_at = digest.next_try(notification.created_at, notification.attempts, moment)


async def _with_older_news(db: AsyncSession, lane: Lane, message: list[Notification]) -> list[Notification]:
    """A message, and what still waits from before it about its monitors.

    Sent later, the end of an old incident would be the last that people hear of a monitor that is down again.
    """
    monitors = {notification.facts["monitor"] for notification in message if notification.facts}
    older = sa.select(Notification).filter_by(project_id=lane.project_id, channel=lane.channel)
    older = older.where(
        Notification.due_at.is_not(None),
        Notification.number < message[-1].number,
        Notification.facts["monitor"].as_string().in_(monitors),
    )
    return sorted({*message, *await db.scalars(older)}, key=lambda notification: notification.number)


def _is_ready(moment: datetime) -> sa.ColumnElement[bool]:
    """Whether a notification is due, and no earlier one of its incident is put off. An end never passes its start."""
    earlier = aliased(Notification)
    behind = sa.exists().where(
        earlier.incident_id == Notification.incident_id,
        earlier.channel == Notification.channel,
        earlier.number < Notification.number,
        earlier.due_at > moment,
    )
    return (Notification.due_at <= moment) & ~behind


def _first_of_each_incident(notifications: Sequence[Notification]) -> list[Notification]:
    firsts: dict[UUID, Notification] = {}
    for notification in notifications:
        firsts.setdefault(notification.incident_id or notification.id, notification)
    return list(firsts.values())


def _for_people(ready: Sequence[Notification], sent_lately: int, moment: datetime) -> list[list[Notification]]:
    """The next message for people, if any is due. What belongs in a later digest is put off until then."""
    if tests := [notification for notification in ready if notification.event == NotificationEvent.TEST]:
        return [tests[:1]]
    if any(notification.gathered for notification in ready):
        return [list(ready)]
    due = []
    put_off = set()
    for notification in ready:
        facts = IncidentFacts.model_validate(notification.facts)
        if facts.id in put_off:
            continue
        time = digest.digest_time(notification.event, facts, notification.created_at, sent_lately + len(ready))
        notification.gathered = time is not None
        if time and time > moment:
            notification.due_at = time
            put_off.add(facts.id)
        else:
            due.append(notification)
    if any(notification.gathered for notification in due):
        return [due]
    return [due[:1]] if due else []
