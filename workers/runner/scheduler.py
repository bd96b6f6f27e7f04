"""Runs each monitor of a configuration in its slots, and on request."""

import asyncio
import time
import uuid
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from datetime import UTC, datetime

from wayline.service.core.errors import BadInput
from wayline.service.core.monitors.model import Monitor
from wayline.service.core.monitors.protocol import Configuration, DeployedMonitor, RunReport, read_message
from wayline.service.core.monitors.schedule import Schedule
from wayline.workers.engine_api.pauses import is_blamed
from wayline.workers.runner.engine import Engine, OnStep
from wayline.workers.runner.status import LastRun, MonitorStatus

Spawn = Callable[[Coroutine[object, None, None]], asyncio.Task[None]]
# Sleeping follows another clock than the slots do, and the slots' may be set.
_LONGEST_SLEEP = 30
_MOST_EXCUSES = 2
"""After so many errors by pauses and no pass, a monitor's failures stand. A host that is always starved still pages."""


@dataclass
class Scheduled:
    """One monitor on this runner, across its versions."""

    id: uuid.UUID
    version: int
    monitor: Monitor
    schedule: Schedule
    last_run: LastRun | None
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    """A lock held by the monitor's run in progress, scheduled or not."""
    ticking: asyncio.Task[None] | None = None
    running: asyncio.Task[None] | None = None
    skipped: int = 0
    skips_reported: int = 0
    excuses: int = 0
    """How many runs since the last pass a pause of this process has made errors."""

    @property
    def status(self) -> MonitorStatus:
        return MonitorStatus(
            name=self.monitor.name,
            version=self.version,
            interval_ms=self.schedule.interval_ms,
            offset_ms=self.schedule.offset_ms,
            skipped=self.skipped,
            last_run=self.last_run,
        )


@dataclass
class Scheduler:
    runner_name: str
    engine: Engine
    spawn: Spawn
    on_result: Callable[[RunReport], None]
    on_skip: Callable[[], None]
    earlier_runs: dict[str, LastRun | None]
    """Each monitor's last run before a restart, by the monitor's name."""
    hash: str | None = None
    monitors: dict[uuid.UUID, Scheduled] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    def apply(self, configuration: Configuration) -> None:
        """Takes a new configuration. A run in progress goes on, and counts for the version that it began with."""
        before = self.monitors
        self.monitors = {}
        self.problems = []
        for deployed in configuration.monitors:
            try:
                self.monitors[deployed.id] = self._take(deployed, before.get(deployed.id))
            except BadInput as error:
                self.problems.append(f"cannot read the monitor {deployed.id}, so upgrade this runner: {error}")
        for id, gone in before.items():
            if id not in self.monitors and gone.ticking:
                gone.ticking.cancel()
        self.hash = configuration.hash

    def _take(self, deployed: DeployedMonitor, known: Scheduled | None) -> Scheduled:
        monitor = read_message(Monitor, deployed.definition, "definition")
        schedule = Schedule.of(monitor, self.runner_name)
        entry = known or Scheduled(
            deployed.id, deployed.version, monitor, schedule, self.earlier_runs.get(monitor.name)
        )
        if entry.ticking and entry.schedule != schedule:
            entry.ticking.cancel()
            entry.ticking = None
        entry.version = deployed.version
        entry.monitor = monitor
        entry.schedule = schedule
        entry.ticking = entry.ticking or self.spawn(self._tick(entry))
        return entry

    async def _tick(self, entry: Scheduled) -> None:
        """Starts a run in each slot. A slot that began before now is left out, so a restart never repeats one."""
        schedule = entry.schedule
        slot = taken = schedule.slot_at(time.time())
        while True:
            await asyncio.sleep(min(schedule.start_of(slot + 1) - time.time(), _LONGEST_SLEEP))
            before = slot
            slot = schedule.slot_at(time.time())
            if slot > before and slot != taken:
                taken = slot
                if entry.running and not entry.running.done():
                    entry.skipped += 1
                    self.on_skip()
                else:
                    entry.running = self.spawn(self._run_scheduled(entry))

    async def _run_scheduled(self, entry: Scheduled) -> None:
        async with entry.turn, self.engine.slots_for(entry.monitor.spec):
            if entry.id not in self.monitors:
                return
            delivery = await self.run(entry, again_in=entry.monitor.spec.interval_seconds)
        delivery.skipped = entry.skipped - entry.skips_reported
        entry.skips_reported = entry.skipped
        result = delivery.result
        entry.last_run = LastRun(
            id=delivery.id,
            result=result.result,
            started_at=delivery.started_at,
            duration_ms=result.duration_ms,
            error=result.error.message if result.error else None,
        )
        self.on_result(delivery)

    async def run(self, entry: Scheduled, *, again_in: float = 0, on_step: OnStep | None = None) -> RunReport:
        """Runs a monitor once. The caller holds the monitor's turn, and one of the engine's slots."""
        id = uuid.uuid4()
        version = entry.version
        started_at = datetime.now(UTC)
        result, evidence = await self.engine.run(
            entry.monitor.spec, id, again_in=again_in, on_step=on_step, excuses_pauses=entry.excuses < _MOST_EXCUSES
        )
        if result.result == "passed":
            entry.excuses = 0
        elif result.error and is_blamed(result.error.message):
            entry.excuses += 1
        # Not validated: whether a result is within its limits is for the service to say.
        return RunReport.model_construct(
            id=id, monitor_id=entry.id, monitor_version=version, started_at=started_at, result=result, evidence=evidence
        )
