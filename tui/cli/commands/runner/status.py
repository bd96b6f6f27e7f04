"""Show this host's runners, with no need of the service."""

import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.core.errors import NotFound
from wayline.service.host import settings
from wayline.tui.cli.output import json_option, print_json, when
from wayline.tui.cli.table import print_table
from wayline.tui.labels import show_labels
from wayline.tui.notation import span
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.workers.runner.folder import Folder
    from wayline.workers.runner.status import MonitorStatus, Status

_IN_TOUCH_FOR = timedelta(minutes=3)


@dataclass(frozen=True)
class _LocalRunner:
    """What a runner last wrote of itself, with what its process and its folder show now."""

    status: "Status"
    running: bool
    folder: Path
    spooled: int
    refused: int


@click.command(
    "status",
    short_help="Show this host's runners, with no need of the service.",
    epilog="Example: ssh probe-1 wayline runner status",
)
@click.option("--check", is_flag=True, help="Exit 1 unless one is running and has checked in within 3 minutes.")
@json_option
def command(check: bool, as_json: bool) -> None:
    """Show the schedule, last results and spool of each runner that has run with this WAYLINE_HOME."""
    from wayline.workers.runner.folder import STATUS, folders_of
    from wayline.workers.runner.status import Status

    home = settings.home()
    runners = [_inspect(status, folder) for folder in folders_of(home) if (status := folder.read(STATUS, Status))]
    if not runners:
        raise NotFound(f"no runner has run in {home}; start one with `wayline runner`, or set WAYLINE_HOME to its home")
    if as_json:
        print_json([_as_json(runner) for runner in runners])
    else:
        for position, runner in enumerate(runners):
            if position:
                say()
            _show(runner)
    if check and not any(map(_is_in_touch, runners)):
        raise SystemExit(1)


def _is_in_touch(runner: _LocalRunner) -> bool:
    checked_in_at = runner.status.checked_in_at
    return runner.running and checked_in_at is not None and datetime.now(UTC) - checked_in_at < _IN_TOUCH_FOR


def _inspect(status: "Status", folder: "Folder") -> _LocalRunner:
    from wayline.workers.runner.folder import REFUSED, SPOOL

    running = status.process.alive
    spooled = status.spooled if running else len(folder.files(SPOOL))
    return _LocalRunner(status, running, folder.path, spooled, refused=len(folder.files(REFUSED)))


def _next_run_at(monitor: "MonitorStatus", running: bool) -> str | None:
    from wayline.service.core.monitors.schedule import Schedule

    if not running:
        return None
    start = Schedule(monitor.interval_ms, monitor.offset_ms).next_start(time.time())
    return datetime.fromtimestamp(start, UTC).isoformat()


def _as_json(runner: _LocalRunner) -> dict[str, object]:
    status = runner.status
    monitors = [
        monitor.model_dump(mode="json") | {"nextRunAt": _next_run_at(monitor, runner.running)}
        for monitor in status.monitors
    ]
    return status.model_dump(mode="json", exclude={"format", "process"}) | {
        "monitors": monitors,
        "running": runner.running,
        "pid": status.process.pid if runner.running else None,
        "folder": str(runner.folder),
        "spooled": runner.spooled,
        "refused": runner.refused,
    }


def _show(runner: _LocalRunner) -> None:
    status = runner.status
    state = f"running as process {status.process.pid}" if runner.running else "not running"
    say(f"{status.name} in {status.project}: {state}", "green" if runner.running else "red")
    say(f"Labels: {show_labels(status.labels) or 'none'}; load {status.load:.2f}")
    checked_in = when(status.checked_in_at.isoformat()) if status.checked_in_at else "never"
    say(f"Service: {status.url}, last check-in {checked_in}")
    counts = f"{runner.spooled:,} waiting, {runner.refused:,} set aside, {status.dropped:,} dropped"
    say(f"Spool: {counts}, in {runner.folder}")
    for problem in status.problems:
        say(f"Problem: {problem}", "yellow")
    header = ["monitor", "every", "next run", "last run", "result", "skipped", "error"]
    rows = [_row(monitor, runner.running) for monitor in status.monitors]
    print_table(header, rows, empty="No monitor selects it.")


def _row(monitor: "MonitorStatus", running: bool) -> list[object]:
    schedule = [monitor.name, span(monitor.interval_ms / 1000), when(_next_run_at(monitor, running))]
    if last := monitor.last_run:
        return [*schedule, when(last.started_at.isoformat()), last.result, monitor.skipped, last.error]
    return [*schedule, None, None, monitor.skipped, None]
