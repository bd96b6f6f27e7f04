"""Show a deployed monitor, with its state on each runner."""

import click

from wayline.service.client.operations.monitors import MONITOR, DeployedMonitor, RunnerStateRow
from wayline.tui.cli import remote
from wayline.tui.cli.completion import monitor_argument
from wayline.tui.cli.monitors import COLOURS, plain
from wayline.tui.cli.output import json_option, print_json, when
from wayline.tui.cli.table import print_table
from wayline.tui.notation import short, span
from wayline.tui.printing import say


@click.command("show", epilog="Example: wayline monitor show checkout")
@monitor_argument()
@json_option
def command(name: str, as_json: bool) -> None:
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
    say(f"Selector: {monitor['selector']}{', which matches no runner' if status == 'no_runner' else ''}")
    if source := monitor["source"]:
        outdated = ", which has moved on: this monitor is outdated" if source["outdated"] else ""
        say(f"From version {source['journeyVersion']} of the journey {source['journeyName']}{outdated}")


def _state_row(state: RunnerStateRow) -> list[object]:
    counts = (state["passedRuns"], state["failedRuns"], state["errorRuns"], state["skippedRuns"])
    return [
        state["runner"]["name"],
        (state["result"] or "waiting").lower(),
        short(state["runId"] or ""),
        when(state["startedAt"]),
        when(state["failingSince"]),
        "/".join(map(str, counts)),
        state["error"],
    ]
