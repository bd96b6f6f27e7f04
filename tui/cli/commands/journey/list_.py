"""List journeys."""

import click

from wayline.service.client.operations.journeys import JOURNEYS, ListedJourney
from wayline.service.client.operations.schema_types import JourneyStatus
from wayline.tui.cli import remote
from wayline.tui.cli.output import as_enum, json_option, print_json, words
from wayline.tui.cli.table import print_table
from wayline.tui.notation import short


@click.command(help=__doc__, epilog="Example: wayline journey list --status stale")
@click.option(
    "--status",
    type=click.Choice(["draft", "approved", "stale", "archived"], False),
    callback=as_enum,
    help="Default: not archived.",
)
@click.option("--persona", help="Only this persona's.")
@click.option("--implemented/--not-implemented", default=None, help="Whether all of its scenarios are implemented.")
@click.option("--search", default="", help="Only those with these words in name or persona.")
@json_option
def command(
    status: JourneyStatus | None, persona: str | None, implemented: bool | None, search: str, as_json: bool
) -> None:
    journeys = remote.get_all(JOURNEYS(status=status, persona=persona, implemented=implemented, search=search))
    if as_json:
        print_json(journeys)
        return
    empty = "No journeys here. `wayline journey save` or `wayline journey discover` makes one."
    print_table(
        ["id", "name", "persona", "status", "version", "implemented", "test"], [*map(_row, journeys)], empty=empty
    )


def _row(journey: ListedJourney) -> list[object]:
    steps = len(journey["steps"])
    implemented = steps - len(journey["readiness"]["missing"])
    return [
        short(journey["id"]),
        journey["name"],
        journey["persona"],
        journey["status"].lower(),
        journey["version"],
        f"{implemented}/{steps}",
        words(journey["testState"]),
    ]
