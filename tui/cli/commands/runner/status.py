"""Show this host's runners, with no need of the service."""

import time
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import click

from wayline.service.core.errors import NotFound
from wayline.service.host import settings
from wayline.tui.cli.output import json_option, print_json, when
from wayline.tui.cli.remote import Data
from wayline.tui.cli.table import print_table
from wayline.tui.labels import show_labels
from wayline.tui.notation import span
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.workers.runner.folder import Folder
    from wayline.workers.runner.status import Status


@click.command("status", epilog="Example: ssh probe-1 wayline runner status")
@json_option
def command(as_json: bool) -> None:
    """Show the schedule, last results and spool of each runner that has run with this WAYLINE_HOME."""
    from wayline.workers.runner.folder import STATUS, folders_of
    from wayline.workers.runner.status import Status

    home = settings.home()
    runners = [_described(status, folder) for folder in folders_of(home) if (status := folder.read(STATUS, Status))]
    if not runners:
        raise NotFound(f"no runner has run in {home}; start one with `wayline runner`, or set WAYLINE_HOME to its home")
    if as_json:
        print_json(runners)
        return
    for position, runner in enumerate(runners):
        if position:
            say()
        _show(runner)


def _described(status: "Status", folder: "Folder") -> Data:
    from wayline.service.core.monitors.schedule import Schedule
    from wayline.workers.runner.folder import REFUSED, SPOOL

    running = status.process.alive
    described = status.model_dump(mode="json", exclude={"format", "process"})
    for monitor in described["monitors"]:
        start = Schedule(monitor["intervalMs"], monitor["offsetMs"]).next_start(time.time())
        monitor["nextRunAt"] = datetime.fromtimestamp(start, UTC).isoformat() if running else None
    return described | {
        "running": running,
        "pid": status.process.pid if running else None,
        "folder": str(folder.path),
        "spooled": status.spooled if running else len(folder.files(SPOOL)),
        "refused": len(folder.files(REFUSED)),
    }


def _show(runner: Data) -> None:
    state = f"running as process {runner['pid']}" if runner["running"] else "not running"
    say(f"{runner['name']} in {runner['project']}: {state}", "green" if runner["running"] else "red")
    say(f"Labels: {show_labels(runner['labels']) or 'none'}; load {runner['load']:.2f}")
    say(f"Service: {runner['url']}, last check-in {when(runner['checkedInAt']) or 'never'}")
    counts = f"{runner['spooled']:,} waiting, {runner['refused']:,} set aside, {runner['dropped']:,} dropped"
    say(f"Spool: {counts}, in {runner['folder']}")
    for problem in runner["problems"]:
        say(f"Problem: {problem}", "yellow")
    header = ["monitor", "every", "next run", "last run", "result", "skipped", "error"]
    print_table(header, map(_row, runner["monitors"]), empty="No monitor selects it.")


def _row(monitor: Data) -> list[object]:
    last = monitor["lastRun"] or {}
    schedule = [span(monitor["intervalMs"] / 1000), when(monitor["nextRunAt"]), when(last.get("startedAt"))]
    return [monitor["name"], *schedule, last.get("result"), monitor["skipped"], last.get("error")]
