from datetime import datetime

import strawberry

from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, column, field, object_type
from wayline.service.api.types.scenarios import Scenario
from wayline.service.db.tables import results as tables
from wayline.service.db.tables.results import ScenarioStatus
from wayline.service.domains.results import attach, queries


@object_type
class UnmatchedResult(Backed):
    """A result that is for none of the project's scenarios."""

    row: strawberry.Private[attach.Unmatched]
    path: str = column("The path of the result's feature, as the report gives it.")
    line: int | None = column("The result's line in the report.")
    name: str = column("The name of the result's scenario, as the report gives it.")
    reason: str = column("Why the result matched no scenario.")


@object_type
class ResultImport(Backed):
    """An evidence bundle or a Cucumber report that was imported."""

    row: strawberry.Private[tables.ResultImport]
    id: strawberry.ID = column("The import's id.")
    os: str = column("The operating system that the scenarios were executed on.")
    commit_sha: str | None = column("The commit under test.")
    cli_version: str | None = column("The version under test.")
    run_url: str | None = column("The address of the CI run.")
    ran_at: datetime = column("When the execution started; for reports that do not say, when they were imported.")
    imported_by: str = column("Who imported the results.")
    created_at: datetime = column("When the results were imported.")
    run_errors: list[str] = column("What went wrong outside any scenario.")
    matched_count: int = column("How many of the import's results are for a scenario of the project.")
    unmatched_count: int = column("How many of the import's results are for no scenario of the project.")

    @field
    async def unmatched(self, info: Info) -> list[UnmatchedResult]:
        """The first 1,000 results that matched nothing."""
        return [UnmatchedResult(row=row) for row in await info.context.load(queries.unmatched_of, self.row.id)]


@object_type
class LastResult(Backed):
    """A scenario's newest imported result on one system in one pass."""

    row: strawberry.Private[tables.LastResult]
    scenario_id: strawberry.ID = column("The id of the result's scenario.")
    os: str = column("The operating system that the scenario was executed on.")
    pass_name: str = column("The result's pass: `gating`, `wip`, or another pass of a bundle.")
    status: ScenarioStatus = column("How the scenario ended; for an outline, how its worst row did.")
    attempts: int = column("How often the scenario was executed; more than 1 if it was retried.")
    duration_ms: float = column("How long the scenario's last try took; for an outline, all of its rows.")
    error: str | None = column("What went wrong in the scenario, up to 4,000 characters.")
    rows_run: int = column("How many of an outline's rows the report holds; 1 for a plain scenario.")
    rows_passed: int = column("How many of the reported rows passed.")
    outdated: bool = column("Whether the scenario's steps or examples changed after the import.")

    @field
    def scenario(self) -> Scenario:
        """The result's scenario as it stands now."""
        return Scenario(row=self.row.scenario)

    @field
    def source(self) -> ResultImport:
        """The bundle or report that the result came in."""
        return ResultImport(row=self.row.source)
