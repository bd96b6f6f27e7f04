"""List a scenario's imported results, newest first."""

import click

from wayline.service.client.operations.results import RESULT_HISTORY
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json, when
from wayline.tui.cli.table import print_table


@click.command(epilog="Example: wayline results history features/cart.feature:12")
@click.argument("scenario")
@json_option
def command(scenario: str, as_json: bool) -> None:
    """List the imported results of SCENARIO, newest first. Give its id, its unique name, or PATH:LINE."""
    history = remote.get_all(RESULT_HISTORY(scenarioId=scenario))
    if as_json:
        print_json(history)
        return
    rows = [
        (
            past["status"].lower(),
            when(past["ranAt"]),
            (past["commitSha"] or "")[:7],
            past["os"],
            past["passName"],
            past["attempts"],
            f"{past['durationMs'] / 1000:.2f}s",
            past["example"] or "",
        )
        for past in history
    ]
    empty = "No results. `wayline results import PATH` adds them."
    print_table(["status", "ran", "commit", "os", "pass", "attempts", "time", "row"], rows, empty=empty)
