"""Drive a browser on a runner, to write monitors."""

import json
import sys
from pathlib import Path

import click

from wayline.service.client.operation import members, present
from wayline.service.client.operations.explorations import (
    EXPLORATION_DO,
    EXPLORATION_START,
    EXPLORATION_STOP,
    EXPLORATIONS,
    PAIRING_CREATE,
    ExplorationRow,
)
from wayline.service.client.operations.schema_types import ViewportInput
from wayline.service.core.errors import BadInput
from wayline.service.core.text import decode
from wayline.service.host.disk import read_file
from wayline.tui.cli import remote
from wayline.tui.cli.exploring import exit_by, look_option, runner_option, show_page
from wayline.tui.cli.files import read_given
from wayline.tui.cli.output import json_option, print_json, when
from wayline.tui.cli.table import print_table
from wayline.tui.notation import pairing_command, short
from wayline.tui.printing import progress, say


@click.group(epilog="Example: wayline explore start https://shop.test/")
def command() -> None:
    """Drive a browser on an exploration runner, a fragment of script at a time, to write a monitor."""


@command.command(
    short_help="Open a session.", epilog="Example: wayline explore start https://shop.test/ --allow-host cdn.shop.test"
)
@click.argument("url", required=False)
@click.option("--allow-host", "hosts", multiple=True, metavar="HOST", help="A host that the page may reach besides.")
@click.option(
    "--monitor",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Take the start URL, allowed hosts, viewport and emulation from this monitor file.",
)
@runner_option
@look_option
@json_option
def start(
    url: str | None, hosts: tuple[str, ...], monitor: Path | None, runner: str | None, look: bool, as_json: bool
) -> None:
    """Open URL in a fresh browser context on an exploration runner, and print the page's snapshot.

    The session ends with `explore stop`, after 10 minutes without a request, or after 30 minutes.
    """
    viewport = None
    emulation = {}
    if monitor:
        from wayline.service.core.monitors.read import read_monitor

        browser = read_monitor(str(monitor), read_file(monitor)).monitor.spec.in_browser
        url = url or browser.start_url
        hosts = (*browser.allow_hosts, *hosts)
        viewport = ViewportInput(width=browser.viewport.width, height=browser.viewport.height)
        emulation = browser.model_dump(include={"locale", "timezone", "phone"}, exclude_defaults=True)
    if not url:
        raise BadInput("give the URL to start at, or a monitor file with --monitor")
    started = remote.mutate(EXPLORATION_START(url=url, allowHosts=hosts, viewport=viewport, runner=runner, look=look))
    session = present(started["exploration"])
    page = present(started["page"])
    id, runner_name = session["id"], session["runner"]["name"]
    if emulation and session["open"]:
        fragment = f"app.emulate({json.dumps(emulation)})"
        page = present(remote.mutate(EXPLORATION_DO(id=id, fragment=fragment, look=look))["page"])
    show_page(page, as_json, id=id, runner=runner_name, open=session["open"])
    if not as_json:
        next_step = f"""Next: wayline explore do {short(id)} 'app.click({{ role: "link", name: "…" }})'"""
        say(f"Session {short(id)} on {runner_name}. {next_step}" if session["open"] else "No session was left open.")
    exit_by(page["result"])


@command.command(
    short_help="Run a fragment of script in a session.",
    epilog="""Example: wayline explore do 3f2a 'app.click({ role: "link", name: "Cart" })'""",
)
@click.argument("id")
@click.argument("fragment", default="")
@look_option
@json_option
def do(id: str, fragment: str, look: bool, as_json: bool) -> None:
    """Run FRAGMENT on the session's page, for up to 30 s, and print the snapshot, its output and its outcome.

    With - the fragment is read from standard input. With none, the page is only shown.

    Exits with 0 if it passed, 1 if the page failed it, and 3 if the fragment or the runner is broken.
    """
    if fragment == "-":
        fragment = decode("standard input", read_given(sys.stdin.buffer))
    page = present(remote.mutate(EXPLORATION_DO(id=id, fragment=fragment, look=look))["page"])
    show_page(page, as_json)
    exit_by(page["result"])


@command.command(short_help="End a session.", epilog="Example: wayline explore stop 3f2a")
@click.argument("id")
@json_option
def stop(id: str, as_json: bool) -> None:
    """End a session, which frees its place on the runner. An admin may end anyone's."""
    session = present(remote.mutate(EXPLORATION_STOP(id=id))["exploration"])
    if as_json:
        print_json(_as_json(session))
    else:
        say(f"The session {short(session['id'])} ended {session['ending']}.")


@command.command("list", short_help="List open sessions.", epilog="Example: wayline explore list")
@json_option
def list_(as_json: bool) -> None:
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


@command.command(short_help="Lend a computer as your own exploration runner.", epilog="Example: wayline explore pair")
@json_option
def pair(as_json: bool) -> None:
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
