"""How monitors and runners are doing, in signs and words that read without colour."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import groupby

from textual.content import Content

from wayline.service.client.operations.tui.monitors import LatestResult, MonitorLine, RecentResult, StateOnRunner
from wayline.tui.text import ACCENT, BAD, GOOD, MUTED, WARN, dotted, fit, lately, line, words

_LOOKS = {
    "FAILED": ("✗", BAD),
    "ERROR": ("!", BAD),
    "OVERDUE": ("?", WARN),
    "PASSED": ("✓", GOOD),
    "WAITING": ("○", MUTED),
    "NO_RUNNER": ("?", WARN),
    "PAUSED": ("-", MUTED),
    "REMOVED": ("-", MUTED),
    "HEALTHY": ("✓", GOOD),
    "DEGRADED": ("!", WARN),
    "SILENT": ("✗", BAD),
    "RUNNING": ("●", ACCENT),
}
_WORST_FIRST = list(_LOOKS)
_BARS = "▁▂▃▄▅▆▇"


def mark(state: str, label: str = "") -> Content:
    sign, colour = _LOOKS.get(state, _LOOKS["ERROR"])
    return line(f"{sign} {label}", colour)


def health(state: str) -> Content:
    return mark(state, words(state))


def is_overdue(state: LatestResult) -> bool:
    """Whether a run is overdue. The terminal's clock decides, so that this works while the service is away."""
    return datetime.fromisoformat(state["overdueAt"]) < datetime.now(UTC)


def on_runner(state: LatestResult) -> str:
    """A monitor's state on one runner. A pass that nothing has followed is overdue; a failure stays a failure."""
    result: str = state["result"] or "WAITING"
    return "OVERDUE" if result in {"PASSED", "WAITING"} and is_overdue(state) else result


def failing_first(states: Sequence[StateOnRunner]) -> list[StateOnRunner]:
    return sorted(states, key=lambda state: not state["failingSince"])


def overall(monitor: MonitorLine) -> str:
    results = map(on_runner, monitor["states"])
    return min(results, key=_WORST_FIRST.index, default=str(monitor["status"]))


def strip(runs: Sequence[RecentResult]) -> Content:
    """One sign for each run, oldest first. Passes are quiet, so that the rest stands out."""
    looks = map(_look_in_strip, runs)
    return Content.assemble(*((sign * len(list(same)), colour) for (sign, colour), same in groupby(looks)))


def _look_in_strip(run: RecentResult) -> tuple[str, str]:
    if run["result"] != "PASSED":
        return _LOOKS[run["result"]]
    return ("~", WARN) if run["flaky"] or run["degraded"] else ("•", GOOD)


def sparkline(runs: Sequence[RecentResult]) -> Content:
    """A bar for each duration. Full height is at least twice the quickest run, so that jitter stays flat."""
    took = [run["durationMs"] for run in runs]
    low = min(took, default=0)
    height = max(max(took, default=0) - low, low, 1)
    return Content.styled("".join(_BARS[(length - low) * (len(_BARS) - 1) // height] for length in took), ACCENT)


def since(timestamp: str) -> str:
    return f"since {lately(timestamp)}"


def facts(by_label: Mapping[str, Content | str | None]) -> Iterator[Content]:
    """Labels and facts in two columns, without those that are empty."""
    width = max(map(len, by_label)) + 2
    yield from (fit(line(label, MUTED), width) + dotted(fact) for label, fact in by_label.items() if fact)
