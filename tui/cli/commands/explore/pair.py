"""Lend a computer as your own exploration runner."""

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.explorations import PAIRING_CREATE
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.notation import pairing_command
from wayline.tui.printing import progress, say


@click.command("pair", epilog="Example: wayline explore pair")
@json_option
def command(as_json: bool) -> None:
    """Print the command that makes a computer a temporary exploration runner, which only you can use.

    Its code works once, within 10 minutes. That computer needs Wayline and Chromium, but no token.
    """
    from wayline.service.client.address import find_address

    made = remote.mutate(PAIRING_CREATE())
    to_run = pairing_command(find_address().url, present(made["code"]))
    if as_json:
        print_json({"code": made["code"], "expiresAt": made["expiresAt"], "command": to_run})
    else:
        progress("Run this within 10 minutes on the computer that can reach your pages. It works once.")
        say(to_run)
