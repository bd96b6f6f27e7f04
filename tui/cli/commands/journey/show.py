"""Show a journey's steps, what changed in them, and its open feedback."""

import click

from wayline.service.client.operations.journeys import JOURNEY
from wayline.tui.cli import remote
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.journeys import print_journey
from wayline.tui.cli.output import json_option


@click.command(help=__doc__, epilog='Example: wayline journey show "Buy a product"')
@journey_argument
@json_option
def command(id: str, as_json: bool) -> None:
    print_journey(remote.get(JOURNEY(id=id)), as_json)
