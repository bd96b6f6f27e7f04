"""Which PagerDuty alert stands for which incidents.

An incident that is told of alone has an alert of its own, under its id. Those of a digest share one, which is resolved
with the last of them. An incident never changes its alert, so a message that is tried again leaves none behind.
"""

from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from wayline.service.core.incidents.kinds import NotificationEvent
from wayline.service.db.lookup import among
from wayline.service.db.tables.alerts import Notification
from wayline.service.db.tables.incidents import Incident


async def split_by_alert(db: AsyncSession, message: Sequence[Notification]) -> list[list[Notification]]:
    """Gives each notification of a message its alert, and groups them by that.

    A monitor that is down again before the end of its last incident was sent stays in that incident's alert.
    """
    known = sa.select(Notification.incident_id, Notification.alert_id).filter_by(channel=message[0].channel)
    known = known.where(among(Notification.incident_id, _incidents_of(message)), Notification.alert_id.is_not(None))
    by_incident = dict((await db.execute(known)).all())
    by_subject: dict[tuple[str, ...], UUID] = {}
    new_alert = None
    groups = defaultdict(list)
    for notification in message:
        alert = by_incident.get(notification.incident_id) or by_subject.get(notification.subject)
        if alert is None:
            alert = new_alert = new_alert or notification.incident_id or notification.id
        notification.alert_id = by_subject[notification.subject] = alert
        groups[alert].append(notification)
    return list(groups.values())


async def has_others_open(db: AsyncSession, group: Sequence[Notification]) -> bool:
    """Whether the group's alert also stands for an incident whose end is yet to be sent."""
    first = group[0]
    waiting = aliased(Notification)
    is_owed = sa.exists().where(
        waiting.incident_id == Incident.id, waiting.channel == first.channel, waiting.due_at.is_not(None)
    )
    others = sa.select(Notification.id).filter_by(channel=first.channel, alert_id=first.alert_id).join(Incident)
    others = others.where(~among(Incident.id, _incidents_of(group)), Incident.resolved_at.is_(None) | is_owed)
    return bool(await db.scalar(sa.select(others.exists())))


async def has_spread(db: AsyncSession, group: Sequence[Notification]) -> bool:
    first = group[0]
    spread = sa.select(Notification.id).filter_by(
        channel=first.channel, alert_id=first.alert_id, event=NotificationEvent.SPREAD
    )
    return bool(await db.scalar(sa.select(spread.exists())))


def _incidents_of(notifications: Sequence[Notification]) -> set[UUID]:
    return {notification.incident_id for notification in notifications if notification.incident_id}
