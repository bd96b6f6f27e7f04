"""What the past results of one row of a scenario say, on one system and in one pass."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import takewhile
from statistics import median_low
from typing import NamedTuple

from wayline.service.core.results.model import FAULTLESS, Status, Text
from wayline.service.core.shape import Shape

KEPT_RESULTS = 50
_RECENT_PASSES = 3
_FEWEST_PASSES = 4
_SLOWER_FACTOR = 1.5
_SLOWER_MS = 100


class Past(NamedTuple):
    id: int
    ran_at: datetime
    commit_sha: str | None
    status: Status
    attempts: int
    duration_ms: float


class Trend(Shape):
    flaky: bool = False
    flaky_commit: str | None = None
    failing_since: datetime | None = None
    failing_since_commit: str | None = None
    usual_duration_ms: float | None = None
    """Both durations are set only when the row has become slower."""
    recent_duration_ms: float | None = None


def trend_of(history: Sequence[Past]) -> Trend:
    """The history has the oldest result first."""
    trend = Trend()
    if flake := _last_flake(history):
        trend.flaky = True
        trend.flaky_commit = flake.commit_sha
    if failure := _first_failure(history):
        trend.failing_since = failure.ran_at
        trend.failing_since_commit = failure.commit_sha
    if slowing := _slowing(history):
        trend.usual_duration_ms, trend.recent_duration_ms = slowing
    return trend


def joint_trend(trends: Sequence[Trend]) -> Trend:
    """An outline's trend: that of a flaky row, of the row that has failed longest, and of its slower rows together."""
    joint = Trend()
    if flaky := [trend for trend in trends if trend.flaky]:
        joint.flaky = True
        joint.flaky_commit = flaky[0].flaky_commit
    if failing := {trend.failing_since: trend.failing_since_commit for trend in trends if trend.failing_since}:
        joint.failing_since = min(failing)
        joint.failing_since_commit = failing[joint.failing_since]
    if slower := [trend for trend in trends if trend.recent_duration_ms]:
        joint.usual_duration_ms = sum(trend.usual_duration_ms or 0 for trend in slower)
        joint.recent_duration_ms = sum(trend.recent_duration_ms or 0 for trend in slower)
    return joint


def expired(history: Sequence[Past]) -> list[Past]:
    """The results beyond the limit. The one with which today's failure began stays, however old it is."""
    first_failure = _first_failure(history)
    return [past for past in history[:-KEPT_RESULTS] if past is not first_failure]


def _last_flake(history: Sequence[Past]) -> Past | None:
    """The newest pass that needed a retry, or whose commit also has a failure."""
    by_commit: dict[str | None, set[Status]] = defaultdict(set)
    for past in history:
        if past.commit_sha:
            by_commit[past.commit_sha].add(past.status)
    passes = [past for past in reversed(history) if past.status == "passed"]
    return next((past for past in passes if past.attempts > 1 or "failed" in by_commit[past.commit_sha]), None)


def _first_failure(history: Sequence[Past]) -> Past | None:
    """The first result that went wrong since the last pass."""
    since_passing = takewhile(lambda past: past.status != "passed", reversed(history))
    faults = [past for past in since_passing if past.status not in FAULTLESS]
    return faults[-1] if faults else None


def _slowing(history: Sequence[Past]) -> tuple[float, float] | None:
    """The usual and the recent duration of a pass, if the recent one is clearly longer. One slow pass is not."""
    durations = [past.duration_ms for past in history if past.status == "passed"]
    if len(durations) < _FEWEST_PASSES:
        return None
    count = min(_RECENT_PASSES, len(durations) // 2)
    usual = median_low(durations[:-count])
    recent = median_low(durations[-count:])
    return (usual, recent) if recent >= max(usual * _SLOWER_FACTOR, usual + _SLOWER_MS) else None


class RowResult(Shape):
    """The newest result of one row. A row that a report holds twice, as for two browsers, has two."""

    key: str
    example: dict[Text, Text]
    ran_at: datetime
    status: Status
    attempts: int
    duration_ms: float
    error: str | None
    trend: Trend = Trend()

    @property
    def has_run(self) -> bool:
        """Whether the runner began the row. It lists what a filter left out or an abort cut off, with no time."""
        return self.status not in {"skipped", "unknown"} or self.duration_ms > 0

    def replaces(self, earlier: "RowResult") -> bool:
        """A failure stands until its row has run to another end, and a pass until its row has been tried."""
        if self.ran_at < earlier.ran_at:
            return False
        if earlier.status not in FAULTLESS:
            return self.has_run and self.status != "skipped"
        return self.has_run or self.status != "skipped" or earlier.status == "skipped"
