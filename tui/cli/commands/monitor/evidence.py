"""Show one run, and save its screenshot and snapshot."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operations.monitors import RUN
from wayline.tui.cli import remote
from wayline.tui.cli.monitors import plain_run, show_outcome, show_step
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.command("evidence", epilog="Example: wayline monitor evidence 3fa2c1d0 --out failure")
@click.argument("run_id", metavar="RUN")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Save its files here.")
@json_option
def command(run_id: str, out: Path | None, as_json: bool) -> None:
    """Show a run's steps, output and failing line. A run that did not pass has a screenshot and a snapshot."""

    async def fetch(client: "Client") -> remote.Data:
        run = plain_run(await client.get(RUN, id=run_id))
        for item in run["evidence"] if out else ():
            assert out
            out.mkdir(parents=True, exist_ok=True)
            file = out / Path(item["name"]).name
            file.write_bytes(await client.download(item["url"]))
            item["path"] = str(file)
        return run

    run = remote.with_client(fetch)
    if as_json:
        print_json(run)
        return
    for step in run["steps"]:
        show_step(step["result"], step["durationMs"], step["name"])
    show_outcome(run)
    for item in run["evidence"]:
        say(f"Saved {item['path']}" if out else f"--out DIR saves {item['name']} ({item['size']:,} bytes)")
