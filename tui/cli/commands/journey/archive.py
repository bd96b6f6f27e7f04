"""Put a journey away."""

import click

from wayline.service.client.operations.journeys import JOURNEY_ARCHIVE
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.journeys import change, version_option
from wayline.tui.cli.output import json_option


@click.command(help=__doc__, epilog='Example: wayline journey archive "Buy a product"')
@journey_argument
@version_option
@json_option
def command(id: str, version: int | None, as_json: bool) -> None:
    change(id, version, as_json, lambda expected: JOURNEY_ARCHIVE(id=id, version=expected))
