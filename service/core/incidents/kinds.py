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
    """A WEBHOOK is for a program, and gets every notification by itself. The others get digests, for people."""

    WEBHOOK = auto()
    PAGERDUTY = auto()
    APPRISE = auto()


class NotificationEvent(StrEnum):
    OPENED = "incident.opened"
    REMINDER = "incident.reminder"
    SPREAD = "incident.spread"
    RESOLVED = "incident.resolved"
    TEST = "channel.test"
