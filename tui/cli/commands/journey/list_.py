"""List journeys."""

from typing import Any

import click

from wayline.service.client.operations.journeys import JOURNEYS
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.table import print_table
from wayline.tui.notation import short


@click.command(help=__doc__, epilog="Example: wayline journey list --status stale")
@click.option(
    "--status", type=click.Choice(["draft", "approved", "stale", "archived"], False), help="Default: not archived."
)
@click.option("--persona", help="Only this persona's.")
@click.option("--implemented/--not-implemented", default=None, help="Whether all of its scenarios are implemented.")
@click.option("--search", default="", help="Only those with these words in name or persona.")
@json_option
def command(status: str | None, as_json: bool, **filters: Any) -> None:
    journeys = remote.get_all(JOURNEYS, status=status and status.upper(), **filters)
    if as_json:
        print_json(journeys)
        return
    empty = "No journeys here. `wayline journey save` or `wayline journey discover` makes one."
    print_table(
        ["id", "name", "persona", "status", "version", "implemented", "test"], [*map(_row, journeys)], empty=empty
    )


def _row(journey: remote.Data) -> tuple[object, ...]:
    steps, missing = len(journey["steps"]), len(journey["readiness"]["missing"])
    about = (short(journey["id"]), journey["name"], journey["persona"], journey["status"].lower(), journey["version"])
    return (*about, f"{steps - missing}/{steps}", journey["testState"].lower().replace("_", " "))
