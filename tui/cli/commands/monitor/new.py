"""Start a monitor's file."""

from pathlib import Path

import click

from wayline.service.host.disk import monitor_path
from wayline.tui.cli.commands.monitor.files import write_monitor_file
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import say


@click.command(
    short_help="Write a monitor's file to start from.",
    epilog="Example: wayline monitor new api-health --url https://api.example.com/health",
)
@click.argument("name")
@click.option("--url", required=True, metavar="URL", help="The address to watch.")
@click.option(
    "--browser/--http", default=False, help="Open the address in a browser, or only request it (the default)."
)
@click.option("--interval", metavar="DURATION", help="How often it runs.  [default: 1m, or 5m with --browser]")
@click.option("--owner", default="", metavar="TEAM", help="Who answers for a failure.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Write here, not to monitors/NAME.toml.")
@click.option("--force", is_flag=True, help="Replace the monitor file if it exists.")
@json_option
def new(
    name: str, url: str, browser: bool, interval: str | None, owner: str, out: Path | None, force: bool, as_json: bool
) -> None:
    """Write the monitor NAME, which passes while URL answers with a status below 400. Needs no server."""
    from wayline.service.core.monitors.authoring import starter_monitor
    from wayline.service.core.monitors.write import write_monitor

    text = write_monitor(starter_monitor(name, url, browser=browser, interval=interval, owner=owner))
    out = out or monitor_path(Path.cwd(), name)
    write_monitor_file(out, text, force)
    if as_json:
        print_json({"path": str(out)})
    else:
        say(f"Wrote {out}. Try it: wayline monitor run {out}")
