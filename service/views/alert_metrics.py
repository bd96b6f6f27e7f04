"""Incidents, monitors without a runner, and the outbox, as Prometheus series."""

from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.exposition import Family, label, labels_of
from wayline.service.db.tables.alerts import Channel, Notification
from wayline.service.db.tables.incidents import Incident
from wayline.service.db.tables.monitors import Monitor, MonitorState
from wayline.service.domains.alerts.outbox import is_undelivered
from wayline.service.domains.incidents.queries import UNRESOLVED


async def alert_metrics(db: AsyncSession, project_id: UUID) -> list[Family]:
    return [await _runners(db, project_id), await _incidents(db, project_id), *await _outbox(db, project_id)]


async def _runners(db: AsyncSession, project_id: UUID) -> Family:
    text = "How many runners have the monitor. A paused monitor has no series."
    runners = Family("wayline_monitor_runners", text)
    query = sa.select(Monitor.name, Monitor.owner, sa.func.count(MonitorState.runner_id))
    query = query.select_from(Monitor).filter_by(project_id=project_id, removed_at=None, paused_at=None)
    for name, owner, count in await db.execute(query.outerjoin(MonitorState).group_by(Monitor.id)):
        runners.add(labels_of({"monitor": name, "owner": owner}), count)
    return runners


async def _incidents(db: AsyncSession, project_id: UUID) -> Family:
    text = "1 for each incident that is not resolved."
    incidents = Family("wayline_incident_open", text)
    query = sa.select(Monitor.name, Monitor.owner, Incident.kind).select_from(Incident).join(Monitor)
    for name, owner, kind in await db.execute(query.where(Incident.project_id == project_id, UNRESOLVED)):
        incidents.add(labels_of({"monitor": name, "owner": owner, "kind": kind}), 1)
    return incidents


async def _outbox(db: AsyncSession, project_id: UUID) -> list[Family]:
    query = sa.select(
        Notification.channel, sa.func.count(Notification.due_at), sa.func.count().filter(is_undelivered())
    )
    query = query.where(Notification.project_id == project_id, Notification.sent_at.is_(None))
    counts = dict.fromkeys(await db.scalars(sa.select(Channel.name).filter_by(project_id=project_id)), (0, 0))
    for channel, due, failed in await db.execute(query.group_by(Notification.channel)):
        counts[channel] = due, failed
    waiting = Family("wayline_notifications_waiting", "Notifications yet to be sent.")
    text = "Notifications of the past week whose last attempt failed, or that no worker has tried for 2 minutes."
    undelivered = Family("wayline_notifications_undelivered", text)
    for channel, (due, failed) in counts.items():
        waiting.add(label("channel", channel), due)
        undelivered.add(label("channel", channel), failed)
    return [waiting, undelivered]
