"""The outbox: notifications as they are written and read. `sending` takes them out."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.incidents.facts import IncidentFacts
from wayline.service.core.incidents.kinds import NotificationEvent
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.lookup import Reference, among, find, grouped
from wayline.service.db.tables.alerts import Notification
from wayline.service.domains.access.actor import Actor

WAKE_KEY = UUID(int=0)
"""What workers listen to, to hear of new notifications."""
_SHOWN_FOR = timedelta(days=7)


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
    failed = sa.update(Notification).filter_by(project_id=project_id, channel=channel)
    failed = failed.where(Notification.due_at.is_not(None), Notification.error.is_not(None))
    await db.execute(failed.values(due_at=now()))
    await wake_senders(db)


async def drop_unsent(db: AsyncSession, project_id: UUID, channel: str) -> None:
    await lock_channel(db, project_id, channel)
    await db.execute(sa.delete(Notification).filter_by(project_id=project_id, channel=channel, sent_at=None))


def is_undelivered() -> sa.ColumnElement[bool]:
    """Whether an incident's notification has failed, and is being tried again or was given up within the week."""
    return sa.and_(
        Notification.error.is_not(None),
        Notification.incident_id.is_not(None),
        Notification.created_at > now() - _SHOWN_FOR,
    )


async def last_told(db: AsyncSession, incident_ids: Collection[UUID]) -> dict[UUID, dict[str, datetime]]:
    """For each incident, when each channel's last notification of it was written."""
    query = sa.select(Notification.incident_id, Notification.channel, sa.func.max(Notification.created_at))
    query = query.where(among(Notification.incident_id, incident_ids))
    told: dict[UUID, dict[str, datetime]] = {id: {} for id in incident_ids}
    for incident_id, channel, at in await db.execute(query.group_by(Notification.incident_id, Notification.channel)):
        if incident_id:
            told[incident_id][channel] = at
    return told


async def notifications_of(db: AsyncSession, incident_ids: Collection[UUID]) -> dict[UUID, list[Notification]]:
    query = sa.select(Notification).order_by(Notification.number)
    return await grouped(db, query, Notification.incident_id, incident_ids)


async def find_notification(db: AsyncSession, actor: Actor, reference: Reference) -> Notification:
    return await find(db, Notification, actor.project_id, reference)
