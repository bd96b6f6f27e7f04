"""Compile a journey's accepted test into a monitor, and deploy it."""

import base64
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import members, present, without
from wayline.service.client.operations.files import FILES
from wayline.service.client.operations.jobs import JobRow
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
def command(
    id: str,
    target: str | None,
    interval: str | None,
    timeout: str | None,
    selector: tuple[str, ...],
    name: str | None,
    owner: str | None,
    dry_run: bool,
    wait: bool,
    as_json: bool,
) -> None:
    """Compile a journey's accepted test into a monitor, and deploy it.

    The monitor must first pass twice, with no reset between, on the test's own target. Its file is also written to
    monitors/ in this working copy. Promoting again updates the monitor, and keeps the settings that are not given.
    """
    labels = {"matchLabels": read_labels(selector, "--selector")} if selector else None
    call = JOURNEY_PROMOTE(
        id=id,
        target=target,
        interval=interval,
        timeout=timeout,
        selector=labels,
        name=name,
        owner=owner,
        dryRun=dry_run,
    )
    job = present(remote.mutate(call)["job"])
    if wait:
        sys.exit(remote.with_client(lambda client: _follow_promotion(client, job, as_json)))
    if as_json:
        print_json({"job": job})
    else:
        say(f"Queued; `wayline job log {short(job['id'])}` follows it, and `wayline pull` brings its file.")


async def _follow_promotion(client: "Client", job: JobRow, as_json: bool) -> int:
    """Waits for the job, writes the monitor's file here, and gives the exit status."""
    from wayline.service.client.json_fields import PromotionOutcome

    job = await follow_job(client, job, as_json=as_json)
    require_success(job)
    outcome = PromotionOutcome.model_validate(job["outcome"])
    file = await _bring_here(client, present(outcome.path)) if outcome.promoted else None
    if as_json:
        print_json(members(job["outcome"]) | {"file": file and str(file), "job": without(job, "outcome")})
    return 0 if outcome.cause is None else 1


async def _bring_here(client: "Client", path: str) -> Path | None:
    from wayline.service.client.sync import pull_one

    root = root_for(None)
    files = await client.get(FILES(paths=[path]))
    content = base64.b64decode(files["nodes"][0]["content"])
    if not await pull_one(client, root, path, content):
        progress(f"{path} was changed here and is left alone; `wayline pull --force` takes the new one.", "yellow")
        return None
    progress(f"Wrote {root / path}")
    return root / path
