"""Open a session."""

from pathlib import Path

import click

from wayline.service.client.operations.explorations import EXPLORATION_START
from wayline.service.core.errors import BadInput
from wayline.service.host.disk import read_file
from wayline.tui.cli import remote
from wayline.tui.cli.exploring import exit_by, look_option, runner_option, show_page
from wayline.tui.cli.output import json_option
from wayline.tui.notation import short
from wayline.tui.printing import say


@click.command("start", epilog="Example: wayline explore start https://shop.test/ --allow-host cdn.shop.test")
@click.argument("url", required=False)
@click.option("--allow-host", "hosts", multiple=True, metavar="HOST", help="A host that the page may reach besides.")
@click.option(
    "--monitor",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Take the start URL, allowed hosts and viewport from this monitor file.",
)
@runner_option
@look_option
@json_option
def command(
    url: str | None, hosts: tuple[str, ...], monitor: Path | None, runner: str | None, look: bool, as_json: bool
) -> None:
    """Open URL in a fresh browser context on an exploration runner, and print the page's snapshot.

    The session ends with `explore stop`, after 10 minutes without a request, or after 30 minutes.
    """
    browser = _browser_of(monitor) if monitor else {}
    if not (url := url or browser.get("startUrl")):
        raise BadInput("give the URL to start at, or a monitor file with --monitor")
    allowed = [*browser.get("allowHosts", ()), *hosts]
    started = remote.mutate(
        EXPLORATION_START, url=url, allowHosts=allowed, viewport=browser.get("viewport"), runner=runner, look=look
    )
    session = started["exploration"]
    id, on = session["id"], session["runner"]["name"]
    show_page(started["page"], as_json, id=id, runner=on, open=session["open"])
    if not as_json:
        next_step = f"""Next: wayline explore do {short(id)} 'app.click({{ role: "link", name: "…" }})'"""
        say(f"Session {short(id)} on {on}. {next_step}" if session["open"] else "No session was left open.")
    exit_by(started["page"]["result"])


def _browser_of(file: Path) -> remote.Data:
    from wayline.service.core.monitors.read import read_monitor

    return read_monitor(str(file), read_file(file)).monitor.spec.browser.model_dump()
