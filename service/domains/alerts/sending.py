"""Takes notifications out of the outbox. One worker at a time holds a channel, by a claim that runs out if it dies."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.incidents import digest
from wayline.service.core.incidents.facts import IncidentFacts
from wayline.service.core.incidents.kinds import ChannelKind, NotificationEvent
from wayline.service.core.kinds.events import EventKind
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.lookup import among, by_id
from wayline.service.db.tables.alerts import Channel, Notification
from wayline.service.domains.alerts import channels, pager_alerts
from wayline.service.domains.alerts.outbox import is_ready, lock_channel

CLAIM = timedelta(seconds=30)
_WEBHOOKS_CLAIMED = 100
_LARGEST_DIGEST = 5000


@dataclass(frozen=True)
class Lane:
    """A channel's part of the outbox."""

    project_id: UUID
    channel: str


@dataclass(frozen=True)
class Parcel:
    """What goes out as one message: a notification, or several as a digest."""

    notifications: Sequence[Notification]
    others_open: bool = False
    """Whether its alert at PagerDuty must stay open for other incidents."""
    has_spread: bool = False
    """Whether that alert has a second one beside it, for incidents that have spread."""


@dataclass(frozen=True)
class Claim:
    """Parcels that may be sent side by side."""

    channel: Channel | None
    parcels: list[Parcel]

    @property
    def notification_ids(self) -> list[UUID]:
        return [notification.id for parcel in self.parcels for notification in parcel.notifications]


def facts_in(notification: Notification) -> IncidentFacts | None:
    return IncidentFacts.model_validate(notification.facts) if notification.facts else None


async def due_lanes(db: AsyncSession) -> list[Lane]:
    query = sa.select(Notification.project_id, Notification.channel).where(is_ready(now())).distinct()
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
    is_webhook = channel and channel.kind == ChannelKind.WEBHOOK
    query = own.where(is_ready(moment)).order_by(Notification.number)
    ready = (await db.scalars(query.limit(_WEBHOOKS_CLAIMED if is_webhook else _LARGEST_DIGEST))).all()
    if not ready:
        return Claim(channel, [])
    if channel is None or is_webhook:
        parcels = [Parcel([notification]) for notification in _first_of_each_incident(ready)]
    else:
        parcels = await _parcels_for_people(db, lane, channel.kind, ready, moment)
    claimed = Claim(channel, parcels)
    await db.execute(_update(claimed.notification_ids).values(claimed_until=moment + CLAIM))
    return claimed


async def record(db: AsyncSession, lane: Lane, claimed: Claim, errors: Mapping[UUID, str | None]) -> None:
    """Ends a claim, and records how each notification that was tried fared: its error, or None if it was sent."""
    await lock_channel(db, lane.project_id, lane.channel)
    moment = now()
    if untried := [id for id in claimed.notification_ids if id not in errors]:
        await db.execute(_update(untried).values(claimed_until=None))
    if sent := [id for id, error in errors.items() if error is None]:
        await _record_sent(db, lane, sent, moment)
    if failed := [id for id, error in errors.items() if error is not None]:
        for notification in (await by_id(db, Notification, failed)).values():
            _record_failure(db, notification, errors[notification.id], moment)


async def _record_sent(db: AsyncSession, lane: Lane, ids: Collection[UUID], moment: datetime) -> None:
    update = _update(ids).filter_by(sent_at=None)
    update = update.values(sent_at=moment, due_at=None, claimed_until=None, error=None)
    update = update.values(attempts=Notification.attempts + 1)
    subject = sa.func.coalesce(Notification.incident_id, Notification.id)
    for subject_id, event in await db.execute(update.returning(subject, Notification.event)):
        events.announce(db, lane.project_id, EventKind.NOTIFICATION_SENT, subject_id, f"{event} to {lane.channel}")


def _record_failure(db: AsyncSession, notification: Notification, error: str | None, moment: datetime) -> None:
    if notification.sent_at:
        return
    if error != notification.error:
        subject_id = notification.incident_id or notification.id
        summary = f"{notification.event} to {notification.channel}"
        events.announce(db, notification.project_id, EventKind.NOTIFICATION_FAILED, subject_id, summary)
    notification.attempts += 1
    notification.claimed_until = None
    notification.error = error
    notification.due_at = None
    if notification.event != NotificationEvent.TEST:
        notification.due_at = digest.next_try(notification.created_at, notification.attempts, moment)


def _update(ids: Collection[UUID]) -> sa.Update:
    return sa.update(Notification).where(among(Notification.id, ids)).execution_options(synchronize_session=False)


async def _parcels_for_people(
    db: AsyncSession, lane: Lane, kind: ChannelKind, ready: Sequence[Notification], moment: datetime
) -> list[Parcel]:
    own = sa.select(Notification).filter_by(project_id=lane.project_id, channel=lane.channel)
    lately = own.where(Notification.sent_at > moment - digest.BURST)
    sent_lately = await db.scalar(sa.select(sa.func.count()).select_from(lately.subquery())) or 0
    held = own.filter_by(event=NotificationEvent.RESOLVED, gathered=True, error=None).where(
        Notification.due_at > moment
    )
    ends_held = {notification.subject for notification in await db.scalars(held)}
    message = _next_for_people(ready, sent_lately, ends_held, moment)
    if not message:
        return []
    message = await _with_older_news(db, lane, message)
    if kind != ChannelKind.PAGERDUTY:
        return [Parcel(message)]
    groups = await pager_alerts.split_by_alert(db, message)
    return [
        Parcel(group, await pager_alerts.has_others_open(db, group), await pager_alerts.has_spread(db, group))
        for group in groups
    ]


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


def _first_of_each_incident(notifications: Sequence[Notification]) -> list[Notification]:
    firsts: dict[UUID, Notification] = {}
    for notification in notifications:
        firsts.setdefault(notification.incident_id or notification.id, notification)
    return list(firsts.values())


def _next_for_people(
    ready: Sequence[Notification], sent_lately: int, ends_held: set[tuple[str, ...]], moment: datetime
) -> list[Notification]:
    """What the next message for people holds, if any is due. What belongs in a later digest is put off until then.

    `ends_held` has the subjects of the resolutions that wait for a digest, and gains those that are put off now.
    """
    if tests := [notification for notification in ready if notification.event == NotificationEvent.TEST]:
        return tests[:1]
    if any(notification.gathered for notification in ready):
        return list(ready)
    burst = sent_lately + len(ready)
    due = []
    put_off = set()
    for notification in ready:
        facts = IncidentFacts.model_validate(notification.facts)
        if facts.id in put_off:
            continue
        end_is_held = notification.subject in ends_held
        time = digest.digest_time(notification.event, facts, notification.created_at, burst, end_is_held=end_is_held)
        notification.gathered = time is not None
        if time and time > moment:
            notification.due_at = time
            put_off.add(facts.id)
            if notification.event == NotificationEvent.RESOLVED:
                ends_held.add(notification.subject)
        else:
            due.append(notification)
    return due if any(notification.gathered for notification in due) else due[:1]
