"""Run a fragment of script in a session."""

import sys

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.explorations import EXPLORATION_DO
from wayline.service.core.text import decode
from wayline.tui.cli import remote
from wayline.tui.cli.exploring import exit_by, look_option, show_page
from wayline.tui.cli.files import read_given
from wayline.tui.cli.output import json_option


@click.command("do", epilog="""Example: wayline explore do 3f2a 'app.click({ role: "link", name: "Cart" })'""")
@click.argument("id")
@click.argument("fragment", default="")
@look_option
@json_option
def command(id: str, fragment: str, look: bool, as_json: bool) -> None:
    """Run FRAGMENT on the session's page, for up to 30 s, and print the snapshot, its output and its outcome.

    With - the fragment is read from standard input. With none, the page is only shown.

    Exits with 0 if it passed, 1 if the page failed it, and 3 if the fragment or the runner is broken.
    """
    if fragment == "-":
        fragment = decode("standard input", read_given(sys.stdin.buffer))
    page = present(remote.mutate(EXPLORATION_DO(id=id, fragment=fragment, look=look))["page"])
    show_page(page, as_json)
    exit_by(page["result"])
