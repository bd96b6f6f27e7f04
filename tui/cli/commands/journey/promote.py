"""Compile a journey's accepted test into a monitor, and deploy it."""

import base64
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operations.files import FILES
from wayline.service.client.operations.replays import JOURNEY_PROMOTE
from wayline.tui.cli import remote
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.jobs import follow_job, require_success, wait_option
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.transfer import root_for
from wayline.tui.labels import read_labels
from wayline.tui.notation import short
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.command(
    epilog='Example: wayline journey promote "Buy a product" --target live --interval 10m --selector zone=eu'
)
@journey_argument
@click.option("--target", metavar="NAME", help="The [targets.NAME] of wayline.toml to watch.")
@click.option("--interval", metavar="DURATION", help="From one run to the next.  [default: 5m]")
@click.option("--timeout", metavar="DURATION", help="The longest that a run may take.  [default: 60s]")
@click.option(
    "--selector", metavar="KEY=VALUE", multiple=True, help="A label of its runners.  [default: role=synthetic-runner]"
)
@click.option("--name", help="The monitor's name.  [default: from the journey's]")
@click.option("--owner", help="Who answers for a failure.")
@click.option("--dry-run", is_flag=True, help="Rehearse it and list what it types and writes, but make no monitor.")
@wait_option
@json_option
def command(id: str, selector: tuple[str, ...], dry_run: bool, wait: bool, as_json: bool, **wishes: str | None) -> None:
    """Compile a journey's accepted test into a monitor, and deploy it.

    The monitor must first pass twice, with no reset between, on the test's own target. Its file is also written to
    monitors/ in this working copy. Promoting again updates the monitor, and keeps the settings that are not given.
    """
    labels = {"matchLabels": read_labels(selector, "--selector")} if selector else None

    async def promote(client: "Client") -> remote.Data:
        job = (await client.mutate(JOURNEY_PROMOTE, id=id, selector=labels, dryRun=dry_run, **wishes))["job"]
        if not wait:
            return {"job": job}
        require_success(job := await follow_job(client, job, as_json=as_json))
        outcome: remote.Data = job.pop("outcome")
        file = await _bring_here(client, outcome["path"]) if outcome["promoted"] else None
        return outcome | {"file": file and str(file), "job": job}

    done = remote.with_client(promote)
    if as_json:
        print_json(done)
    elif not wait:
        say(f"Queued; `wayline job log {short(done['job']['id'])}` follows it, and `wayline pull` brings its file.")
    sys.exit(1 if "cause" in done else 0)


async def _bring_here(client: "Client", path: str) -> Path | None:
    from wayline.service.client.sync import pull_one

    root, content = root_for(None), base64.b64decode((await client.get(FILES, paths=[path]))["nodes"][0]["content"])
    if not await pull_one(client, root, path, content):
        progress(f"{path} was changed here and is left alone; `wayline pull --force` takes the new one.", "yellow")
        return None
    progress(f"Wrote {root / path}")
    return root / path
