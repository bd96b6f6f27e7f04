from datetime import datetime

import strawberry

from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, column, described, field, object_type
from wayline.service.api.types.evidence import Evidence
from wayline.service.api.types.monitors import Monitor, MonitorVersion
from wayline.service.api.types.runners import Runner
from wayline.service.core.monitors.model import SourceStep
from wayline.service.core.results.runs import FailedAttempt
from wayline.service.db.tables import monitors as tables
from wayline.service.db.tables.executions import Result
from wayline.service.domains.evidence.records import evidence_of
from wayline.service.domains.monitors.queries import versions


@object_type
class RunStep:
    """What a script did from one `app.step` to the next."""

    name: str = described("The step's name, as the script gave it.")
    duration_ms: int = described("How long the step took.")
    result: Result = described("The step's result: PASSED, except for the last step of a run that did not pass.")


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
        results = [Result.PASSED] * (len(self.row.steps) - 1) + [self.row.result]
        pairs = zip(self.row.steps, results, strict=False)
        return [RunStep(name=step["name"], duration_ms=step["durationMs"], result=result) for step, result in pairs]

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
        step = row.steps[-1]["name"] if row.steps and row.result != Result.PASSED else None
        return [*attempts, RunAttempt(result=row.result, duration_ms=row.duration_ms, step=step, error=row.error)]

    @field
    def origin(self) -> RunOrigin | None:
        """For a promoted monitor that did not pass, the Gherkin step, scenario and promises at fault."""
        return RunOrigin(row=SourceStep.model_validate(self.row.origin)) if self.row.origin else None

    @field
    async def evidence(self, info: Info) -> list[Evidence]:
        """The screenshot and snapshot of the failing step. A flaky run has those of its last failed attempt."""
        if self.row.result == Result.PASSED and not self.row.flaky:
            return []
        return [Evidence(row=row) for row in await info.context.load(evidence_of, self.row.id)]
