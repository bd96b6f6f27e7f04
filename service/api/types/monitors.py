from datetime import datetime
from typing import Any

import strawberry

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Action, Backed, actions_from, column, field, object_type
from wayline.service.api.types.journeys import Journey
from wayline.service.api.types.runners import Runner
from wayline.service.api.types.uptime import MonitorChart, Uptime, uptime_of
from wayline.service.core.monitors.model import Spec
from wayline.service.core.text import decode
from wayline.service.db.tables import monitors as tables
from wayline.service.db.tables.executions import Result
from wayline.service.domains.access.actor import Right
from wayline.service.domains.files.queries import contents
from wayline.service.domains.maintenance.quiet import maintenance_ends
from wayline.service.domains.monitors import history, pause, queries, rules
from wayline.service.domains.monitors.history import ChartPeriod
from wayline.service.domains.monitors.queries import MonitorStatus
from wayline.service.domains.monitors.runs import recent_of


@object_type
class MonitorVersion(Backed):
    """A monitor's file as it was once written."""

    row: strawberry.Private[tables.MonitorVersion]
    version: int = column("The version's number, from 1.")
    path: str = column("The path that the monitor's file had in this version.")
    hash: str = column("The SHA-256 of the file's bytes. A rollback has the hash of the version that it restored.")
    created_by: str = column("Who wrote the version.")
    created_at: datetime = column("When the version was written.")

    @field
    def script(self) -> str:
        """The monitor's script in this version. A run's `scriptLine` counts from its first line."""
        return str(self.row.definition["spec"].get("script", ""))

    @field
    async def text(self, info: Info) -> str:
        """The monitor's whole file in this version."""
        return decode(self.row.path, await info.context.load(contents, self.row.hash))


@object_type
class MonitorState(Backed):
    """A monitor on one runner. Only scheduled runs change it."""

    row: strawberry.Private[tables.MonitorState]
    result: Result | None = column("The result of the latest scheduled run on this runner; null until there is one.")
    run_id: strawberry.ID | None = column("The id of the latest run. Retention may have deleted that run.")
    error: str | None = column("What went wrong in the latest run.")
    started_at: datetime | None = column("When the latest run began.")
    duration_ms: int | None = column("How long the latest run took.")
    failing_since: datetime | None = column("The start of the first run since the last that passed.")
    overdue_at: datetime = column(
        "When the latest result is too old: after three intervals and a timeout, or once the runner is silent."
    )
    passed_runs: int = column("How many scheduled runs passed on this runner.")
    failed_runs: int = column("How many scheduled runs failed on this runner.")
    error_runs: int = column("How many scheduled runs ended in an error on this runner.")
    skipped_runs: int = column("How many runs were skipped on this runner, because the one before had not ended.")

    @field
    def status(self) -> MonitorStatus:
        """The latest result, or WAITING if there is none. Past `overdueAt`, a pass or a wait is OVERDUE."""
        return queries.status_on_runner(self.row)

    @field
    def runner(self) -> Runner:
        """The runner that has the monitor."""
        return Runner(row=self.row.runner)


@object_type
class RecentResult(Backed):
    """Enough of a run for a strip or a sparkline."""

    row: strawberry.Private[Any]
    run_id: strawberry.ID = column("The run's id.")
    runner_id: strawberry.ID = column("The id of the run's runner.")
    result: Result = column("How the run ended.")
    started_at: datetime = column("When the run began.")
    duration_ms: int = column("How long the run took.")
    flaky: bool = column("Whether the run passed only on a retry.")
    degraded: bool = column("Whether the run passed, but was not healthy.")


@object_type
class MonitorSource(Backed):
    """The journey that a monitor was promoted from."""

    row: strawberry.Private[tables.Monitor]
    journey_id: strawberry.ID | None = column(
        "The journey's id as the monitor's file gives it; null if that is not a valid id."
    )
    journey_name: str = column("The journey's name when it was promoted.")
    journey_version: int = column("The journey's version when it was promoted.")

    @field
    async def journey(self, info: Info) -> Journey | None:
        """The journey as it stands now; null if this project has none with that id."""
        row = await info.context.load_optional(queries.source_journeys, self.row.id)
        return Journey(row=row) if row else None

    @field
    async def outdated(self, info: Info) -> bool:
        """Whether the journey, a step definition that the monitor uses, or its target's address has changed."""
        return bool(await info.context.load(queries.why_outdated, self.row.id))

    @field
    async def outdated_because(self, info: Info) -> str | None:
        """What has changed since the monitor was promoted; null if it is not outdated."""
        return await info.context.load(queries.why_outdated, self.row.id)


@object_type
class Monitor(Backed):
    """A check that runners repeat on an interval. The event `monitor.ran` says that it has a new run."""

    row: strawberry.Private[tables.Monitor]
    id: strawberry.ID = column("The monitor's id, which stays as long as its name does.")
    name: str = column("The monitor's name, which is unique in the project.")
    path: str = column("The path of the monitor's file.")
    version: int = column("The monitor's version, which every change of its file and every rollback raises.")
    owner: str = column("Whom to tell when the monitor fails.")
    description: str = column("What the monitor checks.")
    start_url: str = column("The page that the monitor starts on, or the base address of its requests.")
    interval_seconds: float = column("The seconds from one run's start to the next.")
    timeout_seconds: float = column("The most seconds that one attempt of a run may take.")
    retries: int = column("How often a run that did not pass is tried again at once.")
    degraded_after_seconds: float | None = column("The seconds beyond which a run that passes counts as degraded.")
    updated_by: str = column("Who wrote the monitor's current version.")
    updated_at: datetime = column("When the monitor's current version was written.")

    async def _spec(self, info: Info) -> Spec:
        """The settings of the current version. A field that reads them needs no column."""
        version = await info.context.load(queries.versions, (self.row.id, self.row.version))
        return version.monitor.spec

    @field
    async def keeps_evidence(self, info: Info) -> bool:
        """Whether a run that does not pass keeps a screenshot and a snapshot."""
        return (await self._spec(info)).evidence

    @field
    def selector(self) -> str:
        """The selector that chooses the monitor's runners, in one line."""
        return str(self.row.selector)

    @field
    def source(self) -> MonitorSource | None:
        """The journey that the monitor was promoted from; null if it was not promoted."""
        return MonitorSource(row=self.row) if self.row.journey_version else None

    @field
    async def status(self, info: Info) -> MonitorStatus:
        """The worst of the monitor's states on its runners. WAITING: no result yet. OVERDUE: none for too long."""
        return queries.status_of(self.row, await info.context.load(queries.states_of, self.row.id))

    @field
    async def failing_since(self, info: Info) -> datetime | None:
        """Since when the monitor has been failing: the earliest such time among its runners."""
        states = await info.context.load(queries.states_of, self.row.id)
        return min((state.failing_since for state in states if state.failing_since), default=None)

    @field
    async def maintenance_until(self, info: Info) -> datetime | None:
        """When the maintenance that the monitor is in ends; null if it is in none."""
        return await info.context.load_optional(maintenance_ends, self.row.id)

    @field
    async def states(self, info: Info) -> list[MonitorState]:
        """The monitor's state on each runner that its selector matches, by the runner's name."""
        return [MonitorState(row=row) for row in await info.context.load(queries.states_of, self.row.id)]

    @field
    async def recent_results(self, info: Info) -> list[RecentResult]:
        """The monitor's last 20 scheduled runs on any runner, oldest first."""
        return [RecentResult(row=row) for row in await info.context.load(recent_of, self.row.id)]

    @field
    async def uptime(self, info: Info, since: str = "30d") -> Uptime:
        """How the monitor has done since a duration ago, such as `7d`, or since a date. It counts whole hours."""
        return uptime_of(await info.context.load(history.records_of, (self.row.id, since)))

    @field
    async def chart(self, info: Info, period: ChartPeriod = ChartPeriod.DAY) -> MonitorChart:
        """The monitor's uptime and durations through the last day, week or month."""
        return MonitorChart(row=await info.context.load(history.charts_of, (self.row.id, period)))

    @field
    async def current(self, info: Info) -> MonitorVersion:
        """The monitor's current version, with script and file."""
        return MonitorVersion(row=await info.context.load(queries.versions, (self.row.id, self.row.version)))

    @field
    async def versions(self, info: Info, first: int = FIRST, after: str | None = None) -> Connection[MonitorVersion]:
        """The monitor's versions, newest first."""
        return await connect(info, MonitorVersion, queries.version_listing(self.row.id), first, after)

    @field
    async def actions(self, info: Info) -> list[Action]:
        """The monitor's actions: `run`, on all of its runners, `rollback`, `pause`, `resume` and `maintain`."""
        actor = info.context.actor
        states = await info.context.load(queries.states_of, self.row.id)
        return actions_from(
            run=rules.why_not_run(actor, self.row, [state.runner for state in states]),
            rollback=rules.why_not_roll_back(actor, self.row),
            pause=pause.why_not_pause(actor, self.row),
            resume=pause.why_not_resume(actor, self.row),
            maintain=actor.lacks(Right.EDIT),
        )
