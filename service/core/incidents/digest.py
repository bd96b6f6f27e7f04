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


def digest_time(
    event: NotificationEvent, facts: IncidentFacts, written: datetime, burst: int, *, end_is_held: bool = True
) -> datetime | None:
    """When a notification goes out with others; None if it goes alone and at once.

    `burst` counts those that the channel has lately had, and those that wait. The opening of a monitor that flaps is
    held back only while the end of its last incident is, so that people never wait in the belief that all is well.
    """
    is_news = event == NotificationEvent.OPENED and (facts.recurrences == FLAPPING or not end_is_held)
    is_change = event in {NotificationEvent.OPENED, NotificationEvent.RESOLVED}
    if facts.recurrences >= FLAPPING and is_change and not is_news:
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
