"""Compare a version's steps with another's, by default the current one."""

import click

from wayline.service.client.operations.journeys import JOURNEY_COMPARISON
from wayline.tui.cli import remote
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import say

_SIGNS = {"KEPT": (" ", None), "ADDED": ("+", "green"), "REMOVED": ("-", "red"), "MOVED": ("~", "yellow")}
_VERSION = click.IntRange(1, 2**31 - 1)


@click.command(help=__doc__, epilog='Example: wayline journey diff "Buy a product" 2 5')
@journey_argument
@click.argument("old", type=_VERSION)
@click.argument("new", type=_VERSION, required=False)
@json_option
def command(id: str, old: int, new: int | None, as_json: bool) -> None:
    steps = remote.get(JOURNEY_COMPARISON(id=id, old=old, new=new))["comparison"]
    if as_json:
        print_json(steps)
        return
    for step in steps:
        sign, colour = _SIGNS[step["change"]]
        origin = f" (was step {step['oldPosition']})" if step["change"] == "MOVED" else ""
        say(f"{sign} {step['newPosition'] or '':>3}  {step['name']}{origin}", colour)
