"""Attach a Cucumber report or an evidence bundle to the project's scenarios."""

import platform
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.results import RESULTS_IMPORT, ImportSummary
from wayline.service.client.operations.schema_types import ReportedScenarioInput, ReportInput, ScenarioStatus
from wayline.service.core.errors import BadInput
from wayline.service.core.text import counted
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.waiting import waiting
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.service.core.reports.provenance import Provenance
    from wayline.service.core.results.model import ExecutionResult, ScenarioResult
    from wayline.service.host.report_files import Results

_LISTED = 20
_STATUSES: dict[str, ScenarioStatus] = {status.lower(): status for status in get_args(ScenarioStatus)}


@click.command(epilog="Example: wayline results import target/cucumber.json --os linux")
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--os", metavar="NAME", help="The system that ran them. By default what PATH says, or else this one.")
@click.option(
    "--pass",
    "pass_name",
    type=click.Choice(["gating", "wip"]),
    help="A lone report's pass. By default each scenario's tags decide.",
)
@click.option("--commit", "commit_sha", metavar="SHA", help="The commit under test, where PATH does not say.")
@click.option("--run-url", metavar="URL", help="The CI run, where PATH does not say.")
@json_option
def command(path: Path, pass_name: str | None, as_json: bool, **given: str | None) -> None:
    """Import PATH: a bundle, Cucumber Messages, Cucumber JSON or Behat's JSON. Push the features first.

    Scenarios that passed are marked as implemented. Importing the same results again changes nothing.
    Exits with 1 if no result is for a scenario of the project.
    """
    from wayline.service.core.reports.brief import SharedSteps, check_import_size
    from wayline.service.host.report_files import read_results

    results = read_results(path, SharedSteps().brief)
    if pass_name and None not in results.passes:
        raise BadInput(f"--pass is for a lone report, and {path} names its own passes")
    check_import_size(scenario for report in results.passes.values() for scenario in report.scenarios)
    reports = [_report(name or pass_name, report) for name, report in results.passes.items()]
    origin = _origin(results, given)
    with waiting("Importing"):
        payload = remote.mutate(
            RESULTS_IMPORT(
                reports=reports,
                os=present(origin.os),
                commitSha=origin.commit_sha,
                cliVersion=origin.cli_version,
                runUrl=origin.run_url,
            )
        )
    imported = present(payload["resultImport"])
    if as_json:
        print_json({**imported, "changed": payload["changed"], "markedCount": payload["markedCount"]})
    else:
        _print(imported, payload["changed"], payload["markedCount"])
    click.get_current_context().exit(1 if imported["unmatchedCount"] and not imported["matchedCount"] else 0)


def _origin(results: "Results", given: dict[str, str | None]) -> "Provenance":
    from wayline.service.core.reports.provenance import Provenance, os_name

    origin = Provenance(**results.index.model_dump()) if results.index else Provenance()
    reported = next((report.os for report in results.passes.values() if report.os), platform.system())
    origin.os = origin.os or os_name(reported)
    return origin.model_copy(update={name: value for name, value in given.items() if value})


def _report(pass_name: str | None, report: "ExecutionResult") -> ReportInput:
    return ReportInput(
        passName=pass_name,
        startedAt=report.started_at.isoformat() if report.started_at else None,
        errors=[str(error) for error in report.outside_errors],
        scenarios=[_scenario(result) for result in report.scenarios],
    )


def _scenario(result: "ScenarioResult") -> ReportedScenarioInput:
    from wayline.service.core.results.model import MAX_ERROR_CHARACTERS

    return ReportedScenarioInput(
        path=result.path,
        feature=result.feature,
        name=result.name,
        line=result.line,
        attempts=result.attempts,
        durationMs=result.duration_ms,
        status=_STATUSES[result.status],
        error=str(result.error)[:MAX_ERROR_CHARACTERS] if result.error else None,
        steps=[step.text for step in result.steps],
        listsSteps=result.lists_steps,
        rowLabel=result.row_label,
    )


def _print(imported: ImportSummary, changed: bool, marked_count: int) -> None:
    results = f"{counted(imported['matchedCount'], 'result')} from {imported['os']}"
    if changed:
        say(f"Imported {results}, and marked {counted(marked_count, 'scenario')} as implemented.")
    else:
        say(f"Already imported: {results}. Nothing changed.")
    for error in imported["runErrors"]:
        say(f"Outside any scenario: {error}", "red")
    if count := imported["unmatchedCount"]:
        say(f"{counted(count, 'result')} matched no scenario. If features changed, push and import again.", "yellow")
        for unmatched in imported["unmatched"][:_LISTED]:
            place = ":".join(str(part) for part in (unmatched["path"], unmatched["line"]) if part)
            say(f"  {place}: {unmatched['name']}: {unmatched['reason']}")
        if count > _LISTED:
            say(f"  and {count - _LISTED:,} more, which --json lists")
