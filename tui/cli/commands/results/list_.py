"""List each scenario's last imported result, by system and pass."""

import click

from wayline.service.client.operations.results import LAST_RESULTS
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json, when
from wayline.tui.cli.table import print_table
from wayline.tui.result_words import remarks


@click.command(epilog="Example: wayline results list --os windows --status failed")
@click.option("--scenario", metavar="ID", help="Only this scenario's.")
@click.option("--os", metavar="NAME", help="Only those from this system.")
@click.option("--pass", "pass_name", metavar="NAME", help="Only those of this pass: gating or wip.")
@click.option(
    "--status",
    type=click.Choice(["passed", "skipped", "unknown", "pending", "undefined", "ambiguous", "failed"]),
    help="Only those with this status.",
)
@json_option
def command(scenario: str | None, os: str | None, pass_name: str | None, status: str | None, as_json: bool) -> None:
    """List each scenario's last imported result, by system and pass."""
    wanted = {"scenarioId": scenario, "os": os, "passName": pass_name, "status": status and status.upper()}
    results = remote.get_all(LAST_RESULTS, limit=None, **wanted)
    results.sort(key=lambda it: (it["scenario"]["path"], it["scenario"]["line"]))
    if as_json:
        print_json(results)
        return
    rows = [
        (
            it["status"].lower(),
            it["scenario"]["name"],
            it["os"],
            it["passName"],
            when(it["source"]["ranAt"]),
            ", ".join(remarks(it)),
        )
        for it in results
    ]
    empty = "No result fits." if any(wanted.values()) else "No results. `wayline results import PATH` adds them."
    print_table(["status", "scenario", "os", "pass", "ran", ""], rows, empty=empty)
