"""List the personas that features name."""

import click

from wayline.service.client.operations.scenarios import PERSONAS
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.table import print_table


@click.group(epilog="Example: wayline persona list")
def command() -> None:
    """Personas come from features' "As a…" lines, and from their steps where there is none."""


@command.command("list", epilog="Example: wayline persona list --json")
@json_option
def list_(as_json: bool) -> None:
    """List the personas, the most used first."""
    personas = remote.get(PERSONAS())
    if as_json:
        print_json(personas)
    else:
        rows = [(persona["name"], persona["featureCount"]) for persona in personas]
        print_table(["name", "features"], rows, empty='No feature names a persona, as in "As a customer".')
