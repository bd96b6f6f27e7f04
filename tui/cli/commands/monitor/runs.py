"""List a monitor's runs."""

import click

from wayline.service.client.operations.monitors import RUNS, RunRow
from wayline.service.client.operations.schema_types import Result
from wayline.tui.cli import remote
from wayline.tui.cli.completion import monitor_argument
from wayline.tui.cli.monitors import COLOURS, plain_run
from wayline.tui.cli.output import as_enum, json_option, print_json, when
from wayline.tui.cli.table import print_table
from wayline.tui.notation import short


@click.command("runs", epilog="Example: wayline monitor runs checkout --result failed")
@monitor_argument(required=False)
@click.option("--result", type=click.Choice(list(COLOURS)), callback=as_enum, help="Only runs that ended so.")
@click.option("--runner", metavar="NAME", help="Only runs on this runner.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Only the newest N.")
@json_option
def command(name: str | None, result: Result | None, runner: str | None, limit: int | None, as_json: bool) -> None:
    """List the runs that are kept of a monitor, or of all, newest first. `monitor evidence RUN` shows one."""
    runs = remote.get_all(RUNS(monitor=name, runner=runner, result=result), limit=limit)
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
        run["result"].lower(),
        when(run["startedAt"]),
        f"{run['durationMs']:,}",
        run["triggeredBy"],
        run["error"],
    ]
