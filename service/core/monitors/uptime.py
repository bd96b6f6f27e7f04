"""What a span of runs adds up to: uptime, and percentiles of their durations."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import accumulate

from wayline.service.core.errors import BadInput
from wayline.service.core.monitors.durations import parse_duration

HISTORY_KEPT = timedelta(days=400)
BUCKET_GROWTH = 1.04
"""A duration of `ms` is counted in the bucket `round(log(ms, BUCKET_GROWTH))`, so a percentile is within 2%."""
BUCKET_DIGITS = 9
"""A stored histogram is one long number with this many digits for each bucket's count, so that SQL can add them."""
_BUCKET = re.compile("." * BUCKET_DIGITS)


@dataclass
class Tally:
    """Scheduled runs, added up. An error says nothing about the target, so it adds to no time and no duration."""

    passed: int = 0
    failed: int = 0
    errors: int = 0
    degraded: int = 0
    flaky: int = 0
    up_seconds: float = 0
    down_seconds: float = 0
    least_ms: int | None = None
    most_ms: int | None = None
    buckets: dict[int, int] = field(default_factory=dict)
    """How many durations fell into each bucket, the lowest first."""

    @property
    def runs(self) -> int:
        return self.passed + self.failed + self.errors

    @property
    def uptime(self) -> float | None:
        """The share of the known time that was up, or None if no time is known."""
        known = self.up_seconds + self.down_seconds
        return self.up_seconds / known if known else None

    @property
    def p50_ms(self) -> int | None:
        return self._percentile(50)

    @property
    def p95_ms(self) -> int | None:
        return self._percentile(95)

    def _percentile(self, percent: int) -> int | None:
        if self.least_ms is None or self.most_ms is None or not self.buckets:
            return None
        reached = list(accumulate(self.buckets.values()))
        bucket = list(self.buckets)[bisect_left(reached, reached[-1] * percent / 100)]
        return min(max(round(BUCKET_GROWTH**bucket), self.least_ms), self.most_ms)


def total_of(tallies: Iterable[Tally]) -> Tally:
    parts = list(tallies)
    buckets: Counter[int] = Counter()
    for part in parts:
        buckets.update(part.buckets)
    return Tally(
        passed=sum(part.passed for part in parts),
        failed=sum(part.failed for part in parts),
        errors=sum(part.errors for part in parts),
        degraded=sum(part.degraded for part in parts),
        flaky=sum(part.flaky for part in parts),
        up_seconds=sum(part.up_seconds for part in parts),
        down_seconds=sum(part.down_seconds for part in parts),
        least_ms=min((part.least_ms for part in parts if part.least_ms is not None), default=None),
        most_ms=max((part.most_ms for part in parts if part.most_ms is not None), default=None),
        buckets=dict(sorted(buckets.items())),
    )


def read_histogram(digits: str, lowest: int) -> dict[int, int]:
    """The count in each bucket, from the digits of a stored histogram down to those of the bucket `lowest`."""
    counts = _BUCKET.findall(digits.zfill(len(digits) + -len(digits) % BUCKET_DIGITS))
    return dict(enumerate(map(int, reversed(counts)), lowest))


def read_since(text: str, now: datetime) -> datetime:
    """The start of a period that ends now, from a duration or from a date. A date without a zone is in UTC."""
    try:
        start = now - timedelta(seconds=parse_duration(text))
    except OverflowError:
        start = datetime.min.replace(tzinfo=UTC)
    except ValueError:
        start = _read_date(text)
    if start > now:
        raise BadInput(f"since is {text}, which lies in the future", field="since")
    return start


def read_history_start(text: str, now: datetime) -> datetime:
    start = read_since(text, now)
    if start < now - HISTORY_KEPT:
        raise BadInput(f"since is {text}, but history is kept for {HISTORY_KEPT.days} days", field="since")
    return start


def _read_date(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        forms = "a duration such as 12h or 30d, or a date such as 2030-01-31"
        raise BadInput(f"since is {text[:80]!r}, but it takes {forms}", field="since") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
