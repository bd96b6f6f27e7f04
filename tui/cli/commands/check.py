"""Check features, tags and step definitions without running them."""

import gc
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.core.text import counted
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.waiting import waiting
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.core.contract.findings import CheckReport, Finding

_KEYS = ("code", "severity", "path", "line", "message")
_COLOURS = {"error": "red", "warning": "yellow", "info": None}


@click.command(epilog="Example: wayline check features --steps src/test/java")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--steps",
    multiple=True,
    metavar="PATH",
    type=click.Path(path_type=Path),
    help="A file or folder of step definitions; may be repeated. By default they are looked for.",
)
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "github"]),
    default="text",
    help="github prints annotations for GitHub Actions.",
)
@click.option("--quiet", "-q", is_flag=True, help="Leave findings that are only information out of the text.")
@click.option(
    "--baseline",
    "records_baseline",
    is_flag=True,
    help="Record today's findings in wayline-baseline.json. Later checks fail only on new ones.",
)
@click.option("--no-baseline", "ignores_baseline", is_flag=True, help="Also show the findings that the baseline has.")
@json_option
def command(
    paths: tuple[Path, ...],
    steps: tuple[Path, ...],
    style: str,
    quiet: bool,
    records_baseline: bool,
    ignores_baseline: bool,
    as_json: bool,
) -> None:
    """Check the features under each PATH, or in the whole working copy, against the scenario contract.

    Reads definitions in Java, Kotlin, JavaScript, TypeScript, Python, Ruby, Go, PHP and C#, and binds them as your
    Cucumber runner's configuration does. Exits with 1 if a finding is an error.
    """
    from wayline.service.core.contract.check import check
    from wayline.service.host.baseline_file import BaselineFile
    from wayline.tui.cli.check_inputs import check_inputs

    if records_baseline and ignores_baseline:
        raise click.UsageError("--baseline and --no-baseline cannot be given together")
    # The check makes many small objects and no cycles: looking for those would take a fifth of its time.
    gc.disable()
    with waiting("Checking"):
        suites, severity = check_inputs(paths, steps, base=Path.cwd())
        report = check(suites, severity, place=str(paths[0]) if paths else ".")
    gc.freeze()  # The interpreter looks for cycles once more when it ends.
    baseline = BaselineFile.for_paths(paths, Path.cwd())
    if records_baseline and report.features:
        baseline.record(report, suites)
        progress(f"Today's findings are recorded in {baseline.shown}. Commit that file.")
    if not ignores_baseline:
        report = baseline.apply(report)
    if as_json or style == "json":
        print_json(_as_json(report))
    else:
        show = _annotate if style == "github" else _print
        for finding in report.findings:
            if not quiet or finding.severity != "info":
                show(finding)
        _sum_up(report)
    click.get_current_context().exit(0 if report.passed else 1)


def _as_json(report: "CheckReport") -> dict[str, object]:
    return {
        "features": report.features,
        "scenarios": report.scenarios,
        "definitions": report.definitions,
        "stepsChecked": report.steps_checked,
        "baselined": report.baselined,
        "findings": [{key: getattr(finding, key) for key in _KEYS} for finding in report.findings],
    }


def _print(finding: "Finding") -> None:
    line = f"{finding.path}:{finding.line}: {finding.severity} {finding.code}: {finding.message}"
    say(line.replace("\n", "\\n"), _COLOURS[finding.severity])


def _annotate(finding: "Finding") -> None:
    from wayline.tui.cli.annotations import annotate

    level = "notice" if finding.severity == "info" else finding.severity
    annotate(level, Path(finding.path), finding.line, finding.code, finding.message)


def _sum_up(report: "CheckReport") -> None:
    if unchecked := report.features_with_unchecked_steps:
        progress(
            f"Steps were not checked in {counted(unchecked, 'feature')}: their definitions were not found or not read. "
            "Name them with --steps PATH.",
            "yellow",
        )
    known = f", {report.baselined:,} in the baseline" if report.baselined else ""
    say(
        f"{counted(report.scenarios, 'scenario')} in {counted(report.features, 'feature')}, "
        f"{counted(report.definitions, 'definition')}: {counted(report.count('error'), 'error')}, "
        f"{counted(report.count('warning'), 'warning')}, {report.count('info'):,} for information{known}",
        "green" if report.passed else "red",
    )
