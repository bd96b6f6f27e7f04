"""Arguments that the shell completes from the service."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import Call, Connection, Node
from wayline.service.client.operations.names import JOURNEY_NAMES, MONITOR_NAMES
from wayline.service.core.errors import WaylineError
from wayline.service.core.text import printable
from wayline.tui.cli import remote
from wayline.tui.cli.output import F
from wayline.tui.notation import short

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_TIMEOUT = 3


def journey_argument(command: F) -> F:
    return click.argument("id", shell_complete=_journeys)(command)


def monitor_argument(*, required: bool = True) -> Callable[[F], F]:
    return click.argument("name", required=required, shell_complete=_monitors)


def _journeys(_context: click.Context, _parameter: click.Parameter, typed: str) -> list["CompletionItem"]:
    """The journeys that match what was typed, by id, because the shell would read a name as code."""
    from click.shell_completion import CompletionItem

    return [
        CompletionItem(short(journey["id"]), help=" ".join(printable(journey["name"]).split()))
        for journey in _fetch(JOURNEY_NAMES())
        if journey["id"].startswith(typed) or typed.casefold() in journey["name"].casefold()
    ]


def _monitors(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    return [monitor["name"] for monitor in _fetch(MONITOR_NAMES()) if monitor["name"].startswith(typed)]


def _fetch(call: Call[Connection[Node]]) -> list[Node]:
    import asyncio

    try:
        return remote.with_client(lambda client: asyncio.wait_for(client.all(call), _TIMEOUT))
    except (WaylineError, TimeoutError):
        return []
