"""List open sessions."""

import click

from wayline.service.client.operation import members
from wayline.service.client.operations.explorations import EXPLORATIONS, ExplorationRow
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json, when
from wayline.tui.cli.table import print_table
from wayline.tui.notation import short


@click.command("list", epilog="Example: wayline explore list")
@json_option
def command(as_json: bool) -> None:
    """List your open sessions and trial runs. An admin sees everyone's."""
    sessions = remote.get_all(EXPLORATIONS())
    if as_json:
        print_json([_as_json(session) for session in sessions])
        return
    header = ["id", "kind", "runner", "user", "ends", "start url"]
    print_table(header, map(_row, sessions), empty="No session is open. `wayline explore start URL` opens one.")


def _row(session: ExplorationRow) -> list[object]:
    kind = "trial run" if session["trial"] else "session"
    start_url = members(session["browser"])["startUrl"]
    return [
        short(session["id"]),
        kind,
        session["runner"]["name"],
        session["openedBy"],
        when(session["endsAt"]),
        start_url,
    ]


def _as_json(session: ExplorationRow) -> dict[str, object]:
    return {**session, "runner": session["runner"]["name"]}
