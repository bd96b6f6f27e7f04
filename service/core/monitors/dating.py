"""Dates a run by the service's clock. A message that was only delayed is not taken for a clock that is behind."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from wayline.service.core.monitors.protocol import CLOCK_TOLERANCE, RunReport

_READINGS_KEPT = 2
_LONGEST_DELAY = timedelta(minutes=15)
"""Where only check-ins tell of a runner's clock, a message that seems later than this means that the clock was set."""


def with_reading(readings: Sequence[float], seems_ahead: timedelta) -> list[float]:
    """By how many seconds a runner's clock seemed ahead at its last check-ins, with a new one."""
    return [*readings, seems_ahead.total_seconds()][-_READINGS_KEPT:]


def clock_ahead(seems_ahead: timedelta, readings: Sequence[float], said: float | None = None) -> timedelta:
    """How far a runner's clock is ahead, given how it seems from one message. `said` is the runner's own figure.

    A delay only ever makes a clock seem further behind, so the highest figure is the truest.
    """
    if abs(seems_ahead) <= CLOCK_TOLERANCE:
        return timedelta()
    ahead = seems_ahead
    if said is not None:
        ahead = max(ahead, timedelta(seconds=said))
    elif readings and timedelta() < timedelta(seconds=max(readings)) - seems_ahead <= _LONGEST_DELAY:
        ahead = timedelta(seconds=max(readings))
    return ahead if abs(ahead) > CLOCK_TOLERANCE else timedelta()


def age_of(delivery: RunReport, sent_at: datetime, arrived: datetime, readings: Sequence[float]) -> timedelta | None:
    """How long before its arrival a run began. None if that is lost, as the clock was set back by an unknown amount."""
    seeming_age = arrived - delivery.started_at
    if delivery.started_at > sent_at:
        age = seeming_age + timedelta(seconds=max(readings, default=0))
        was_fast = timedelta(seconds=max(readings, default=0)) > sent_at - arrived + CLOCK_TOLERANCE
        return age if was_fast and age >= timedelta() else None
    said = delivery.sending.clock_ahead_seconds if delivery.sending else None
    return max(seeming_age + clock_ahead(sent_at - arrived, readings, said), timedelta())
