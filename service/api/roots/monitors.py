from strawberry import ID

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Payload, described, field, mutation, object_type
from wayline.service.api.types.files import WriteReport
from wayline.service.api.types.monitors import Monitor
from wayline.service.api.types.runner_requests import RunnerRequest
from wayline.service.api.types.runs import Run
from wayline.service.core.monitors.uptime import read_since
from wayline.service.db.base import now
from wayline.service.db.tables.executions import Result
from wayline.service.domains.monitors import queries
from wayline.service.domains.monitors.runs import RunFilter, find_run, run_listing
from wayline.service.domains.runners.queries import find_runner
from wayline.service.workflows.roll_back import roll_back
from wayline.service.workflows.run_now import run_now


@object_type
class MonitorRollbackPayload(Payload):
    """A monitor after a rollback."""

    monitor: Monitor | None = described("The monitor after the rollback.", default=None)
    report: WriteReport | None = described("The rollback's diff, and the runners that it reached.", default=None)


@object_type
class MonitorRunPayload(Payload):
    """What was asked of a monitor's runners."""

    requests: list[RunnerRequest] = described(
        "A request for each runner that was asked. The subscription `runnerRequest` follows one.", default_factory=list
    )


@object_type
class Query:
    @field
    async def monitor(self, info: Info, id: ID) -> Monitor:
        """One monitor, by id or name, even if it was removed."""
        async with info.context.read() as db:
            return Monitor(row=await queries.find_monitor(db, info.context.actor, id))

    @field
    async def monitors(
        self,
        info: Info,
        search: str = "",
        failing: bool | None = None,
        overdue: bool | None = None,
        outdated: bool | None = None,
        journey_id: ID | None = None,
        runner: ID | None = None,
        worst_first: bool = False,
        first: int = FIRST,
        after: str | None = None,
    ) -> Connection[Monitor]:
        """Monitors by name. `failing` means that the latest run on some runner did not pass; `overdue`, that it is
        not failing but past `overdueAt` on some runner. `worstFirst` starts with the failing ones, then the overdue
        ones, then those with no runner."""
        wanted = queries.MonitorFilter(search, failing, outdated, journey_id, runner, overdue)
        listing = queries.listing(info.context.actor, wanted, worst_first=worst_first)
        return await connect(info, Monitor, listing, first, after)

    @field
    async def run(self, info: Info, id: ID) -> Run:
        """One run of a monitor."""
        async with info.context.read() as db:
            return Run(row=await find_run(db, info.context.actor, id))

    @field
    async def runs(
        self,
        info: Info,
        monitor: ID | None = None,
        runner: ID | None = None,
        result: Result | None = None,
        manual: bool | None = None,
        since: str | None = None,
        search: str = "",
        first: int = FIRST,
        after: str | None = None,
    ) -> Connection[Run]:
        """Runs of monitors, newest first. `search` looks at monitor, runner and error.

        `since` is a duration, such as `2h`, or a date.
        """
        actor = info.context.actor
        async with info.context.read() as db:
            monitor_id = (await queries.find_monitor(db, actor, monitor)).id if monitor else None
            runner_id = (await find_runner(db, actor, runner)).id if runner else None
        wanted = RunFilter(monitor_id, runner_id, result, manual, search, read_since(since, now()) if since else None)
        return await connect(info, Run, run_listing(actor, wanted), first, after)


@object_type
class Mutation:
    @mutation
    async def monitor_rollback(
        self, info: Info, id: ID, version: int | None = None, expected_version: int | None = None
    ) -> MonitorRollbackPayload:
        """Deploys an earlier version's file as a new version: by default the one before, or the one removed."""
        async with info.context.transaction() as db:
            row, written = await roll_back(db, info.context.actor, id, version, expected_version)
        return MonitorRollbackPayload(monitor=Monitor(row=row), report=WriteReport(row=written))

    @mutation
    async def monitor_run(self, info: Info, id: ID, runner: ID | None = None) -> MonitorRunPayload:
        """Runs a monitor now on all of its runners, or one.

        It takes the explore grant, and changes no state or metric.
        """
        async with info.context.transaction() as db:
            rows = await run_now(db, info.context.actor, id, runner)
        return MonitorRunPayload(requests=[RunnerRequest(row=row) for row in rows])
