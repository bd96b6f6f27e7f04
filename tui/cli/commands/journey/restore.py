"""Bring an archived journey back as a draft."""

import click

from wayline.service.client.operations.journeys import JOURNEY_RESTORE
from wayline.tui.cli import remote
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.journeys import print_changed
from wayline.tui.cli.output import json_option


@click.command(help=__doc__, epilog='Example: wayline journey restore "Buy a product"')
@journey_argument
@json_option
def command(id: str, as_json: bool) -> None:
    print_changed(remote.mutate(JOURNEY_RESTORE(id=id)), as_json)
