"""Open the terminal UI."""

import sys

import click

from wayline.service.core.errors import BadInput
from wayline.tui.cli.output import json_option


@click.command(epilog="Example: wayline tui runs --readonly")
@click.argument("view", default="journeys")
@click.option("--readonly", is_flag=True, help="Remove every action that writes.")
@json_option
def command(view: str, readonly: bool, as_json: bool) -> None:
    """Open the terminal UI on VIEW, such as inbox, journeys, scenarios, proposals or runs. Press ? there for keys."""
    from wayline.service.client.address import find_address

    if as_json or not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise BadInput("the TUI needs a terminal (over SSH, use `ssh -t`); `wayline watch` prints events as JSON")
    address = find_address()
    from wayline.tui.app import run_app

    run_app(address, view, readonly=readonly)
