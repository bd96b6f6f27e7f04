"""The commands that take a monitor off its runners, and give it back."""

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.incidents import MONITOR_PAUSE, MONITOR_RESUME
from wayline.tui.cli import remote
from wayline.tui.cli.completion import monitor_argument
from wayline.tui.cli.monitors import plain
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import say


@click.command(
    short_help="Stop running a monitor until it is resumed.", epilog="Example: wayline monitor pause checkout"
)
@monitor_argument()
@json_option
def pause(name: str, as_json: bool) -> None:
    """Take a monitor off its runners, and resolve its incidents. Its uptime leaves the pause out."""
    monitor = present(remote.mutate(MONITOR_PAUSE(id=name))["monitor"])
    if as_json:
        print_json(plain(monitor))
    else:
        say(f"Paused {monitor['name']}. `wayline monitor resume {monitor['name']}` runs it again.")


@click.command(short_help="Run a paused monitor again.", epilog="Example: wayline monitor resume checkout")
@monitor_argument()
@json_option
def resume(name: str, as_json: bool) -> None:
    """Give a paused monitor back to its runners."""
    monitor = present(remote.mutate(MONITOR_RESUME(id=name))["monitor"])
    if as_json:
        print_json(plain(monitor))
    else:
        say(f"Resumed {monitor['name']}.")
