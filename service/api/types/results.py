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
    path: str = column("Its feature's path in the report.")
    line: int | None = column("Its line in the report.")
    name: str = column("Its scenario's name in the report.")
    reason: str = column("Why it matched nothing.")


@object_type
class ResultImport(Backed):
    """An evidence bundle or a Cucumber report that was imported."""

    row: strawberry.Private[tables.ResultImport]
    id: strawberry.ID = column("Its id.")
    os: str = column("The system that ran the scenarios.")
    commit_sha: str | None = column("The commit under test.")
    cli_version: str | None = column("The version under test.")
    run_url: str | None = column("The CI run.")
    ran_at: datetime = column("When the run started; for reports that do not say, when they were imported.")
    imported_by: str = column("Who imported it.")
    created_at: datetime = column("When.")
    run_errors: list[str] = column("What went wrong outside any scenario.")
    matched_count: int = column("How many of its results are for a scenario of the project.")
    unmatched_count: int = column("How many are not.")

    @field
    async def unmatched(self, info: Info) -> list[UnmatchedResult]:
        """The first 1,000 results that matched nothing."""
        return [UnmatchedResult(row=row) for row in await info.context.load(queries.unmatched_of, self.row.id)]


@object_type
class LastResult(Backed):
    """A scenario's newest imported result on one system in one pass."""

    row: strawberry.Private[tables.LastResult]
    scenario_id: strawberry.ID = column("Its scenario's id.")
    os: str = column("The system that ran it.")
    pass_name: str = column("`gating`, `wip`, or another pass of a bundle.")
    status: ScenarioStatus = column("For an outline, that of its worst row.")
    attempts: int = column("More than 1 if it was retried.")
    duration_ms: float = column("Of the last attempt; for an outline, of all rows.")
    error: str | None = column("What went wrong, up to 4,000 characters.")
    rows_run: int = column("How many of an outline's rows the report holds; 1 for a plain scenario.")
    rows_passed: int = column("How many of those passed.")
    outdated: bool = column("Whether the scenario's steps or examples changed after the import.")

    @field
    def scenario(self) -> Scenario:
        """Its scenario as it stands now."""
        return Scenario(row=self.row.scenario)

    @field
    def source(self) -> ResultImport:
        """The bundle or report that it came in."""
        return ResultImport(row=self.row.source)
