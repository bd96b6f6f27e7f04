"""Run an approved journey in a browser, and follow its steps."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.executions import ExecutionWithSteps
from wayline.tui.cli import remote
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.executions import execution_json, exit_status, hand_over_evidence, run_journey
from wayline.tui.cli.jobs import wait_option
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.notation import short
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.command(help=__doc__, epilog='Example: wayline journey run "Buy a product" --target staging --out evidence')
@journey_argument
@click.option("--target", metavar="NAME", help="A [targets.NAME] of the pushed wayline.toml.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Save a failure's evidence here.")
@wait_option
@json_option
def command(id: str, target: str | None, out: Path | None, wait: bool, as_json: bool) -> None:
    async def execute(client: "Client") -> ExecutionWithSteps:
        execution = await run_journey(client, id, target, wait=wait, as_json=as_json)
        await hand_over_evidence(client, execution, out)
        return execution

    execution = remote.with_client(execute)
    if as_json:
        print_json(execution_json(execution))
    elif not wait:
        say(f"Queued {short(execution['id'])}; `wayline job log {short(present(execution['job'])['id'])}` follows it.")
    sys.exit(exit_status(execution))
