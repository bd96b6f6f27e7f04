"""List open sessions."""

import click

from wayline.service.client.operations.explorations import EXPLORATIONS
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json, when
from wayline.tui.cli.table import print_table
from wayline.tui.notation import short


@click.command("list", epilog="Example: wayline explore list")
@json_option
def command(as_json: bool) -> None:
    """List your open sessions and trial runs. An admin sees everyone's."""
    sessions = [it | {"runner": it["runner"]["name"]} for it in remote.get_all(EXPLORATIONS)]
    if as_json:
        print_json(sessions)
        return
    header = ["id", "kind", "runner", "user", "ends", "start url"]
    print_table(header, map(_row, sessions), empty="No session is open. `wayline explore start URL` opens one.")


def _row(it: remote.Data) -> list[object]:
    kind = "trial run" if it["trial"] else "session"
    return [short(it["id"]), kind, it["runner"], it["openedBy"], when(it["endsAt"]), it["browser"]["startUrl"]]
