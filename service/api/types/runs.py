from datetime import datetime

import strawberry

from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, column, described, field, object_type
from wayline.service.api.types.evidence import Evidence
from wayline.service.api.types.monitors import Monitor, MonitorVersion
from wayline.service.api.types.runners import Runner
from wayline.service.core.monitors.model import SourceStep
from wayline.service.core.results.page_log import PageLog
from wayline.service.core.results.runs import FailedAttempt
from wayline.service.core.traces.model import Message, Request
from wayline.service.db.tables import monitors as tables
from wayline.service.db.tables.executions import Result
from wayline.service.domains.evidence.records import evidence_of
from wayline.service.domains.monitors.queries import versions


@object_type
class RunStep:
    """What a script did from one `app.step` to the next."""

    name: str = described("The step's name, as the script gave it.")
    duration_ms: int = described("How long the step took.")
    result: Result = described("The step's result. After a failed soft check, later steps may still have passed.")
    ttfb_ms: int | None = described("The time to first byte of the page that the step loaded; null if it loaded none.")
    lcp_ms: int | None = described("The largest contentful paint of the page that the step loaded.")
    cls: float | None = described("The cumulative layout shift during the step; null without a page.")


@object_type
class PageRequest(Backed):
    """A request of the page on which a run failed."""

    row: strawberry.Private[Request]
    method: str = column("The request's method.")
    url: str = column("The request's address.")
    status: int | None = column("The response's status; null if no answer came.")
    failure: str | None = column("Why no answer came, if that is known.")
    duration_ms: int = column("How long the request took until its answer began.")


@object_type
class ConsoleLine(Backed):
    """A line in the console of the page on which a run failed."""

    row: strawberry.Private[Message]
    level: str = column("The line's level, such as `warning`, or `uncaught` for an error that the page did not catch.")
    text: str = column("What the line says.")


@object_type
class RunPage(Backed):
    """What the page had met when a run failed. A monitor that keeps no evidence has only its address and status."""

    row: strawberry.Private[PageLog]
    url: str = column("The page's address.")
    status: int | None = column("The HTTP status with which the page came; null if no page came.")

    @field
    def requests(self) -> list[PageRequest]:
        """The page's latest requests, oldest first."""
        return [PageRequest(row=request) for request in self.row.requests]

    @field
    def console(self) -> list[ConsoleLine]:
        """The latest lines of the page's console, then its uncaught errors."""
        return [ConsoleLine(row=line) for line in self.row.console]


@object_type
class RunAttempt:
    """One try at a run. A monitor with `retries` tries again while it has not passed."""

    result: Result = described("How the attempt ended.")
    duration_ms: int = described("How long the attempt took.")
    step: str | None = described("The step at which the attempt went wrong.")
    error: str | None = described("What went wrong in the attempt.")


@object_type
class RunOrigin(Backed):
    """What the failing step of a promoted monitor stands for."""

    row: strawberry.Private[SourceStep]
    gherkin_step: str = column("The Gherkin step that failed.")
    scenario_id: strawberry.ID = column("The id of the failing step's scenario.")
    scenario_name: str = column("The name of the failing step's scenario.")
    promise_ids: list[str] = column("The promises that the scenario backs.")


@object_type
class Run(Backed):
    """One run of a monitor on one runner."""

    row: strawberry.Private[tables.Run]
    id: strawberry.ID = column("The run's id. A script's `app.runId` is its first 12 digits.")
    monitor_version: int = column("The monitor's version that was run.")
    triggered_by: str | None = column("Who asked for the run; null for a scheduled run.")
    result: Result = column("How the run ended. FAILED: the target is broken. ERROR: the script or the runner is.")
    started_at: datetime = column("When the run began, by the service's clock if the runner's is off.")
    duration_ms: int = column("How long the run's last attempt took.")
    flaky: bool = column("Whether the run passed only on a retry.")
    degraded: bool = column("Whether the run passed, but was not healthy. `degradedReason` says why.")
    degraded_reason: str | None = column("Why the run is degraded, such as that it took longer than `degradedAfter`.")
    error: str | None = column("What went wrong in the run.")
    script_line: int | None = column(
        "The line at which the run went wrong, counted from the first line of `version.script`."
    )
    file_line: int | None = column("The line at which the run went wrong, in the whole file, `version.text`.")
    output: str = column("What the run's script printed.")
    blocked: list[str] = column("The hosts that the guard kept the run from.")
    page_url: str | None = column("The address of the page that the run's evidence shows.")
    evidence_error: str | None = column("Why the run's evidence could not be stored.")

    @field
    def monitor(self) -> Monitor:
        """The monitor that was run, as it stands now."""
        return Monitor(row=self.row.monitor)

    @field
    def runner(self) -> Runner:
        """The runner that made the run."""
        return Runner(row=self.row.runner)

    @field
    async def version(self, info: Info) -> MonitorVersion:
        """The monitor's version that was run, with its script and file."""
        return MonitorVersion(row=await info.context.load(versions, (self.row.monitor_id, self.row.monitor_version)))

    @field
    def steps(self) -> list[RunStep]:
        """The run's steps, in order."""
        failed = self.row.failed_steps
        return [
            RunStep(
                name=step["name"],
                duration_ms=step["durationMs"],
                result=self.row.result if position in failed else Result.PASSED,
                ttfb_ms=step.get("ttfbMs"),
                lcp_ms=step.get("lcpMs"),
                cls=step.get("cls"),
            )
            for position, step in enumerate(self.row.steps)
        ]

    @field
    def page(self) -> RunPage | None:
        """What the page had met when the run failed. A flaky run has that of its last failed attempt."""
        return RunPage(row=PageLog.model_validate(self.row.page_log)) if self.row.page_log else None

    @field
    def attempts(self) -> list[RunAttempt]:
        """The run's attempts, in order. The other fields describe the last."""
        row = self.row
        attempts = [
            RunAttempt(
                result=Result(attempt.result),
                duration_ms=attempt.duration_ms,
                step=attempt.step,
                error=attempt.error.message if attempt.error else None,
            )
            for attempt in map(FailedAttempt.model_validate, row.earlier_attempts)
        ]
        step = row.failed_step
        return [*attempts, RunAttempt(result=row.result, duration_ms=row.duration_ms, step=step, error=row.error)]

    @field
    def origin(self) -> RunOrigin | None:
        """For a promoted monitor that did not pass, the Gherkin step, scenario and promises at fault."""
        return RunOrigin(row=SourceStep.model_validate(self.row.origin)) if self.row.origin else None

    @field
    async def evidence(self, info: Info) -> list[Evidence]:
        """The screenshot and snapshot of the failing step, of a flaky run's too, and the replay of a retry."""
        if self.row.result == Result.PASSED and not self.row.flaky:
            return []
        return [Evidence(row=row) for row in await info.context.load(evidence_of, self.row.id)]
