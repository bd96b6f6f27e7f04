"""Rename a journey."""

import click

from wayline.service.client.operations.journeys import JOURNEY_RENAME
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.journeys import change, version_option
from wayline.tui.cli.output import json_option


@click.command(help=__doc__, epilog='Example: wayline journey rename 3fa8 "Buy a gift"')
@journey_argument
@click.argument("name")
@version_option
@json_option
def command(id: str, name: str, version: int | None, as_json: bool) -> None:
    change(id, version, as_json, lambda expected: JOURNEY_RENAME(id=id, version=expected, name=name))
