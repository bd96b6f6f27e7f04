"""Open a session."""

from pathlib import Path

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.explorations import EXPLORATION_START
from wayline.service.client.operations.schema_types import ViewportInput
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
    viewport = None
    if monitor:
        from wayline.service.core.monitors.read import read_monitor

        browser = read_monitor(str(monitor), read_file(monitor)).monitor.spec.browser
        url = url or browser.start_url
        hosts = (*browser.allow_hosts, *hosts)
        viewport = ViewportInput(width=browser.viewport.width, height=browser.viewport.height)
    if not url:
        raise BadInput("give the URL to start at, or a monitor file with --monitor")
    started = remote.mutate(EXPLORATION_START(url=url, allowHosts=hosts, viewport=viewport, runner=runner, look=look))
    session = present(started["exploration"])
    page = present(started["page"])
    id, runner_name = session["id"], session["runner"]["name"]
    show_page(page, as_json, id=id, runner=runner_name, open=session["open"])
    if not as_json:
        next_step = f"""Next: wayline explore do {short(id)} 'app.click({{ role: "link", name: "…" }})'"""
        say(f"Session {short(id)} on {runner_name}. {next_step}" if session["open"] else "No session was left open.")
    exit_by(page["result"])
