"""Run a working copy's monitors against another address, before that is deployed."""

import sys
from pathlib import Path

import click

from wayline.tui.cli.gate_options import clear_junit, jobs_option, junit_option
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import progress


@click.command(
    short_help="Run all monitors here, aimed at another address.",
    epilog="Example: wayline monitor test --base-url https://preview.example.com/ --junit monitors.xml",
)
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--base-url", metavar="URL", help="The address to aim at, in place of the target's.")
@click.option("--target", "target_name", metavar="NAME", help="A [targets.NAME] of wayline.toml; by default [target].")
@click.option("--skip-suites", is_flag=True, help="Pass without the monitors of suites, which cannot be aimed.")
@jobs_option(default=4, help="Run N monitors at once.")
@junit_option
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write report.html here, and a folder for each monitor with its result and its failing step's evidence.",
)
@json_option
def test(
    paths: tuple[Path, ...],
    base_url: str | None,
    target_name: str | None,
    skip_suites: bool,
    jobs: int,
    junit_file: Path | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Run monitors on this machine, aimed at another address. Needs no server, and sends nothing to their own.

    A PATH is a file or a folder; the default is the working copy's monitors. The exit status is the worst of theirs:
    0 if all passed, 1 if the application failed one, and 3 if a script or the browser is broken. A monitor of a
    suite cannot be aimed, so it gives 2 unless --skip-suites accepts that it is left out.
    """
    import asyncio

    from wayline.service.core.errors import BadFiles, BadInput
    from wayline.service.core.results.verdicts import EXIT_STATUS, worst
    from wayline.service.host import disk
    from wayline.service.sandbox.monitor_check import check_monitors
    from wayline.tui.cli.commands.monitor.files import read_monitor_files
    from wayline.tui.cli.monitor_gate import MonitorGate, monitors_in, sum_up, write_reports
    from wayline.workers.testing import local

    clear_junit(junit_file)
    root = local.find_root(paths)
    target = local.choose_target(root, target_name, base_url)
    check = check_monitors(read_monitor_files(paths))
    if check.errors:
        raise BadFiles(check.errors)
    files = [file for file in check.valid.values() if file.monitor.spec.browser or file.monitor.spec.http]
    left_out = [file for file in check.valid.values() if file not in files]
    for file in left_out:
        progress(f"{file.path} is left out: its suite chooses its own address.", "yellow")
    if not files:
        raise BadInput("none of these monitors can be aimed at another address")
    if out:
        out.mkdir(parents=True, exist_ok=True)
    gate = MonitorGate(target, disk.project_file(root), jobs, keeps_evidence=bool(out), to_stderr=as_json)
    runs = asyncio.run(gate.run(files, monitors_in(root) if paths else []))
    write_reports(runs, left_out, junit_file, out)
    sum_up(runs, left_out, to_stderr=as_json)
    if as_json:
        skipped = [{"monitor": file.monitor.name, "result": "skipped", "path": file.path} for file in left_out]
        print_json([*(run.as_json() for run in runs), *skipped])
    status = EXIT_STATUS[worst(run.result.result for run in runs)]
    if left_out and not (status or skip_suites):
        way_on = "aim the suite yourself and use `wayline monitor run FILE`, and give --skip-suites here"
        progress(f"Not all monitors were tested: {way_on}.", "red")
        status = 2
    sys.exit(status)
