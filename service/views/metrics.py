"""Monitors as Prometheus series. They are read from the database, so every replica gives the same."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

import sqlalchemy as sa
from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import undefer, with_expression

from wayline.service.db.base import now
from wayline.service.db.tables.executions import Result
from wayline.service.db.tables.monitors import Monitor, MonitorState
from wayline.service.db.tables.runners import Runner
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.files.queries import project_settings
from wayline.service.domains.monitors.queries import OVERDUE_AT, MonitorStatus, status_on_runner
from wayline.service.domains.runners.queries import all_runners
from wayline.service.views.alert_metrics import alert_metrics

MAX_STEPS = 32
_TAKEN_LABELS = {"monitor", "owner", "runner", "result", "step", "job", "instance", "le", "quantile"}
_VITALS = {"step_ttfb_seconds": ("ttfbMs", 1000), "step_lcp_seconds": ("lcpMs", 1000), "step_cls": ("cls", 1)}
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


async def exposition(db: AsyncSession, actor: Actor) -> bytes:
    actor.require(Right.READ)
    query = sa.select(MonitorState, Monitor).join(Monitor).join(Runner, Runner.id == MonitorState.runner_id)
    query = query.where(Monitor.project_id == actor.project_id).order_by(Monitor.name, MonitorState.runner_id)
    query = query.options(undefer(MonitorState.steps), with_expression(MonitorState.overdue_at, OVERDUE_AT))
    series = _Series(
        states=[(state, monitor) for state, monitor in await db.execute(query)],
        runners=await all_runners(db, actor.project_id),
        labels=_label_names((await project_settings(db, actor.project_id)).monitors.metric_labels),
        alerting=await alert_metrics(db, actor.project_id),
    )
    return await asyncio.to_thread(generate_latest, series)


@dataclass(frozen=True)
class _Series:
    states: Sequence[tuple[MonitorState, Monitor]]
    runners: Sequence[Runner]
    labels: dict[str, str]
    alerting: Sequence[Metric]

    def collect(self) -> Iterator[Metric]:
        names = ["monitor", "owner", "runner", *self.labels]
        gauges = {
            name: GaugeMetricFamily(f"wayline_monitor_{name}", text, labels=[*names, "step"])
            for name, text in _GAUGES.items()
        }
        runs = CounterMetricFamily("wayline_monitor_runs", "Scheduled runs, by result.", labels=[*names, "result"])
        for state, monitor in self.states:
            chosen = [state.runner.labels.get(key, "") for key in self.labels.values()]
            values = [monitor.name, monitor.owner, state.runner.name, *chosen]
            for name, value in _readings(state, monitor).items():
                gauges[name].add_metric(values, value)
            for step, milliseconds in _step_times(state).items():
                gauges["step_duration_seconds"].add_metric([*values, step], milliseconds / 1000)
            for (name, step), value in _step_vitals(state).items():
                gauges[name].add_metric([*values, step], value)
            for result in ("passed", "failed", "error", "skipped"):
                runs.add_metric([*values, result], getattr(state, f"{result}_runs"))
        load = GaugeMetricFamily("wayline_runner_load", "Worst-case load over concurrency.", labels=["runner"])
        for runner in self.runners:
            load.add_metric([runner.name], runner.load)
        yield from (*gauges.values(), runs, load, *self.alerting)


def _readings(state: MonitorState, monitor: Monitor) -> dict[str, float]:
    readings = {
        "interval_seconds": monitor.interval_seconds,
        "longest_run_seconds": monitor.longest_run_seconds,
        "deployed_timestamp_seconds": state.deployed_at.timestamp(),
    }
    if state.certificate_expires_at:
        readings["certificate_days_left"] = (state.certificate_expires_at - now()) / timedelta(days=1)
    if state.started_at and state.duration_ms is not None:
        if status_on_runner(state) != MonitorStatus.OVERDUE:
            readings["up"] = state.result == Result.PASSED
        readings["error"] = state.result == Result.ERROR
        readings["duration_seconds"] = state.duration_ms / 1000
        readings["last_run_timestamp_seconds"] = state.started_at.timestamp() + state.duration_ms / 1000
    return readings


def _step_times(state: MonitorState) -> Counter[str]:
    """The time of each step, by name. Steps of one name add up, since a series may appear only once."""
    times: Counter[str] = Counter()
    for position, step in enumerate(state.steps or []):
        times[step["name"] if position < MAX_STEPS else "other"] += step["durationMs"]
    return times


def _step_vitals(state: MonitorState) -> dict[tuple[str, str], float]:
    """Each Web Vital by its gauge and step. Of steps with one name, the worst counts."""
    vitals: dict[tuple[str, str], float] = {}
    for step in (state.steps or [])[:MAX_STEPS]:
        for gauge, (key, per_unit) in _VITALS.items():
            if step.get(key) is not None:
                series = (gauge, step["name"])
                vitals[series] = max(vitals.get(series, 0), step[key] / per_unit)
    return vitals


def _label_names(keys: Sequence[str]) -> dict[str, str]:
    """The runner label behind each metric label. Prometheus takes fewer names than runners do."""
    names: dict[str, str] = {}
    for key in dict.fromkeys(keys):
        name = re.sub(r"\W", "_", key, flags=re.ASCII)
        while name in _TAKEN_LABELS or name in names or not name[:1].isalpha():
            name = f"label_{name}"
        names[name] = key
    return names
