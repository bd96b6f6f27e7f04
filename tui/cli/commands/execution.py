"""List and show journeys' runs, and save their evidence."""

import itertools
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operations.executions import EXECUTION, EXECUTIONS, ExecutionRow, ExecutionWithSteps
from wayline.tui.cli import remote
from wayline.tui.cli.executions import (
    execution_json,
    execution_row_json,
    hand_over_evidence,
)
from wayline.tui.cli.output import json_option, print_json, when
from wayline.tui.cli.table import print_table
from wayline.tui.notation import short
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.service.client.client import Client

_COLOURS = {"passed": "green", "failed": "red", "undefined": "yellow", "ambiguous": "red"}


@click.group(epilog="Example: wayline execution show 3fa8 --out evidence")
def command() -> None:
    """List and show journeys' runs, and save their evidence."""


@command.command("list", epilog='Example: wayline execution list --journey "Buy a product"')
@click.option("--journey", metavar="ID", help="Only this journey's.")
@click.option("--limit", type=click.IntRange(1), default=50, show_default=True)
@json_option
def list_(journey: str | None, limit: int, as_json: bool) -> None:
    """List executions, newest first."""
    executions = remote.get_all(EXECUTIONS(journeyId=journey), limit=limit)
    if as_json:
        print_json([execution_row_json(execution) for execution in executions])
        return
    rows = [
        (short(execution["id"]), _state(execution), when(execution["createdAt"]), execution["journey"]["name"])
        for execution in executions
    ]
    print_table(["id", "result", "queued", "journey"], rows, empty="No executions. `wayline journey run` makes one.")


@command.command(epilog="Example: wayline execution show 3fa8 --out evidence")
@click.argument("id")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Save its evidence here.")
@json_option
def show(id: str, out: Path | None, as_json: bool) -> None:
    """Show an execution step by step."""

    async def read(client: "Client") -> None:
        execution = await client.get(EXECUTION(id=id))
        if as_json:
            print_json(execution_json(execution))
        else:
            _print(execution)
        await hand_over_evidence(client, execution, out)

    remote.with_client(read)


def _state(execution: ExecutionRow) -> str:
    return (execution["result"] or execution["status"]).lower()


def _print(execution: ExecutionWithSteps) -> None:
    say(f"{execution['journey']['name']} v{execution['journeyVersion']} on {execution['baseUrl']}: {_state(execution)}")
    for (_, name), steps in itertools.groupby(
        execution["steps"], lambda step: (step["scenarioPosition"], step["scenarioName"])
    ):
        say(name)
        for step in steps:
            status = step["status"].lower()
            say(f"  {status:9} {step['keyword']}{step['text']}", _COLOURS.get(status))
            for detail in filter(None, (step["output"], step["error"], step["snippet"])):
                say(textwrap.indent(detail.rstrip(), " " * 12))
    if execution["error"] and not any(step["error"] for step in execution["steps"]):
        say(execution["error"], "red")
