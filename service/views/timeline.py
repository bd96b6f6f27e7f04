"""All that happened to an incident, in order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from wayline.service.core.incidents.kinds import NotificationEvent
from wayline.service.core.incidents.message import clock
from wayline.service.core.text import counted
from wayline.service.db.tables.alerts import Notification
from wayline.service.db.tables.incidents import Incident, IncidentNote

_NOTIFICATIONS_SHOWN = 100
_NEWS = {
    NotificationEvent.OPENED: "the alert",
    NotificationEvent.REMINDER: "a reminder",
    NotificationEvent.SPREAD: "word of its spread",
    NotificationEvent.RESOLVED: "the recovery",
}


class MomentKind(StrEnum):
    BEGAN = auto()
    CONFIRMED = auto()
    SENT = auto()
    WAITING = auto()
    UNDELIVERED = auto()
    ACKNOWLEDGED = auto()
    NOTE = auto()
    RESOLVED = auto()


@dataclass(frozen=True)
class Moment:
    at: datetime
    kind: MomentKind
    text: str
    actor: str | None = None


def timeline(incident: Incident, notes: Sequence[IncidentNote], notifications: Sequence[Notification]) -> list[Moment]:
    moments = [
        *_own_moments(incident),
        *(Moment(note.created_at, MomentKind.NOTE, note.text, note.author) for note in notes),
        *map(_moment_of, notifications[-_NOTIFICATIONS_SHOWN:]),
    ]
    return sorted(moments, key=lambda moment: moment.at)


def _own_moments(incident: Incident) -> Iterator[Moment]:
    yield Moment(incident.opened_at, MomentKind.BEGAN, "The first run that showed it" if incident.run_id else "Overdue")
    yield Moment(incident.created_at, MomentKind.CONFIRMED, f"Confirmed as {incident.kind}")
    if incident.acknowledged_at:
        yield Moment(incident.acknowledged_at, MomentKind.ACKNOWLEDGED, "Acknowledged", incident.acknowledged_by)
    if incident.resolved_at:
        # The run that ended it may have started before the one that confirmed it arrived.
        at = max(incident.resolved_at, incident.created_at)
        yield Moment(at, MomentKind.RESOLVED, f"Resolved, as {incident.resolution}")


def _moment_of(notification: Notification) -> Moment:
    what = f"{_NEWS[notification.event]} to {notification.channel}"
    if notification.sent_at:
        how = " in a digest" if notification.gathered else ""
        return Moment(notification.sent_at, MomentKind.SENT, f"Sent {what}{how}")
    if notification.error:
        outlook = f"next at {clock(notification.due_at)}" if notification.due_at else "given up"
        text = f"Could not send {what} ({counted(notification.attempts, 'attempt')}, {outlook}): {notification.error}"
        return Moment(notification.created_at, MomentKind.UNDELIVERED, text)
    how = " in the next digest" if notification.gathered else ""
    return Moment(notification.created_at, MomentKind.WAITING, f"Waiting to send {what}{how}")
