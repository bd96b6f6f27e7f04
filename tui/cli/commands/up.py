"""Start the service, its workers and the embedded servers."""

import signal
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from wayline.service.host import settings
from wayline.service.host.system import require_posix
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.stack.control import Stack


@click.command(epilog="Example: WAYLINE_PORT=0 wayline up --detach --json")
@click.option("--detach", "-d", is_flag=True, help="Return once it is ready, and leave it running.")
@json_option
def command(detach: bool, as_json: bool) -> None:
    """Start the service, its workers and the embedded servers, and restart any that dies.

    Data and logs are kept in WAYLINE_HOME, where other commands find the service. WAYLINE_DATABASE_URL and
    WAYLINE_REDIS_URL replace the embedded PostgreSQL and Valkey. WAYLINE_PORT=0 picks a free port.
    """
    require_posix()
    from wayline.service.stack import control

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    stack = control.start(settings.home(), detach=detach, report=progress)
    if detach or stack.was_running:
        _announce(stack, "`wayline down`", as_json)
        return
    try:
        with suppress(KeyboardInterrupt):
            _announce(stack, "Ctrl-C", as_json)
            stack.wait()
    finally:
        stack.stop()
    progress("Stopped.")


def _announce(stack: "Stack", stopped_by: str, as_json: bool) -> None:
    if as_json:
        print_json({"url": stack.url, "token": stack.token, "alreadyRunning": stack.was_running})
        return
    say(f"Wayline is {'already ' if stack.was_running else ''}running at {stack.url}", "green")
    say(f"  Token  {stack.home / 'token'}")
    say(f"  Logs   {stack.home / 'logs'}")
    say(f"{stopped_by} stops it.")
