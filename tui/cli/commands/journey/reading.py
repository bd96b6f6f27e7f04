"""The commands that list and show journeys and their versions."""

import click

from wayline.service.client.operations.journeys import (
    JOURNEY,
    JOURNEY_COMPARISON,
    JOURNEY_HISTORY,
    JOURNEYS,
    ListedJourney,
)
from wayline.service.client.operations.schema_types import JourneyStatus
from wayline.tui.cli import remote
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.journeys import print_journey
from wayline.tui.cli.output import as_enum, json_option, print_json, when, words
from wayline.tui.cli.table import print_table
from wayline.tui.notation import short
from wayline.tui.printing import say

_SIGNS = {"KEPT": (" ", None), "ADDED": ("+", "green"), "REMOVED": ("-", "red"), "MOVED": ("~", "yellow")}
_VERSION = click.IntRange(1, 2**31 - 1)


@click.command("list", epilog="Example: wayline journey list --status stale")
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
def list_(
    status: JourneyStatus | None, persona: str | None, implemented: bool | None, search: str, as_json: bool
) -> None:
    """List journeys."""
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


@click.command(epilog='Example: wayline journey show "Buy a product"')
@journey_argument
@json_option
def show(id: str, as_json: bool) -> None:
    """Show a journey's steps, what changed in them, and its open feedback."""
    print_journey(remote.get(JOURNEY(id=id)), as_json)


@click.command(epilog='Example: wayline journey history "Buy a product"')
@journey_argument
@json_option
def history(id: str, as_json: bool) -> None:
    """List a journey's versions."""
    versions = remote.get(JOURNEY_HISTORY(id=id))["versions"]["nodes"]
    if as_json:
        print_json(versions)
        return
    rows = [
        (
            version["version"],
            when(version["createdAt"]),
            version["createdBy"],
            len(version["steps"]),
            version["summary"],
        )
        for version in versions
    ]
    print_table(["version", "when", "by", "steps", "change"], rows, empty="No versions.")


@click.command(epilog='Example: wayline journey diff "Buy a product" 2 5')
@journey_argument
@click.argument("old", type=_VERSION)
@click.argument("new", type=_VERSION, required=False)
@json_option
def diff(id: str, old: int, new: int | None, as_json: bool) -> None:
    """Compare a version's steps with another's, by default the current one."""
    steps = remote.get(JOURNEY_COMPARISON(id=id, old=old, new=new))["comparison"]
    if as_json:
        print_json(steps)
        return
    for step in steps:
        sign, colour = _SIGNS[step["change"]]
        origin = f" (was step {step['oldPosition']})" if step["change"] == "MOVED" else ""
        say(f"{sign} {step['newPosition'] or '':>3}  {step['name']}{origin}", colour)
