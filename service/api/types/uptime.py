from datetime import datetime

import strawberry

from wayline.service.api.fields import Backed, column, described, field, object_type
from wayline.service.core.monitors.uptime import Tally
from wayline.service.domains.monitors import history
from wayline.service.views.uptime import Group


@object_type
class Uptime(Backed):
    """The scheduled runs of a period, added up. Runs in maintenance are left out."""

    row: strawberry.Private[Tally]
    uptime: float | None = column(
        "The share of the known time that was up, from 0 to 1. Time with no runs, or only errors, is not known."
    )
    runs: int = column("How many runs there were, whatever their result.")
    failed: int = column("How many of the runs failed.")
    errors: int = column("How many of the runs ended in an error.")
    degraded: int = column("How many of the runs passed, but were degraded.")
    flaky: int = column("How many of the runs passed only on a retry.")
    p50_ms: int | None = column("The median duration of the runs that passed or failed, within 2%.")
    p95_ms: int | None = column("The duration that 95% of the runs that passed or failed kept to, within 2%.")
    incidents: int = described("How many incidents of the kind DOWN reach into the period.")


def uptime_of(record: history.Record) -> Uptime:
    return Uptime(row=record.tally, incidents=record.incidents)


@object_type
class GroupUptime(Backed):
    """The uptime of a monitor, or of a journey or a promise over all the monitors that watch it."""

    row: strawberry.Private[Group]
    id: str = column("The monitor's, the journey's or the promise's id.")
    name: str = column("The monitor's name, the journey's name when it was last promoted, or the promise's id.")
    monitors: list[str] = column("The names of the monitors that count.")

    @field
    def uptime(self) -> Uptime:
        """The monitors' runs together."""
        return uptime_of(self.row.record)


@object_type
class ChartSpan(Backed):
    """One bar of a monitor's chart."""

    row: strawberry.Private[Tally]
    starts_at: datetime = described("When the span begins.")
    uptime: float | None = column("The share of the span's known time that was up; null if none is known.")
    p50_ms: int | None = column("The median duration of the span's runs that passed or failed.")


@object_type
class StepCourse(Backed):
    """How long one step of a monitor took, span by span."""

    row: strawberry.Private[history.StepCourse]
    name: str = column("The step's name.")
    mean_ms: list[int | None] = column("The step's mean duration in each span's passed runs; null where it had none.")


@object_type
class MonitorChart(Backed):
    """A monitor's history in spans of equal length, up to the one that is under way."""

    row: strawberry.Private[history.Chart]
    span_hours: int = column("How many hours each span has.")

    @field
    def spans(self) -> list[ChartSpan]:
        """The spans, oldest first."""
        return [ChartSpan(row=tally, starts_at=start) for start, tally in self.row.spans]

    @field
    def steps(self) -> list[StepCourse]:
        """Up to 64 of the monitor's steps, in their order."""
        return [StepCourse(row=step) for step in self.row.steps]
