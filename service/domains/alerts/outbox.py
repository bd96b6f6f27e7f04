"""The outbox: notifications as they are written and read. `sending` takes them out."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from wayline.service.core.incidents.facts import IncidentFacts
from wayline.service.core.incidents.kinds import NotificationEvent
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.lookup import Reference, among, find, grouped
from wayline.service.db.tables.alerts import Notification
from wayline.service.db.tables.incidents import Incident
from wayline.service.domains.access.actor import Actor

WAKE_KEY = UUID(int=0)
"""What workers listen to, to hear of new notifications."""
_SHOWN_FOR = timedelta(days=7)
_UNTOUCHED_FOR = timedelta(minutes=2)
_UNHEARD_FOR = timedelta(minutes=5)


@dataclass(frozen=True)
class Told:
    """When a channel's notifications of one incident were written."""

    last: datetime
    last_alarm: datetime
    """The last that was no reminder."""


def write(
    db: AsyncSession, project_id: UUID, channel: str, event: NotificationEvent, facts: IncidentFacts | None
) -> Notification:
    notification = Notification(
        id=uuid4(),
        project_id=project_id,
        channel=channel,
        incident_id=facts.id if facts else None,
        event=event,
        facts=facts.model_dump(mode="json") if facts else None,
        due_at=now(),
    )
    db.add(notification)
    return notification


async def wake_senders(db: AsyncSession) -> None:
    await events.notify(db, WAKE_KEY)


async def lock_channel(db: AsyncSession, project_id: UUID, channel: str) -> None:
    """Makes those who change a channel or its notifications take turns."""
    key = sa.func.hashtextextended(f"channel {project_id} {channel}", 0)
    await db.execute(sa.select(sa.func.pg_advisory_xact_lock(key)))


async def retry_now(db: AsyncSession, project_id: UUID, channel: str) -> None:
    """Makes what has failed due, and also what was given up while its incident goes on."""
    goes_on = Notification.incident_id.in_(sa.select(Incident.id).filter_by(project_id=project_id, resolved_at=None))
    failed = sa.update(Notification).filter_by(project_id=project_id, channel=channel)
    failed = failed.where(Notification.due_at.is_not(None) | goes_on, Notification.error.is_not(None))
    await db.execute(failed.values(due_at=now()))
    await wake_senders(db)


async def drop_unsent(db: AsyncSession, project_id: UUID, channel: str) -> None:
    await lock_channel(db, project_id, channel)
    await db.execute(sa.delete(Notification).filter_by(project_id=project_id, channel=channel, sent_at=None))


def is_ready(moment: datetime) -> sa.ColumnElement[bool]:
    """Whether a notification is due, and no earlier one of its incident is put off. An end never passes its start."""
    earlier = aliased(Notification)
    behind = sa.exists().where(
        earlier.incident_id == Notification.incident_id,
        earlier.channel == Notification.channel,
        earlier.number < Notification.number,
        earlier.due_at > moment,
    )
    return (Notification.due_at <= moment) & ~behind


def is_undelivered() -> sa.ColumnElement[bool]:
    """Whether an incident's notification of the past week has failed, or is left lying by the workers."""
    return sa.and_(
        Notification.error.is_not(None) | is_ready(now() - _UNTOUCHED_FOR),
        Notification.incident_id.is_not(None),
        Notification.created_at > now() - _SHOWN_FOR,
    )


async def stuck_channels(db: AsyncSession) -> list[str]:
    """In all projects, the channels that have for minutes not taken word of an incident that nobody knows of."""
    other = aliased(Notification)
    is_known = sa.exists().where(other.incident_id == Incident.id, other.sent_at.is_not(None))
    query = sa.select(Notification.channel).join(Incident).filter_by(resolved_at=None, acknowledged_at=None)
    query = query.where(is_undelivered(), Notification.created_at < now() - _UNHEARD_FOR, ~is_known)
    return sorted(await db.scalars(query.distinct()))


async def last_told(db: AsyncSession, incident_ids: Collection[UUID]) -> dict[UUID, dict[str, Told]]:
    """For each incident, the channels that have notifications of it."""
    latest = sa.func.max(Notification.created_at)
    latest_alarm = latest.filter(Notification.event != NotificationEvent.REMINDER)
    query = sa.select(Notification.incident_id, Notification.channel, latest, latest_alarm)
    query = query.where(among(Notification.incident_id, incident_ids))
    query = query.group_by(Notification.incident_id, Notification.channel)
    told: dict[UUID, dict[str, Told]] = {id: {} for id in incident_ids}
    for incident_id, channel, last, last_alarm in await db.execute(query):
        if incident_id:
            told[incident_id][channel] = Told(last, last_alarm or last)
    return told


async def notifications_of(db: AsyncSession, incident_ids: Collection[UUID]) -> dict[UUID, list[Notification]]:
    query = sa.select(Notification).order_by(Notification.number)
    return await grouped(db, query, Notification.incident_id, incident_ids)


async def find_notification(db: AsyncSession, actor: Actor, reference: Reference) -> Notification:
    return await find(db, Notification, actor.project_id, reference)
