"""Stop everything that `wayline up` started."""

import click

from wayline.service.host import settings
from wayline.service.host.system import require_posix
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import say


@click.command(epilog="Example: wayline down")
@json_option
def command(as_json: bool) -> None:
    """Stop everything that `wayline up` started for this WAYLINE_HOME. Its data stays."""
    require_posix()
    from wayline.service.stack import control

    stopped = control.stop(settings.home())
    if as_json:
        print_json({"stopped": stopped})
    else:
        say("Stopped." if stopped else f"Nothing is running for {settings.home()}.")
