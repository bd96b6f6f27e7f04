from datetime import datetime

import strawberry

from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, column, field, object_type
from wayline.service.api.types.scenarios import Scenario
from wayline.service.core.results import history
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


def _values(example: dict[str, str]) -> str | None:
    return ", ".join(f"{name}: {value}" for name, value in sorted(example.items())) or None


@object_type
class PastResult(Backed):
    """How a scenario, or one row of an outline, ended in one import."""

    row: strawberry.Private[tables.PastResult]
    os: str = column("The operating system that the scenario was executed on, in lower case.")
    pass_name: str = column("The pass that the scenario was executed in.")
    ran_at: datetime = column("When the reported execution started.")
    commit_sha: str | None = column("The commit under test.")
    status: ScenarioStatus = column("How the scenario or the row ended.")
    attempts: int = column("How often the scenario or the row was executed.")
    duration_ms: float = column("How long the last try took.")

    @field
    def example(self) -> str | None:
        """The values of an outline's row, as in `days: 30, fine: 2`; null for a plain scenario."""
        return _values(self.row.example)


@object_type
class RowResult(Backed):
    """The newest imported result of one row of an outline."""

    row: strawberry.Private[history.RowResult]
    ran_at: datetime = column("When the execution that held the row started.")
    attempts: int = column("How often the row was executed.")
    duration_ms: float = column("How long the row's last try took.")
    error: str | None = column("What went wrong in the row, up to 4,000 characters.")

    @field
    def status(self) -> ScenarioStatus:
        """How the row ended."""
        return ScenarioStatus(self.row.status)

    @field
    def example(self) -> str | None:
        """The row's values, as in `days: 30, fine: 2`."""
        return _values(self.row.example)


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
    rows_run: int = column("How many of an outline's rows have a result, from any import; 1 for a plain scenario.")
    rows_passed: int = column("How many of the reported rows passed.")
    rows_missing: int = column("How many of an outline's rows in this pass have no result.")
    outdated: bool = column("Whether the scenario's steps or examples changed after the import.")
    flaky: bool = column("Whether the scenario's history has a pass on retry, or a pass and a failure on one commit.")
    flaky_commit: str | None = column("The newest commit on which the scenario was flaky.")
    failing_since: datetime | None = column("When the scenario first went wrong since it last passed.")
    failing_since_commit: str | None = column("The commit on which the scenario first went wrong since it last passed.")
    usual_duration_ms: float | None = column("How long a pass used to take; null unless it has become slower.")
    recent_duration_ms: float | None = column("How long a pass takes now; null unless it has become slower.")

    @field
    def rows(self, info: Info) -> list[RowResult]:
        """The result of each row of an outline, in the order of its Examples; empty for a plain scenario."""
        info.context.spend(len(self.row.stored_rows))
        return [RowResult(row=row) for row in self.row.rows if row.example]

    @field
    def scenario(self) -> Scenario:
        """The result's scenario as it stands now."""
        return Scenario(row=self.row.scenario)

    @field
    def source(self) -> ResultImport:
        """The bundle or report that the result came in."""
        return ResultImport(row=self.row.source)
