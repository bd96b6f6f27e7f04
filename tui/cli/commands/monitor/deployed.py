"""The commands that show deployed monitors and their runs, and roll a monitor back."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.monitors import (
    MONITOR,
    MONITOR_ROLLBACK,
    MONITORS,
    RUN,
    RUNS,
    DeployedMonitor,
    MonitorRow,
    RunDetail,
    RunnerStateRow,
    RunRow,
)
from wayline.service.client.operations.schema_types import Result
from wayline.service.core.text import counted
from wayline.tui.cli import remote
from wayline.tui.cli.completion import monitor_argument
from wayline.tui.cli.monitors import COLOURS, plain, plain_run, save_evidence, show_outcome, show_step, strip, verdict
from wayline.tui.cli.output import as_enum, json_option, print_json, when, words
from wayline.tui.cli.table import print_table
from wayline.tui.cli.transfer import say_monitors
from wayline.tui.notation import short, span
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.command("list", short_help="List the deployed monitors.", epilog="Example: wayline monitor list --failing")
@click.option("--failing", is_flag=True, help="Only those whose latest run on some runner did not pass.")
@click.option("--outdated", is_flag=True, help="Only those whose journey, definitions or target have changed.")
@click.option("--runner", metavar="NAME", help="Only those on this runner.")
@click.option("--search", default="", metavar="WORDS", help="In names, owners and descriptions.")
@json_option
def list_(failing: bool, outdated: bool, runner: str | None, search: str, as_json: bool) -> None:
    """List the project's monitors.

    In RECENT, oldest first, a dot is a pass, ~ a flaky or degraded one, F a failure and E an error.
    """
    monitors = remote.get_all(
        MONITORS(failing=failing or None, outdated=outdated or None, runner=runner, search=search)
    )
    if as_json:
        print_json([plain(monitor) for monitor in monitors])
        return
    is_filtered = failing or outdated or runner or search
    empty = "No monitor matches." if is_filtered else "No monitors. Put one in monitors/, then `wayline push`."
    header = ["name", "status", "every", "runners", "recent", "failing since", "owner"]
    print_table(header, map(_monitor_row, monitors), empty=empty)


def _monitor_row(monitor: MonitorRow) -> list[object]:
    outdated = ", outdated" if monitor["source"] and monitor["source"]["outdated"] else ""
    return [
        monitor["name"],
        words(monitor["status"]) + outdated,
        span(monitor["intervalSeconds"]),
        len(monitor["states"]),
        strip(monitor),
        when(monitor["failingSince"]),
        monitor["owner"],
    ]


@click.command(
    short_help="Show a deployed monitor, with its state on each runner.",
    epilog="Example: wayline monitor show checkout",
)
@monitor_argument()
@json_option
def show(name: str, as_json: bool) -> None:
    """Show a monitor's schedule, its state on each runner, and its last 20 versions."""
    monitor = remote.get(MONITOR(id=name))
    versions = monitor["versions"]["nodes"]
    if as_json:
        print_json(plain({**monitor, "versions": versions}))
        return
    _show_heading(monitor)
    say()
    header = ["runner", "result", "run", "started", "failing since", "passed/failed/error/skipped", "error"]
    print_table(header, map(_state_row, monitor["states"]), empty="It runs nowhere.")
    for runner in (state["runner"] for state in monitor["states"]):
        if runner["overloaded"]:
            say(f"{runner['name']} is overloaded (load {runner['load']:.2f}), and may skip runs.", "yellow")
        if runner["status"] == "SILENT":
            say(f"{runner['name']} no longer checks in.", "yellow")
    say()
    rows = [
        [version["version"], short(version["hash"]), when(version["createdAt"]), version["createdBy"]]
        for version in versions
    ]
    print_table(["version", "content", "written", "by"], rows, empty="")


def _show_heading(monitor: DeployedMonitor) -> None:
    status = monitor["status"].lower()
    say(f"{monitor['name']} · version {monitor['version']} · {status.replace('_', ' ')}", COLOURS.get(status))
    say(" · ".join(filter(None, [monitor["path"], monitor["owner"], monitor["description"]])))
    every, timeout = span(monitor["intervalSeconds"]), span(monitor["timeoutSeconds"])
    say(f"Every {every} for up to {timeout}, at {monitor['startUrl']}")
    if monitor["retries"]:
        say(f"A run that does not pass is tried again, up to {counted(monitor['retries'], 'time')}")
    if monitor["degradedAfterSeconds"]:
        say(f"A pass that takes over {monitor['degradedAfterSeconds']:g}s is degraded")
    say(
        f"Selector: {monitor['selector']}{', which matches no runner that can run it' if status == 'no_runner' else ''}"
    )
    if source := monitor["source"]:
        outdated = f"; it is outdated, as {source['outdatedBecause']}" if source["outdated"] else ""
        say(f"From version {source['journeyVersion']} of the journey {source['journeyName']}{outdated}")


def _state_row(state: RunnerStateRow) -> list[object]:
    counts = (state["passedRuns"], state["failedRuns"], state["errorRuns"], state["skippedRuns"])
    return [
        state["runner"]["name"],
        words(state["status"]),
        short(state["runId"] or ""),
        when(state["startedAt"]),
        when(state["failingSince"]),
        "/".join(map(str, counts)),
        state["error"],
    ]


@click.command(short_help="List a monitor's runs.", epilog="Example: wayline monitor runs checkout --result failed")
@monitor_argument(required=False)
@click.option("--result", type=click.Choice(list(COLOURS)), callback=as_enum, help="Only runs that ended so.")
@click.option("--runner", metavar="NAME", help="Only runs on this runner.")
@click.option("--since", metavar="WHEN", help="Only runs since a duration ago, such as 2h, or since a date in UTC.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Only the newest N.")
@json_option
def runs(
    name: str | None, result: Result | None, runner: str | None, since: str | None, limit: int | None, as_json: bool
) -> None:
    """List the runs that are kept of a monitor, or of all, newest first. `monitor evidence RUN` shows one."""
    runs = remote.get_all(RUNS(monitor=name, runner=runner, result=result, since=since), limit=limit)
    if as_json:
        print_json([plain_run(run) for run in runs])
        return
    header = ["id", "monitor", "runner", "result", "started", "ms", "by", "error"]
    print_table(header, map(_run_row, runs), empty="No runs. `wayline monitor run NAME` starts one now.")


def _run_row(run: RunRow) -> list[object]:
    return [
        short(run["id"]),
        run["monitor"]["name"],
        run["runner"]["name"],
        verdict(run["result"], flaky=run["flaky"], degraded=run["degraded"]),
        when(run["startedAt"]),
        f"{run['durationMs']:,}",
        run["triggeredBy"],
        run["error"],
    ]


@click.command(
    short_help="Show one run, and save its screenshot and snapshot.",
    epilog="Example: wayline monitor evidence 3fa2c1d0 --out failure",
)
@click.argument("run_id", metavar="RUN")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Save its files here.")
@json_option
def evidence(run_id: str, out: Path | None, as_json: bool) -> None:
    """Show a run's steps, output and failing line. A run that did not pass has a screenshot and a snapshot."""
    run, saved = remote.with_client(lambda client: _read_run(client, run_id, out))
    if as_json:
        pieces = [{**piece, "path": str(saved[piece["id"]])} if out else piece for piece in run["evidence"]]
        print_json(plain_run(run) | {"evidence": pieces})
        return
    for step in run["steps"]:
        show_step(step["result"].lower(), step["durationMs"], step["name"])
    show_outcome(run)
    for piece in run["evidence"]:
        say(f"Saved {saved[piece['id']]}" if out else f"--out DIR saves {piece['name']} ({piece['size']:,} bytes)")


async def _read_run(client: "Client", id: str, out: Path | None) -> tuple[RunDetail, dict[str, Path]]:
    """The run, and the file in `out` that each piece of its evidence was saved to, by the piece's id."""
    run = await client.get(RUN(id=id))
    return run, await save_evidence(client, run["evidence"], out) if out else {}


@click.command(
    short_help="Deploy an earlier version of a monitor again.", epilog="Example: wayline monitor rollback checkout 3"
)
@monitor_argument()
@click.argument("version", type=click.IntRange(1, 2**31 - 1), required=False)
@json_option
def rollback(name: str, version: int | None, as_json: bool) -> None:
    """Restore a version of a monitor's file as a new version, and deploy it.

    Without VERSION, that is the one before the current one, or the last of a monitor that was removed.
    """
    payload = remote.mutate(MONITOR_ROLLBACK(id=name, version=version))
    monitor = present(payload["monitor"])
    summary = present(payload["report"])
    if as_json:
        print_json({**monitor, "report": summary})
        return
    say_monitors(summary, diffs=True)
    say(f"`wayline pull` brings {monitor['path']} into your working copy.")
