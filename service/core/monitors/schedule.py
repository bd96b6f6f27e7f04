"""When a runner starts a monitor, and how much of its time its monitors may take."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from wayline.service.core.monitors.model import Monitor


@dataclass(frozen=True, slots=True)
class Schedule:
    """When a monitor runs on one runner.

    Slots count from the Unix epoch, so they are the same after a restart. Times are Unix seconds.
    """

    interval_ms: int
    offset_ms: int

    @classmethod
    def of(cls, monitor: Monitor, runner: str) -> Self:
        """A monitor's schedule on a runner.

        The offset spreads runners and monitors over the interval, so that they do not hit a target together.
        """
        interval_ms = round(monitor.spec.interval_seconds * 1000)
        digest = hashlib.sha256(json.dumps([monitor.name, runner]).encode()).digest()
        return cls(interval_ms, int.from_bytes(digest[:8]) % interval_ms)

    def slot_at(self, now: float) -> int:
        """The number of the latest slot that has started."""
        return (round(now * 1000) - self.offset_ms) // self.interval_ms

    def start_of(self, slot: int) -> float:
        return (slot * self.interval_ms + self.offset_ms) / 1000

    def next_start(self, now: float) -> float:
        """The first start after `now`; never `now` itself, so no slot comes twice."""
        return self.start_of(self.slot_at(now) + 1)


def worst_case_load(monitors: Iterable[Monitor]) -> float:
    """The runs in progress, on average, if each took its whole timeout. Above its concurrency, a runner skips runs.

    Monitors with `spec.http` have slots of their own, and do not count.
    """
    specs = [monitor.spec for monitor in monitors if not monitor.spec.http]
    return round(sum(spec.timeout_seconds / spec.interval_seconds for spec in specs), 9)
