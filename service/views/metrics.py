"""Monitors as Prometheus series. Each scrape reads the database, so every replica gives the same, and none is stale."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple
from uuid import UUID

import pydantic_core
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.exposition import Family, label, labels_of
from wayline.service.db.base import now
from wayline.service.db.tables.executions import Result
from wayline.service.db.tables.monitors import Monitor, MonitorState
from wayline.service.db.tables.runners import Runner
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.files.queries import project_settings
from wayline.service.domains.monitors.queries import OVERDUE_AT
from wayline.service.domains.runners.queries import all_runners
from wayline.service.views.alert_metrics import alert_metrics

MAX_STEPS = 32
_TAKEN_LABELS = {"monitor", "owner", "runner", "result", "step", "job", "instance", "le", "quantile"}
_VITALS = {"ttfbMs": ("step_ttfb_seconds", 1000), "lcpMs": ("step_lcp_seconds", 1000), "cls": ("step_cls", 1)}
_GAUGES = {
    "up": "Whether the latest scheduled run passed. A pass has no series once it is overdue.",
    "error": "Whether the latest scheduled run ended in an error, which is the script's or the runner's fault.",
    "duration_seconds": "How long the latest scheduled run took.",
    "step_duration_seconds": "How long each step of the latest scheduled run took.",
    "step_ttfb_seconds": "The time to first byte of the page that each step of the latest scheduled run loaded.",
    "step_lcp_seconds": "The largest contentful paint of the page that each step of the latest scheduled run loaded.",
    "step_cls": "The cumulative layout shift during each step of the latest scheduled run.",
    "last_run_timestamp_seconds": "When the latest scheduled run ended.",
    "interval_seconds": "How often the monitor should run.",
    "longest_run_seconds": "The most that a run may take, with all of its attempts.",
    "certificate_days_left": "The days until the first of the certificates that the monitor last met expires.",
    "deployed_timestamp_seconds": "Since when the runner has had the monitor.",
}


class _Pair(NamedTuple):
    """A monitor on a runner. Whole rows of the ORM would take longer to load than all the rest of a scrape."""

    monitor: str
    owner: str
    runner: str
    interval_seconds: float
    longest_run_seconds: float
    deployed_at: datetime
    certificate_expires_at: datetime | None
    result: Result | None
    started_at: datetime | None
    duration_ms: int | None
    overdue: bool
    steps_json: str | None
    passed_runs: int
    failed_runs: int
    error_runs: int
    skipped_runs: int


async def project_metrics(db: AsyncSession, actor: Actor) -> list[Family]:
    actor.require(Right.READ)
    pairs = await _pairs(db, actor.project_id)
    runners = await all_runners(db, actor.project_id)
    settings = await project_settings(db, actor.project_id)
    alerting = await alert_metrics(db, actor.project_id)

    def write() -> list[Family]:
        series = _MonitorSeries(runners, _label_names(settings.monitors.metric_labels))
        for pair in pairs:
            series.add(pair)
        return [*series.families, _load(runners), *alerting]

    return await asyncio.to_thread(write)


async def _pairs(db: AsyncSession, project_id: UUID) -> list[_Pair]:
    query = sa.select(
        Monitor.name,
        Monitor.owner,
        Runner.name,
        Monitor.interval_seconds,
        Monitor.longest_run_seconds,
        MonitorState.deployed_at,
        MonitorState.certificate_expires_at,
        MonitorState.result,
        MonitorState.started_at,
        MonitorState.duration_ms,
        now() > OVERDUE_AT,
        sa.cast(MonitorState.steps, sa.Text),
        MonitorState.passed_runs,
        MonitorState.failed_runs,
        MonitorState.error_runs,
        MonitorState.skipped_runs,
    )
    query = query.select_from(MonitorState).join(Monitor).join(Runner, Runner.id == MonitorState.runner_id)
    query = query.where(Monitor.project_id == project_id)
    connection = await db.connection()
    rows = (await connection.execute(query)).all()
    # PostgreSQL takes longer to sort rows as wide as these.
    return sorted(map(_Pair._make, rows), key=attrgetter("monitor", "runner"))


class _MonitorSeries:
    """The families that have series for each monitor on each runner."""

    def __init__(self, runners: Sequence[Runner], label_names: Mapping[str, str]) -> None:
        self._gauges = {name: Family(f"wayline_monitor_{name}", text) for name, text in _GAUGES.items()}
        self._runs = Family("wayline_monitor_runs_total", "Scheduled runs, by result.", "counter")
        self.families = [*self._gauges.values(), self._runs]
        self._runner_labels = {runner.name: _labels_of_runner(runner, label_names) for runner in runners}
        self._step_label = cache(lambda step: "," + label("step", step))
        self._monitor_labels = cache(_labels_of_monitor)

    def add(self, pair: _Pair) -> None:
        runner = self._runner_labels.get(pair.runner)
        if runner is None:  # It was removed during this scrape.
            return
        monitor = self._monitor_labels(pair.monitor, pair.owner)
        labels = f"{monitor},{runner}"
        for name, value in _readings(pair).items():
            self._gauges[name].add(labels, value)
        if pair.steps_json:
            self._add_steps(labels, pydantic_core.from_json(pair.steps_json))
        self._runs.add(monitor, pair.passed_runs, f',result="passed",{runner}')
        self._runs.add(monitor, pair.failed_runs, f',result="failed",{runner}')
        self._runs.add(monitor, pair.error_runs, f',result="error",{runner}')
        self._runs.add(monitor, pair.skipped_runs, f',result="skipped",{runner}')

    def _add_steps(self, labels: str, steps: Sequence[dict[str, Any]]) -> None:
        durations = self._gauges["step_duration_seconds"]
        for step, milliseconds in _step_times(steps).items():
            durations.add(labels, milliseconds / 1000, self._step_label(step))
        for (name, step), value in _step_vitals(steps).items():
            self._gauges[name].add(labels, value, self._step_label(step))


def _load(runners: Sequence[Runner]) -> Family:
    load = Family("wayline_runner_load", "Worst-case load over concurrency.")
    for runner in runners:
        load.add(label("runner", runner.name), runner.load)
    return load


def _readings(pair: _Pair) -> dict[str, float]:
    readings = {
        "interval_seconds": pair.interval_seconds,
        "longest_run_seconds": pair.longest_run_seconds,
        "deployed_timestamp_seconds": pair.deployed_at.timestamp(),
    }
    if pair.certificate_expires_at:
        readings["certificate_days_left"] = (pair.certificate_expires_at - now()) / timedelta(days=1)
    if pair.started_at and pair.duration_ms is not None:
        passed = pair.result == Result.PASSED
        if not (passed and pair.overdue):
            readings["up"] = passed
        readings["error"] = pair.result == Result.ERROR
        readings["duration_seconds"] = pair.duration_ms / 1000
        readings["last_run_timestamp_seconds"] = pair.started_at.timestamp() + pair.duration_ms / 1000
    return readings


def _step_times(steps: Sequence[dict[str, Any]]) -> dict[str, int]:
    """The time of each step, by name. Steps of one name add up, since a series may appear only once."""
    times: dict[str, int] = {}
    for position, step in enumerate(steps):
        name = step["name"] if position < MAX_STEPS else "other"
        times[name] = times.get(name, 0) + step["durationMs"]
    return times


def _step_vitals(steps: Sequence[dict[str, Any]]) -> dict[tuple[str, str], float]:
    """Each Web Vital by its gauge and step. Of steps with one name, the worst counts."""
    vitals: dict[tuple[str, str], float] = {}
    for step in steps[:MAX_STEPS]:
        if _VITALS.keys().isdisjoint(step):
            continue
        for key, (gauge, per_unit) in _VITALS.items():
            if step.get(key) is not None:
                series = (gauge, step["name"])
                vitals[series] = max(vitals.get(series, 0), step[key] / per_unit)
    return vitals


def _labels_of_monitor(name: str, owner: str) -> str:
    return labels_of({"monitor": name, "owner": owner})


def _labels_of_runner(runner: Runner, label_names: Mapping[str, str]) -> str:
    chosen = {name: runner.labels.get(key, "") for name, key in label_names.items()}
    return labels_of({"runner": runner.name, **chosen})


def _label_names(keys: Sequence[str]) -> dict[str, str]:
    """The runner label behind each metric label. Prometheus takes fewer names than runners do."""
    names: dict[str, str] = {}
    for key in dict.fromkeys(keys):
        name = re.sub(r"\W", "_", key, flags=re.ASCII)
        while name in _TAKEN_LABELS or name in names or not name[:1].isalpha():
            name = f"label_{name}"
        names[name] = key
    return names
