"""Accept a scenario that the proof blocks in a journey's test, with a reason."""

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.tests import JOURNEY_WAIVE
from wayline.tui.cli import remote
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.generated_tests import print_test
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import progress


@click.command(help=__doc__, epilog='Example: wayline journey waive "Renew a loan" "Get a reminder" --reason "By post"')
@journey_argument
@click.argument("scenario")
@click.option("--reason", required=True, metavar="TEXT", help="Why the scenario is accepted without proof.")
@json_option
def command(id: str, scenario: str, reason: str, as_json: bool) -> None:
    test = present(remote.mutate(JOURNEY_WAIVE(id=id, scenario=scenario, reason=reason))["test"])
    if as_json:
        print_json(test)
    else:
        print_test(test)
        progress("`wayline pull` brings the waiver to the working copy.")
