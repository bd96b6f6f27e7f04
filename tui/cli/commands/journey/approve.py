"""Approve a draft or stale journey, pinning its scenarios as they stand."""

import click

from wayline.service.client.operations.journeys import JOURNEY_APPROVE
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.journeys import change, version_option
from wayline.tui.cli.output import json_option


@click.command(help=__doc__, epilog='Example: wayline journey approve "Buy a product"')
@journey_argument
@version_option
@json_option
def command(id: str, version: int | None, as_json: bool) -> None:
    change(id, version, as_json, lambda expected: JOURNEY_APPROVE(id=id, version=expected))
