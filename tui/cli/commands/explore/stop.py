"""End a session."""

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.explorations import EXPLORATION_STOP
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.notation import short
from wayline.tui.printing import say


@click.command("stop", epilog="Example: wayline explore stop 3f2a")
@click.argument("id")
@json_option
def command(id: str, as_json: bool) -> None:
    """End a session, which frees its place on the runner. An admin may end anyone's."""
    session = present(remote.mutate(EXPLORATION_STOP(id=id))["exploration"])
    if as_json:
        print_json(_as_json(session))
    else:
        say(f"The session {short(session['id'])} ended {session['ending']}.")
