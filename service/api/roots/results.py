import asyncio
from datetime import datetime

from strawberry import ID

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Payload, described, field, input_type, mutation, object_type
from wayline.service.api.types.results import LastResult, PastResult, ResultImport
from wayline.service.core.reports.brief import SharedSteps
from wayline.service.core.reports.provenance import Provenance
from wayline.service.core.results.model import ExecutionResult, ScenarioResult, reported_error
from wayline.service.db.tables.results import ResultTrend, ScenarioStatus
from wayline.service.domains.results import queries
from wayline.service.domains.scenarios.queries import find_scenario
from wayline.service.workflows.import_results import import_results


@input_type
class ReportedScenarioInput:
    """A scenario, or one row of an outline, as its last attempt left it."""

    path: str = described("The path of the scenario's feature, from any folder, with forward slashes.")
    name: str = described("The scenario's name.")
    status: ScenarioStatus = described("The worst status among the scenario's steps and hooks.")
    steps: list[str] = described("The text of each step in the report, Background steps first, without hooks.")
    feature: str = described("The name of the scenario's feature.", default="")
    line: int | None = described("The line of the scenario, or of its row in an outline.", default=None)
    attempts: int = described("How often the scenario ran.", default=1)
    duration_ms: float = described("How long the scenario took.", default=0)
    error: str | None = described("What went wrong in the scenario.", default=None)
    lists_steps: bool = described("False if the report's format has no steps, as Behat's has not.", default=True)
    row_label: str | None = described("pytest's name for an outline's row: its values, joined by `-`.", default=None)

    def read(self, steps: SharedSteps) -> ScenarioResult:
        converted = {
            "status": self.status.value,
            "error": None if self.error is None else reported_error(self.error),
            "parts": [steps[text] for text in self.steps],
        }
        given = {name: value for name, value in vars(self).items() if name != "steps"}
        return ScenarioResult.model_validate(given | converted)


@input_type
class ReportInput:
    """What one pass of a runner reported."""

    scenarios: list[ReportedScenarioInput] = described("The report's results.")
    pass_name: str | None = described(
        "The report's pass. Null puts each result in the pass that its scenario's tags give.", default=None
    )
    started_at: datetime | None = described(
        "When the reported execution started. Older results never replace newer ones.", default=None
    )
    errors: list[str] = described("What went wrong outside any scenario.", default_factory=list)

    def read(self) -> tuple[str | None, ExecutionResult]:
        steps = SharedSteps()
        scenarios = [scenario.read(steps) for scenario in self.scenarios]
        errors = [reported_error(message) for message in self.errors]
        return self.pass_name, ExecutionResult(scenarios=scenarios, outside_errors=errors, started_at=self.started_at)


@object_type
class ResultsImportPayload(Payload):
    """The outcome of an import."""

    result_import: ResultImport | None = described("The import; the earlier one, if this repeats it.", default=None)
    changed: bool = described(
        "Whether anything changed. False if the same results were imported before.", default=False
    )
    marked_count: int = described("How many scenarios the import marked as implemented.", default=0)


@object_type
class Query:
    @field
    async def last_results(
        self,
        info: Info,
        scenario_id: ID | None = None,
        os: str | None = None,
        pass_name: str | None = None,
        status: ScenarioStatus | None = None,
        trend: ResultTrend | None = None,
        first: int = FIRST,
        after: str | None = None,
    ) -> Connection[LastResult]:
        """The newest imported result of each scenario, or of one, for every system and pass."""
        async with info.context.read() as db:
            id = (await find_scenario(db, info.context.actor, scenario_id)).id if scenario_id else None
        listing = queries.result_listing(info.context.actor, id, os, pass_name, status, trend)
        return await connect(info, LastResult, listing, first, after)

    @field
    async def result_history(
        self, info: Info, scenario_id: ID, first: int = FIRST, after: str | None = None
    ) -> Connection[PastResult]:
        """A scenario's imported results, newest first. The last 50 of each row are kept, for every system and pass."""
        async with info.context.read() as db:
            scenario = await find_scenario(db, info.context.actor, scenario_id)
        return await connect(info, PastResult, queries.history_listing(scenario.id), first, after)

    @field
    async def result_imports(
        self, info: Info, first: int = FIRST, after: str | None = None
    ) -> Connection[ResultImport]:
        """The bundles and reports that were imported, newest first."""
        return await connect(info, ResultImport, queries.import_listing(info.context.actor), first, after)


@object_type
class Mutation:
    @mutation
    async def results_import(
        self,
        info: Info,
        reports: list[ReportInput],
        os: str,
        commit_sha: str | None = None,
        cli_version: str | None = None,
        run_url: str | None = None,
    ) -> ResultsImportPayload:
        """Attaches results to scenarios, and marks those that passed as implemented. A repeat changes nothing."""
        origin = Provenance(os=os, commit_sha=commit_sha, cli_version=cli_version, run_url=run_url)
        read = await asyncio.to_thread(lambda: [report.read() for report in reports])
        async with info.context.transaction() as db:
            done = await import_results(db, info.context.actor, origin, read)
        return ResultsImportPayload(
            result_import=ResultImport(row=done.source), changed=done.is_new, marked_count=done.marked
        )
