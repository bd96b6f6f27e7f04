"""List a journey's versions."""

import click

from wayline.service.client.operations.journeys import JOURNEY_HISTORY
from wayline.tui.cli import remote
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.output import json_option, print_json, when
from wayline.tui.cli.table import print_table


@click.command(help=__doc__, epilog='Example: wayline journey history "Buy a product"')
@journey_argument
@json_option
def command(id: str, as_json: bool) -> None:
    versions = remote.get(JOURNEY_HISTORY(id=id))["versions"]["nodes"]
    if as_json:
        print_json(versions)
        return
    rows = [
        (
            version["version"],
            when(version["createdAt"]),
            version["createdBy"],
            len(version["steps"]),
            version["summary"],
        )
        for version in versions
    ]
    print_table(["version", "when", "by", "steps", "change"], rows, empty="No versions.")
