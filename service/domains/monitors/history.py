"""Reads monitors' history: uptime over a period, and its course through a day, a week or a month."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from enum import StrEnum, auto
from typing import Any, TypeVar
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import aliased

from wayline.service.core.incidents.kinds import IncidentKind
from wayline.service.core.monitors.uptime import BUCKET_DIGITS, BUCKET_GROWTH, Tally, read_histogram, read_history_start
from wayline.service.db.base import now
from wayline.service.db.lookup import among
from wayline.service.db.tables.history import DAY, HOUR, WEEK, Rollup, RunRollup, StepRollup
from wayline.service.db.tables.incidents import Incident

R = TypeVar("R", bound=Rollup)
_EPOCH = datetime.fromtimestamp(0, UTC)
_MOST_STEPS = 64
_SUMMED = ("passed", "failed", "errors", "degraded", "flaky", "up_seconds", "down_seconds")


@dataclass(frozen=True)
class Record:
    """How a monitor, or a group of them, did over a period."""

    tally: Tally
    incidents: int


class ChartPeriod(StrEnum):
    DAY = auto()
    WEEK = auto()
    MONTH = auto()


@dataclass(frozen=True)
class Spans:
    """The last `count` spans of `hours` each. The latest has not ended yet."""

    hours: int
    count: int

    def starts(self) -> list[datetime]:
        latest = _floor(now(), self.hours)
        return [latest - timedelta(hours=self.hours * back) for back in reversed(range(self.count))]


_CHART_SPANS = {ChartPeriod.DAY: Spans(HOUR, 24), ChartPeriod.WEEK: Spans(6, 28), ChartPeriod.MONTH: Spans(DAY, 30)}


@dataclass(frozen=True)
class StepCourse:
    name: str
    mean_ms: list[int | None]


@dataclass(frozen=True)
class Chart:
    span_hours: int
    spans: list[tuple[datetime, Tally]]
    steps: list[StepCourse] = field(default_factory=list)


async def records_since(db: AsyncSession, monitor_ids: Collection[UUID], start: datetime) -> dict[UUID, Record]:
    covering = _covering(RunRollup, monitor_ids, start)
    rows = await db.execute(sa.select(covering.monitor_id, *_tally_columns(covering)).group_by(covering.monitor_id))
    tallies = {row.monitor_id: _tally_of(row) for row in rows}
    reaches_in = Incident.resolved_at.is_(None) | (Incident.resolved_at >= start)
    outages = sa.select(Incident.monitor_id, sa.func.count()).filter_by(kind=IncidentKind.DOWN)
    outages = outages.where(among(Incident.monitor_id, monitor_ids), reaches_in)
    incidents = dict((await db.execute(outages.group_by(Incident.monitor_id))).all())
    return {id: Record(tallies.get(id) or Tally(), incidents.get(id, 0)) for id in monitor_ids}


async def records_of(db: AsyncSession, keys: Collection[tuple[UUID, str]]) -> dict[tuple[UUID, str], Record]:
    """The record of each monitor since the time that is given with it, as a user wrote that."""
    records: dict[tuple[UUID, str], Record] = {}
    for since in {since for _, since in keys}:
        found = await records_since(db, [id for id, own in keys if own == since], read_history_start(since, now()))
        records |= {(id, since): record for id, record in found.items()}
    return records


async def failures_by_step(
    db: AsyncSession, monitor_ids: Collection[UUID], start: datetime
) -> dict[UUID, dict[str, Tally]]:
    """For each monitor, the runs that failed at each step."""
    rows = _covering(StepRollup, monitor_ids, start)
    query = sa.select(rows.monitor_id, rows.step, sa.func.sum(rows.failed), sa.func.sum(rows.down_seconds))
    query = query.where(rows.failed > 0).group_by(rows.monitor_id, rows.step)
    failures: dict[UUID, dict[str, Tally]] = defaultdict(dict)
    for monitor_id, step, failed, down_seconds in await db.execute(query):
        failures[monitor_id][step] = Tally(failed=failed, down_seconds=down_seconds)
    return failures


async def courses(db: AsyncSession, monitor_ids: Collection[UUID], spans: Spans) -> dict[UUID, Chart]:
    """Each monitor's tally in each span, without its steps."""
    starts = spans.starts()
    query = _by_span(RunRollup, monitor_ids, spans.hours, starts[0]).add_columns(*_tally_columns(RunRollup))
    found = {(row.monitor_id, row.start): _tally_of(row) for row in await db.execute(query)}
    return {
        id: Chart(spans.hours, [(start, found.get((id, start)) or Tally()) for start in starts]) for id in monitor_ids
    }


async def charts_of(
    db: AsyncSession, keys: Collection[tuple[UUID, ChartPeriod]]
) -> dict[tuple[UUID, ChartPeriod], Chart]:
    charts: dict[tuple[UUID, ChartPeriod], Chart] = {}
    for period in {period for _, period in keys}:
        found = await courses(db, [id for id, own in keys if own == period], _CHART_SPANS[period])
        await _add_steps(db, found)
        charts |= {(id, period): chart for id, chart in found.items()}
    return charts


async def _add_steps(db: AsyncSession, charts: dict[UUID, Chart]) -> None:
    """Gives charts with the same spans the mean duration of each step, the newest steps in their order first."""
    any_chart = next(iter(charts.values()))
    starts = [start for start, _ in any_chart.spans]
    mean_ms = sa.func.sum(StepRollup.passed_ms) / sa.func.sum(StepRollup.passed)
    query = _by_span(StepRollup, charts, any_chart.span_hours, starts[0]).add_columns(StepRollup.step, mean_ms)
    query = query.where(StepRollup.passed > 0).group_by(StepRollup.step)
    means: dict[UUID, dict[str, dict[datetime, int]]] = {id: defaultdict(dict) for id in charts}
    for id, start, step, mean in await db.execute(query.order_by(sa.desc("start"), sa.func.min(StepRollup.position))):
        means[id][step][start] = round(mean)
    for id, chart in charts.items():
        for step, by_start in list(means[id].items())[:_MOST_STEPS]:
            chart.steps.append(StepCourse(step, [by_start.get(start) for start in starts]))


def _by_span(table: type[Rollup], monitor_ids: Collection[UUID], hours: int, first: datetime) -> sa.Select[Any, Any]:
    start = sa.func.date_bin(timedelta(hours=hours), table.starts_at, _EPOCH).label("start")
    stored = DAY if hours == DAY else HOUR
    query = sa.select(table.monitor_id, start).group_by(table.monitor_id, "start")
    return query.where(among(table.monitor_id, monitor_ids), table.hours == stored, table.starts_at >= first)


def _covering(table: type[R], monitor_ids: Collection[UUID], start: datetime) -> type[R]:
    """The fewest rows that cover the time since the hour of `start`: hours up to a day, days up to a week, weeks.

    Each kind is a query of its own, so that the index leads to just these rows.
    """
    first_hour = _floor(start, HOUR)
    first_day = _ceiling(first_hour, DAY)
    first_week = _ceiling(first_day, WEEK)
    own = sa.select(table).where(among(table.monitor_id, monitor_ids))
    rows = sa.union_all(
        own.where(table.hours == HOUR, table.starts_at >= first_hour, table.starts_at < first_day),
        own.where(table.hours == DAY, table.starts_at >= first_day, table.starts_at < first_week),
        own.where(table.hours == WEEK, table.starts_at >= first_week),
    )
    return aliased(table, rows.subquery())


def _tally_columns(rows: type[RunRollup]) -> list[sa.Label[Any]]:
    least_ms = sa.func.min(rows.least_ms)
    # Most of a histogram's digits are the zeros of buckets below the shortest run, so the database cuts those off.
    lowest = sa.cast(sa.func.floor(sa.func.ln(sa.func.greatest(least_ms, 1)) / math.log(BUCKET_GROWTH)), sa.Integer)
    shift = sa.cast(sa.func.concat("1e-", BUCKET_DIGITS * lowest), sa.Numeric)
    return [
        *(sa.func.sum(getattr(rows, name)).label(name) for name in _SUMMED),
        least_ms.label("least_ms"),
        sa.func.max(rows.most_ms).label("most_ms"),
        sa.cast(sa.func.trunc(sa.func.sum(rows.histogram) * shift), sa.Text).label("histogram"),
        lowest.label("lowest_bucket"),
    ]


def _floor(moment: datetime, hours: int) -> datetime:
    return moment - (moment - _EPOCH) % timedelta(hours=hours)


def _ceiling(moment: datetime, hours: int) -> datetime:
    return moment + (_EPOCH - moment) % timedelta(hours=hours)


def _tally_of(row: sa.Row[*tuple[Any, ...]]) -> Tally:
    """The tally of a row that ends with the `_tally_columns`, which are in the order of its fields."""
    *figures, histogram, lowest_bucket = row[-len(_SUMMED) - 4 :]
    tally = Tally(*figures)
    tally.buckets = read_histogram(histogram, lowest_bucket)
    return tally
