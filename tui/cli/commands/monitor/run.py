"""Run a monitor once, now."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.core.errors import BadInput
from wayline.service.host.disk import find_root, read_file
from wayline.tui.cli.monitors import COLOURS, show_attempt, show_origin, show_page_facts, show_step, verdict
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.run_folder import save_local_run
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.core.monitors.read import MonitorFile
    from wayline.service.core.results.runs import RunResult
    from wayline.workers.engine_api.monitors import StepEvent


@click.command(
    "run",
    short_help="Run a monitor once, now.",
    epilog="Example: wayline monitor run monitors/checkout.toml --out runs/checkout",
)
@click.argument("monitor", metavar="FILE|NAME")
@click.option("--runner", metavar="R", help="With NAME: only on this runner.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write result.json here, and a screenshot and a snapshot of each step.",
)
@click.option("--step", metavar="NAME", help="Stop after this step.")
@click.option("--headed", is_flag=True, help="Show the browser's window.")
@click.option("--repeat", type=click.IntRange(min=1), metavar="N", help="Run N times on one warm browser.")
@json_option
def command(
    monitor: str,
    runner: str | None,
    out: Path | None,
    step: str | None,
    headed: bool,
    repeat: int | None,
    as_json: bool,
) -> None:
    """Run the monitor in FILE on this machine, with a runner's bounds and host guard. Needs no server.

    Given the NAME of a deployed monitor instead, run it now on its runners, leaving its state and metrics alone.

    Exits with 0 if it passed, 1 if the target failed it, and 3 if the script or the browser is broken.
    """
    if monitor.endswith(".toml"):
        if runner:
            raise BadInput("--runner goes with the name of a deployed monitor; a file runs on this machine")
        _run_file(monitor, out, step, headed, repeat, as_json)
    elif Path(monitor).name != monitor or out or step or headed or repeat:
        raise BadInput(f"{monitor} is not a monitor file: its name must end in .toml")
    else:
        _run_deployed(monitor, runner, as_json)


def _run_deployed(name: str, runner: str | None, as_json: bool) -> None:
    from wayline.service.core.results.verdicts import EXIT_STATUS, worst
    from wayline.tui.cli.remote import with_client
    from wayline.tui.cli.run_now import request_json, request_verdict, run_now

    requests = with_client(lambda client: run_now(client, name, runner, quiet=as_json))
    if as_json:
        print_json([request_json(request) for request in requests])
    sys.exit(EXIT_STATUS[worst(map(request_verdict, requests))])


def _run_file(
    monitor: str, out: Path | None, step: str | None, headed: bool, repeat: int | None, as_json: bool
) -> None:
    import asyncio

    from wayline.service.core.results.verdicts import EXIT_STATUS, worst
    from wayline.service.sandbox.monitor_check import checked_monitor

    file = checked_monitor(monitor, read_file(Path(monitor)))
    for warning in file.warnings():
        progress(str(warning), "yellow")
    if file.monitor.spec.suite:
        from wayline.tui.cli.suite_run import stop_on_signals

        if step or headed:
            raise BadInput(f"--step and --headed are for a script, and {monitor} names a suite")
        stop_on_signals()
    folders = _folders(out, repeat)
    results = asyncio.run(_run(file, folders, step, headed, quiet=as_json))
    if as_json:
        print_json([result.model_dump() for result in results] if repeat else results[0].model_dump())
    elif repeat:
        say(f"{sum(result.result == 'passed' for result in results)} of {repeat} runs passed")
    sys.exit(EXIT_STATUS[worst(result.result for result in results)])


def _folders(out: Path | None, repeat: int | None) -> list[Path | None]:
    """Where each run's evidence goes. A folder that cannot be made stops the command before any run."""
    if out is None:
        return [None] * (repeat or 1)
    out.mkdir(parents=True, exist_ok=True)
    return [out / f"run-{number:03}" for number in range(1, repeat + 1)] if repeat else [out]


async def _run(
    file: "MonitorFile", folders: list[Path | None], step: str | None, headed: bool, *, quiet: bool
) -> list["RunResult"]:
    from wayline.workers.engine_api.monitors import RunOptions
    from wayline.workers.engines.choice import Engines
    from wayline.workers.engines.retries import run_with_retries

    results = []
    async with Engines(headed=headed, checkout=find_root(Path(file.path).parent) or Path.cwd()) as engines:
        for folder in folders:
            options = RunOptions(
                evidence="steps" if folder else "none",
                stop_after=step,
                on_step=_show_step if len(folders) == 1 else None,
            )
            run = await run_with_retries(engines, file.monitor.spec, options)
            if folder:
                save_local_run(folder, run)
            if not quiet:
                _report(file, run.result, folder)
            results.append(run.result)
    return results


async def _show_step(event: "StepEvent") -> None:
    show_step(event.status, event.duration_ms, event.name)


def _report(file: "MonitorFile", result: "RunResult", folder: Path | None) -> None:
    for number, attempt in enumerate(result.earlier_attempts, 1):
        show_attempt(number, attempt.result, attempt.error.message if attempt.error else None)
    if result.output:
        say(result.output.rstrip("\n"))
    if result.error:
        say(str(file.problem(result.error.message, result.error.line)), COLOURS[result.result])
        source = file.monitor.metadata.source
        if origin := source and result.failed_step and source.step(result.failed_step):
            show_origin(origin.gherkin_step, origin.scenario_name, origin.promise_ids)
    show_page_facts(((step.name, step) for step in result.steps), result.page)
    if result.degraded:
        say(f"Degraded: {result.degraded}", "yellow")
    ending = verdict(result.result, flaky=result.flaky, degraded=result.degraded is not None)
    evidence = f"; evidence in {folder}" if folder else ""
    say(f"{file.monitor.name}: {ending} in {result.duration_ms:,} ms{evidence}", COLOURS[result.result])
