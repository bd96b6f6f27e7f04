"""How much of the time monitors were up."""

import click

from wayline.service.client.uptime import Subject, UptimeRow, read_uptime
from wayline.service.core.text import percentage
from wayline.tui.cli import remote
from wayline.tui.cli.completion import monitor_argument
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.table import print_table


@click.command(
    short_help="Show uptime by monitor, journey or promise.",
    epilog="Example: wayline monitor uptime checkout --since 7d",
)
@monitor_argument(required=False)
@click.option("--since", default="30d", show_default=True, metavar="WHEN", help="A duration, or a date in UTC.")
@click.option("--by", type=click.Choice(["monitor", "journey", "promise"]), default="monitor", help="What a row is.")
@json_option
def uptime(name: str | None, since: str, by: Subject, as_json: bool) -> None:
    """Show the uptime of every monitor, journey or promise, or of the one called NAME.

    Uptime is the share of the known time that was up. Time without runs, with errors or in maintenance is not known.
    """
    rows = remote.with_client(lambda client: read_uptime(client, by, name, since))
    if as_json:
        print_json([row.as_json(by) for row in rows])
        return
    header = [by, "uptime", "runs", "failed", "errors", "p50 ms", "p95 ms", "incidents"]
    remedy = "Put one in monitors/, then `wayline push`" if by == "monitor" else "`wayline journey promote` makes one"
    print_table(header, map(_cells, rows), empty=f"No monitor counts. {remedy}.")


def _cells(row: UptimeRow) -> list[str]:
    figures = row.figures
    counts = (figures["runs"], figures["failed"], figures["errors"])
    numbers = (*counts, figures["p50Ms"], figures["p95Ms"], figures["incidents"])
    return [row.name, percentage(figures["uptime"]), *("" if number is None else f"{number:,}" for number in numbers)]
