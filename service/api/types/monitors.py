from datetime import datetime
from typing import Any

import strawberry

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Action, Backed, actions_from, column, field, object_type
from wayline.service.api.types.journeys import Journey
from wayline.service.api.types.runners import Runner
from wayline.service.core.text import decode
from wayline.service.db.tables import monitors as tables
from wayline.service.db.tables.executions import Result
from wayline.service.domains.files.queries import contents
from wayline.service.domains.monitors import queries, rules
from wayline.service.domains.monitors.queries import MonitorStatus
from wayline.service.domains.monitors.run_queries import recent_of


@object_type
class MonitorVersion(Backed):
    """A monitor's file as it was once written."""

    row: strawberry.Private[tables.MonitorVersion]
    version: int = column("From 1.")
    path: str = column("Where the file stood.")
    hash: str = column("The SHA-256 of its bytes. A rollback has that of the version which it restored.")
    created_by: str = column("Who wrote it.")
    created_at: datetime = column("When.")

    @field
    def script(self) -> str:
        """Its script. A run's `scriptLine` counts from the first line of this."""
        return str(self.row.definition["spec"]["script"])

    @field
    async def text(self, info: Info) -> str:
        """The whole file."""
        return decode(self.row.path, await info.context.load(contents, self.row.hash))


@object_type
class MonitorState(Backed):
    """A monitor on one runner. Only scheduled runs change it."""

    row: strawberry.Private[tables.MonitorState]
    result: Result | None = column("The latest run's; null until there is one.")
    run_id: strawberry.ID | None = column("That run. Retention may have deleted it.")
    error: str | None = column("What went wrong in it.")
    started_at: datetime | None = column("When it began.")
    duration_ms: int | None = column("How long it took.")
    failing_since: datetime | None = column("The start of the first run since the last that passed.")
    overdue_at: datetime = column(
        "When its latest result stops being news: after three intervals and a timeout, or once the runner is silent."
    )
    passed_runs: int = column("How many runs passed.")
    failed_runs: int = column("How many failed.")
    error_runs: int = column("How many ended in an error.")
    skipped_runs: int = column("How many were skipped, because the one before had not ended.")

    @field
    def runner(self) -> Runner:
        """The runner."""
        return Runner(row=self.row.runner)


@object_type
class RecentResult(Backed):
    """Enough of a run for a strip or a sparkline."""

    row: strawberry.Private[Any]
    run_id: strawberry.ID = column("The run.")
    runner_id: strawberry.ID = column("Its runner.")
    result: Result = column("How it ended.")
    started_at: datetime = column("When it began.")
    duration_ms: int = column("How long it took.")


@object_type
class MonitorSource(Backed):
    """The journey that a monitor was promoted from."""

    row: strawberry.Private[tables.Monitor]
    journey_id: strawberry.ID | None = column("The id in the monitor's file; null if that is no id.")
    journey_name: str = column("Its name then.")
    journey_version: int = column("Its version then.")

    @field
    async def journey(self, info: Info) -> Journey | None:
        """The journey as it stands now; null if this project has none with that id."""
        row = await info.context.load_optional(queries.source_journeys, self.row.id)
        return Journey(row=row) if row else None

    @field
    async def outdated(self, info: Info) -> bool:
        """Whether the journey is stale, or at another version."""
        return await info.context.load(queries.outdated, self.row.id)


@object_type
class Monitor(Backed):
    """A browser script that runners repeat on an interval. The event `monitor.ran` says that it has a new run."""

    row: strawberry.Private[tables.Monitor]
    id: strawberry.ID = column("Its id, which stays as long as its name does.")
    name: str = column("Unique in the project.")
    path: str = column("Its file.")
    version: int = column("Raised by every change of the file, and by a rollback.")
    owner: str = column("Whom to tell when it fails.")
    description: str = column("What it checks.")
    start_url: str = column("The page that it starts on.")
    interval_seconds: float = column("From one run's start to the next.")
    timeout_seconds: float = column("The longest that a run may take.")
    keeps_evidence: bool = column("Whether a run that does not pass keeps a screenshot and a snapshot.")
    updated_by: str = column("Who wrote its current version.")
    updated_at: datetime = column("When.")

    @field
    def selector(self) -> str:
        """Its selector in one line."""
        return str(self.row.selector)

    @field
    def source(self) -> MonitorSource | None:
        """Null unless it was promoted from a journey."""
        return MonitorSource(row=self.row) if self.row.journey_version else None

    @field
    async def status(self, info: Info) -> MonitorStatus:
        """The worst of its runners' latest results. WAITING: it has runners, and none has reported."""
        return queries.status_of(self.row, await info.context.load(queries.states_of, self.row.id))

    @field
    async def failing_since(self, info: Info) -> datetime | None:
        """The earliest among its runners."""
        states = await info.context.load(queries.states_of, self.row.id)
        return min((state.failing_since for state in states if state.failing_since), default=None)

    @field
    async def states(self, info: Info) -> list[MonitorState]:
        """One for each runner that its selector matches, by the runner's name."""
        return [MonitorState(row=row) for row in await info.context.load(queries.states_of, self.row.id)]

    @field
    async def recent_results(self, info: Info) -> list[RecentResult]:
        """Its last 20 scheduled runs on any runner, oldest first."""
        return [RecentResult(row=row) for row in await info.context.load(recent_of, self.row.id)]

    @field
    async def current(self, info: Info) -> MonitorVersion:
        """Its current version, with script and file."""
        return MonitorVersion(row=await info.context.load(queries.versions, (self.row.id, self.row.version)))

    @field
    async def versions(self, info: Info, first: int = FIRST, after: str | None = None) -> Connection[MonitorVersion]:
        """Its history, newest first."""
        return await connect(info, MonitorVersion, queries.version_listing(self.row.id), first, after)

    @field
    async def actions(self, info: Info) -> list[Action]:
        """`run`, on all of its runners, and `rollback`."""
        actor, states = info.context.actor, await info.context.load(queries.states_of, self.row.id)
        return actions_from(
            run=rules.why_not_run(actor, self.row, [state.runner for state in states]),
            rollback=rules.why_not_roll_back(actor, self.row),
        )
