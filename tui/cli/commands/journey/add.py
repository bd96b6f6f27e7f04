"""Add a step, by default at the end."""

import click

from wayline.service.client.operations.journeys import JOURNEY_ADD_STEP
from wayline.service.core.errors import BadInput
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.journeys import change, step_input, step_options, version_option
from wayline.tui.cli.output import json_option


@click.command(help=__doc__, epilog='Example: wayline journey add "Buy a product" "Change a quantity" --after 3')
@journey_argument
@step_options
@click.option("--before", type=click.IntRange(1, 1000), metavar="POSITION", help="Before this step.")
@click.option("--after", type=click.IntRange(1, 1000), metavar="POSITION", help="After this step.")
@version_option
@json_option
def command(
    id: str,
    scenario: str | None,
    proposal: str | None,
    reason: str,
    before: int | None,
    after: int | None,
    version: int | None,
    as_json: bool,
) -> None:
    if before and after:
        raise BadInput("give --before or --after, not both")
    step = step_input(scenario, proposal, reason)
    change(
        id,
        version,
        as_json,
        lambda expected: JOURNEY_ADD_STEP(
            id=id, version=expected, step=step, position=before or after, before=bool(before)
        ),
    )
