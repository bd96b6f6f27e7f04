"""The kinds and states of incidents, and of the channels that hear of them."""

from enum import StrEnum, auto


class IncidentKind(StrEnum):
    """What is wrong with a monitor, worst first."""

    DOWN = auto()
    SILENT = auto()
    BROKEN = auto()
    DEGRADED = auto()


class IncidentStatus(StrEnum):
    OPEN = auto()
    ACKNOWLEDGED = auto()
    RESOLVED = auto()


class ChannelKind(StrEnum):
    """WEBHOOK and PAGERDUTY are read by programs, and get every notification by itself. APPRISE is read by people."""

    WEBHOOK = auto()
    PAGERDUTY = auto()
    APPRISE = auto()


class NotificationEvent(StrEnum):
    OPENED = "incident.opened"
    REMINDER = "incident.reminder"
    RESOLVED = "incident.resolved"
    TEST = "channel.test"
