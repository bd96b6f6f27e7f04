"""Remove the step at a position."""

import click

from wayline.service.client.operations.journeys import JOURNEY_REMOVE_STEP
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.journeys import change, version_option
from wayline.tui.cli.output import json_option


@click.command(help=__doc__, epilog='Example: wayline journey remove "Buy a product" 2')
@journey_argument
@click.argument("position", type=click.IntRange(1, 1000))
@version_option
@json_option
def command(id: str, position: int, version: int | None, as_json: bool) -> None:
    change(id, version, as_json, lambda expected: JOURNEY_REMOVE_STEP(id=id, version=expected, position=position))
