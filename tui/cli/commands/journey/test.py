"""Show a journey's latest generated test, and how it met the gates."""

import click

from wayline.service.client.operations.tests import JOURNEY_TEST
from wayline.service.core.errors import NotFound
from wayline.tui.cli import remote
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.generated_tests import print_test
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import say


@click.command(help=__doc__, epilog='Example: wayline journey test "Buy a product" --files')
@journey_argument
@click.option("--files", is_flag=True, help="Also print its feature, and the definitions that the agent wrote.")
@json_option
def command(id: str, files: bool, as_json: bool) -> None:
    journey = remote.get(JOURNEY_TEST(id=id))
    if not (test := journey["test"]):
        raise NotFound(f"{journey['name']!r} has no test yet; `wayline journey generate` makes one")
    if as_json:
        print_json(test)
        return
    print_test(test)
    if files:
        for path, text in test["texts"].items():
            say(f"\n{path}", "cyan")
            say(text.rstrip())
