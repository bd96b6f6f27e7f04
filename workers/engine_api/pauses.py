"""Notices when this process stood still: it was stopped, its machine was suspended, or its host starved it.

Timeouts run out meanwhile, so what fails then says nothing about the target. A thread does the noticing, since a
host that is merely busy still wakes a sleeping thread in time, however slow all else is.
"""

import math
import threading
import time
from collections import deque
from dataclasses import dataclass

from wayline.service.host import settings

LEAST_SECONDS = 2.0
"""How much standing still it takes, unless what was waited for had less time than that."""
TRIES_OF_A_PROBE = 3
"""A probe that is paused so many times is inconclusive."""
_TICK_SECONDS = 0.1
_LATE_SECONDS = 0.15
_LEAST_SHARE = 0.25
_REMEMBERED = 4096
_BLAME = "this machine stood still for"


@dataclass(frozen=True, slots=True)
class _Pause:
    ended: float
    """By the monotonic clock."""
    seconds: float
    awake: float
    """For how many seconds the process had been awake before it."""


class Pauses:
    """The pauses of a process, by two clocks. In a suspended machine the monotonic clock may stand still too."""

    def __init__(self, monotonic: float, wall: float) -> None:
        self._monotonic = monotonic
        self._wall = wall
        self._awake = 0.0
        self._pauses: deque[_Pause] = deque(maxlen=_REMEMBERED)

    def tick(self, monotonic: float, wall: float) -> None:
        passed = max(monotonic - self._monotonic, wall - self._wall)
        self._monotonic, self._wall = monotonic, wall
        if passed > _TICK_SECONDS + _LATE_SECONDS:
            self._pauses.append(_Pause(monotonic, passed - _TICK_SECONDS, self._awake))
            passed = _TICK_SECONDS
        self._awake += passed

    def total(self, since: float) -> float:
        return sum(pause.seconds for pause in self._after(since))

    def at_fault(self, since: float, least: float, *, at_any_time: bool = False) -> float:
        """The seconds of standing still that may have caused a failure just now, or 0.

        They must fill a quarter of the time since they began. A target that had long enough afterwards is to blame.
        """
        pauses = self._after(since)
        ends = range(1, len(pauses) + 1) if at_any_time else [len(pauses)]
        for end in ends:
            awake = pauses[end - 1].awake if at_any_time else self._awake
            lost = 0.0
            for pause in reversed(pauses[:end]):
                lost += pause.seconds
                if lost >= least and lost >= (lost + awake - pause.awake) * _LEAST_SHARE:
                    return self.total(since)
        return 0

    def _after(self, since: float) -> list[_Pause]:
        if not self._pauses or self._pauses[-1].ended <= since:
            return []
        return [pause for pause in self._pauses if pause.ended > since]


class _Sentry(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="pauses", daemon=True)
        self.lock = threading.Lock()
        self.pauses = Pauses(time.monotonic(), time.time())

    def run(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            with self.lock:
                self.tick()

    def tick(self) -> float:
        self.pauses.tick(moment := time.monotonic(), time.time())
        return moment


class PauseWatch:
    """Tells of the pauses since it was made, or of none under `WAYLINE_IGNORE_PAUSES`."""

    _sentry: _Sentry | None = None

    def __init__(self, least: float = LEAST_SECONDS) -> None:
        if not (PauseWatch._sentry and PauseWatch._sentry.is_alive()):
            PauseWatch._sentry = _Sentry()
            PauseWatch._sentry.start()
        self.least = least
        self._own = PauseWatch._sentry
        with self._own.lock:
            made = self._own.tick()
        self._since = math.inf if settings.flag("IGNORE_PAUSES") else made

    def total(self) -> float:
        with self._own.lock:
            self._own.tick()  # After a pause, the caller may be awake before the thread.
            return self._own.pauses.total(self._since)

    def at_fault(self, *, at_any_time: bool = False) -> float:
        """As `Pauses.at_fault`. `at_any_time` is for a failure that may have come long before now."""
        with self._own.lock:
            self._own.tick()
            return self._own.pauses.at_fault(self._since, self.least, at_any_time=at_any_time)


def blame(seconds: float, seen: str) -> str:
    return f"{_BLAME} {seconds:,.1f} s (stopped, suspended or starved), so this says nothing of the target: {seen}"


def is_blamed(message: str) -> bool:
    return message.startswith(_BLAME)
