"""What `journey promote` and `journey ship` share."""

import base64
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import members, without
from wayline.service.client.operations.files import FILES
from wayline.service.client.operations.jobs import JobRow
from wayline.tui.cli.jobs import follow_job, require_success
from wayline.tui.cli.output import F
from wayline.tui.cli.transfer import root_for
from wayline.tui.labels import read_labels
from wayline.tui.printing import progress

if TYPE_CHECKING:
    from wayline.service.client.client import Client

_OPTIONS = [
    click.option("--target", metavar="NAME", help="The [targets.NAME] of wayline.toml to watch."),
    click.option("--interval", metavar="DURATION", help="From one run to the next.  [default: 5m]"),
    click.option("--timeout", metavar="DURATION", help="The longest that a run may take.  [default: 60s]"),
    click.option(
        "--selector",
        metavar="KEY=VALUE",
        multiple=True,
        help="A label of its runners.  [default: role=synthetic-runner]",
    ),
    click.option("--name", help="The monitor's name.  [default: from the journey's]"),
    click.option("--owner", help="Who answers for a failure."),
]


def promotion_options(command: F) -> F:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def selector_of(pairs: tuple[str, ...]) -> dict[str, object] | None:
    return {"matchLabels": read_labels(pairs, "--selector")} if pairs else None


async def follow_promotion(client: "Client", job: JobRow, as_json: bool) -> dict[str, object]:
    """Waits for the job, writes the monitor's file here, and gives the outcome as `--json` prints it."""
    job = await follow_job(client, job, as_json=as_json)
    require_success(job)
    outcome = members(job["outcome"])
    file = await _bring_here(client, str(outcome["path"])) if outcome["promoted"] else None
    return {**outcome, "file": file and str(file), "job": without(job, "outcome")}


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
