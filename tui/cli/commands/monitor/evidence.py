"""Show one run, and save its screenshot and snapshot."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operations.monitors import RUN, RunDetail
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
    run, saved = remote.with_client(lambda client: _read_run(client, run_id, out))
    if as_json:
        pieces = [{**piece, "path": str(saved[piece["id"]])} if out else piece for piece in run["evidence"]]
        print_json(plain_run(run) | {"evidence": pieces})
        return
    for step in run["steps"]:
        show_step(step["result"].lower(), step["durationMs"], step["name"])
    show_outcome(run)
    for piece in run["evidence"]:
        say(f"Saved {saved[piece['id']]}" if out else f"--out DIR saves {piece['name']} ({piece['size']:,} bytes)")


async def _read_run(client: "Client", id: str, out: Path | None) -> tuple[RunDetail, dict[str, Path]]:
    """The run, and the file in `out` that each piece of its evidence was saved to, by the piece's id."""
    run = await client.get(RUN(id=id))
    if not out:
        return run, {}
    saved = {}
    for piece in run["evidence"]:
        out.mkdir(parents=True, exist_ok=True)
        file = out / Path(piece["name"]).name
        file.write_bytes(await client.download(piece["url"]))
        saved[piece["id"]] = file
    return run, saved
