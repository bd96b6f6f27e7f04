"""Move a step to another position."""

import click

from wayline.service.client.operations.journeys import JOURNEY_MOVE_STEP
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.journeys import change, version_option
from wayline.tui.cli.output import json_option


@click.command(help=__doc__, epilog='Example: wayline journey move "Buy a product" 4 2')
@journey_argument
@click.argument("position", type=click.IntRange(1, 1000))
@click.argument("to", type=click.IntRange(1, 1000))
@version_option
@json_option
def command(id: str, position: int, to: int, version: int | None, as_json: bool) -> None:
    change(id, version, as_json, lambda expected: JOURNEY_MOVE_STEP(id=id, version=expected, position=position, to=to))
