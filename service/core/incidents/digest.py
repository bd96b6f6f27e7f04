"""When people get a digest in place of single messages, and when a message that failed is tried again."""

from datetime import UTC, datetime, timedelta

from wayline.service.core.incidents.facts import IncidentFacts
from wayline.service.core.incidents.kinds import NotificationEvent

SINGLE_MESSAGES = 5
"""How many a channel takes within `BURST`."""
BURST = timedelta(minutes=5)
BURST_DIGEST = timedelta(seconds=30)
FLAPPING = 2
"""How many earlier incidents within `FLAP` make a monitor one that flaps."""
FLAP = timedelta(hours=1)
FLAP_DIGEST = timedelta(minutes=10)
TRIED_FOR = timedelta(days=1)
_LONGEST_BACK_OFF = timedelta(minutes=5)


def digest_time(event: NotificationEvent, facts: IncidentFacts, written: datetime, burst: int) -> datetime | None:
    """When a notification goes out with others; None if it goes alone and at once.

    `burst` counts those that the channel has lately had, and those that wait. The opening with which a monitor starts
    to flap is not held back, so the last that people hear before the pause is never that all is well.
    """
    starts_to_flap = facts.recurrences == FLAPPING and event == NotificationEvent.OPENED
    if facts.recurrences >= FLAPPING and not starts_to_flap and event != NotificationEvent.REMINDER:
        return _next_boundary(written, FLAP_DIGEST)
    if burst > SINGLE_MESSAGES:
        return _next_boundary(written, BURST_DIGEST)
    return None


def next_try(written: datetime, attempts: int, now: datetime) -> datetime | None:
    """When to try again after so many attempts have failed; None after a day."""
    if now - written >= TRIED_FOR:
        return None
    return now + min(timedelta(seconds=2 ** min(attempts, 16)), _LONGEST_BACK_OFF)


def _next_boundary(moment: datetime, period: timedelta) -> datetime:
    """All that is written within one period gets the same time, and so ends up in one digest."""
    return moment + period - (moment - datetime.fromtimestamp(0, UTC)) % period
