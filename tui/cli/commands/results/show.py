"""Show the scenarios in a Cucumber report or an evidence bundle."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.core.text import counted
from wayline.tui.cli.commands.results import features_option
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.table import print_table
from wayline.tui.printing import say
from wayline.tui.result_words import gist

if TYPE_CHECKING:
    from wayline.service.core.reports.bundle import Results
    from wayline.service.core.reports.model import Report, ScenarioResult

_ERROR_LINES = 5


@click.command(epilog="Example: wayline results show target/cucumber.json --features src/test/resources")
@click.argument("path", type=click.Path(path_type=Path))
@features_option
@json_option
def command(path: Path, features: Path | None, as_json: bool) -> None:
    """Show the results in PATH: Cucumber Messages, Cucumber JSON, or a bundle. Needs no server."""
    from wayline.service.core.reports.bundle import read_results
    from wayline.service.core.reports.on_disk import hold_to_features

    results = read_results(path)
    hold_to_features(results.reports.values(), features)
    if as_json:
        print_json(_as_json(results))
        return
    if evidence := results.evidence:
        say(", ".join(filter(None, (evidence.os, evidence.commit_sha, evidence.cli_version, evidence.run_url))))
    for name, report in results.reports.items():
        _print(name, report)


def _as_json(results: "Results") -> dict[str, object]:
    reports = results.reports.items()
    return {
        "scenarios": [each.model_dump() | {"pass": name} for name, report in reports for each in report.scenarios],
        "passes": [
            {"name": name, "outcome": report.outcome, "counts": report.counts}
            | report.model_dump(mode="json", exclude={"scenarios"})
            for name, report in reports
        ],
        "evidence": results.evidence and results.evidence.model_dump(mode="json"),
    }


def _print(name: str | None, report: "Report") -> None:
    rows = [
        (each.status, each.name, _place(each), each.attempts, f"{each.duration_ms / 1000:.2f}s")
        for each in report.scenarios
    ]
    print_table(("status", "scenario", "place", "attempts", "time"), rows, empty="No scenario ran.")
    for each in report.scenarios:
        if each.status not in {"passed", "skipped"}:
            say(f"\n{_place(each)}: {each.name}", "red")
            for step in [step for step in each.steps if step.status == each.status][:1]:
                say(f"  {step.status}: {step.keyword} {step.text}".rstrip())
            for text in gist(each.error, _ERROR_LINES):
                say(f"  {text}")
    for error in report.errors:
        say(f"\nOutside any scenario: {error}", "red")
    counts = "".join(f", {count:,} {status}" for status, count in report.counts.items() if count and status != "total")
    summary = f"{report.outcome}: {counted(len(report.scenarios), 'scenario')}{counts}"
    say(f"\n{name or 'The run'} {summary}", "green" if report.outcome == "passed" else "red")


def _place(result: "ScenarioResult") -> str:
    return f"{result.path}:{result.line}" if result.line else result.path
