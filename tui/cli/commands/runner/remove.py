"""Take a runner that is gone off the lists."""

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.runners import RUNNER_REMOVE
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import say


@click.command("remove", epilog="Example: wayline runner remove probe-1")
@click.argument("name")
@json_option
def command(name: str, as_json: bool) -> None:
    """Take a runner off the lists and out of the metrics. Its runs stay, and it comes back if it checks in again."""
    runner = present(remote.mutate(RUNNER_REMOVE(id=name))["runner"])
    if as_json:
        print_json({**runner, "status": runner["status"].lower()})
    else:
        say(f"Removed {runner['name']}. `wayline token revoke {runner['name']}` keeps it from coming back.")
