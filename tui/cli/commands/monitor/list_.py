"""List the deployed monitors."""

import click

from wayline.service.client.operations.monitors import MONITORS, MonitorRow
from wayline.tui.cli import remote
from wayline.tui.cli.monitors import plain, strip
from wayline.tui.cli.output import json_option, print_json, when, words
from wayline.tui.cli.table import print_table
from wayline.tui.notation import span


@click.command("list", epilog="Example: wayline monitor list --failing")
@click.option("--failing", is_flag=True, help="Only those whose latest run on some runner did not pass.")
@click.option("--outdated", is_flag=True, help="Only those whose journey has moved on.")
@click.option("--runner", metavar="NAME", help="Only those on this runner.")
@click.option("--search", default="", metavar="WORDS", help="In names, owners and descriptions.")
@json_option
def command(failing: bool, outdated: bool, runner: str | None, search: str, as_json: bool) -> None:
    """List the project's monitors. In RECENT, oldest first, a dot is a pass, F a failure and E an error."""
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
