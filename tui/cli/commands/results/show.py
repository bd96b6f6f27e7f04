"""Show the scenarios in a Cucumber report or an evidence bundle."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.core.text import counted
from wayline.tui.cli.commands.results import features_option
from wayline.tui.cli.missing_results import print_missing
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.table import print_table
from wayline.tui.printing import say
from wayline.tui.result_words import gist

if TYPE_CHECKING:
    from wayline.service.core.results.model import ExecutionResult, ScenarioResult
    from wayline.service.host.report_files import Results

_ERROR_LINES = 5


@click.command(epilog="Example: wayline results show target/cucumber.json --features src/test/resources")
@click.argument("path", type=click.Path(path_type=Path))
@features_option
@json_option
def command(path: Path, features: Path | None, as_json: bool) -> None:
    """Show the results in PATH: Cucumber Messages, Cucumber JSON, Behat's JSON, or a bundle. Needs no server."""
    from wayline.service.host.report_files import read_results
    from wayline.service.host.reported_features import hold_to_features

    results = read_results(path)
    missing = hold_to_features(results.passes, features)
    if as_json:
        print_json(_as_json(results) | {"missing": [asdict(scenario) for scenario in missing]})
        return
    if index := results.index:
        say(", ".join(filter(None, (index.os, index.commit_sha, index.cli_version, index.run_url))))
    for name, report in results.passes.items():
        _print(name, report)
    print_missing(missing)


def _as_json(results: "Results") -> dict[str, object]:
    from wayline.service.core.results.json_forms import reported_json, reported_scenario_json

    reports = results.passes.items()
    return {
        "scenarios": [
            reported_scenario_json(scenario) | {"pass": name, "flaky": scenario.flaky}
            for name, report in reports
            for scenario in report.scenarios
        ],
        "passes": [
            {"name": name, "outcome": report.result, "counts": report.counts} | reported_json(report)
            for name, report in reports
        ],
        "evidence": results.index and results.index.model_dump(mode="json"),
    }


def _print(name: str | None, report: "ExecutionResult") -> None:
    rows = [
        (_status(scenario), scenario.name, _place(scenario), scenario.attempts, f"{scenario.duration_ms / 1000:.2f}s")
        for scenario in report.scenarios
    ]
    print_table(("status", "scenario", "place", "attempts", "time"), rows, empty="No scenario ran.")
    for scenario in report.scenarios:
        if scenario.status not in {"passed", "skipped"}:
            say(f"\n{_place(scenario)}: {scenario.name}", "red")
            for step in [step for step in scenario.parts if step.status == scenario.status][:1]:
                say(f"  {step.status}: {step.keyword.strip()} {step.text}".rstrip())
            for text in gist(str(scenario.error or ""), _ERROR_LINES):
                say(f"  {text}")
    for error in report.outside_errors:
        say(f"\nOutside any scenario: {error}", "red")
    counts = "".join(f", {count:,} {status}" for status, count in report.counts.items() if count and status != "total")
    if flaky := sum(scenario.flaky for scenario in report.scenarios):
        counts += f"; {flaky:,} flaky"
    summary = f"{report.result}: {counted(len(report.scenarios), 'scenario')}{counts}"
    say(f"\n{name or 'The run'} {summary}", "green" if report.result == "passed" else "red")


def _status(result: "ScenarioResult") -> str:
    return "passed, flaky" if result.flaky else result.status


def _place(result: "ScenarioResult") -> str:
    return f"{result.path}:{result.line}" if result.line else result.path
