"""Put another scenario in a step's place."""

import click

from wayline.service.client.operations.journeys import JOURNEY_REPLACE_STEP
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.journeys import change, step_input, step_options, version_option
from wayline.tui.cli.output import json_option


@click.command(help=__doc__, epilog='Example: wayline journey replace "Buy a product" 2 "Browse a category"')
@journey_argument
@click.argument("position", type=click.IntRange(1, 1000))
@step_options
@version_option
@json_option
def command(
    id: str, position: int, scenario: str | None, proposal: str | None, reason: str, version: int | None, as_json: bool
) -> None:
    step = step_input(scenario, proposal, reason)
    change(
        id,
        version,
        as_json,
        lambda expected: JOURNEY_REPLACE_STEP(id=id, version=expected, position=position, step=step),
    )
