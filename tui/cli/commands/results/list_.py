"""List each scenario's last imported result, by system and pass."""

import click

from wayline.service.client.operations.results import LAST_RESULTS
from wayline.service.client.operations.schema_types import ScenarioStatus
from wayline.tui.cli import remote
from wayline.tui.cli.output import as_enum, json_option, print_json, when
from wayline.tui.cli.table import print_table
from wayline.tui.result_words import remarks, trends


@click.command(epilog="Example: wayline results list --os windows --status failed")
@click.option("--scenario", metavar="ID", help="Only this scenario's.")
@click.option("--os", metavar="NAME", help="Only those from this system.")
@click.option("--pass", "pass_name", metavar="NAME", help="Only those of this pass: gating or wip.")
@click.option(
    "--status",
    type=click.Choice(["passed", "skipped", "unknown", "pending", "undefined", "ambiguous", "failed"]),
    callback=as_enum,
    help="Only those with this status.",
)
@json_option
def command(
    scenario: str | None, os: str | None, pass_name: str | None, status: ScenarioStatus | None, as_json: bool
) -> None:
    """List each scenario's last imported result, by system and pass."""
    results = remote.get_all(LAST_RESULTS(scenarioId=scenario, os=os, passName=pass_name, status=status))
    results.sort(key=lambda result: (result["scenario"]["path"], result["scenario"]["line"]))
    if as_json:
        print_json(results)
        return
    rows = [
        (
            result["status"].lower(),
            result["scenario"]["name"],
            result["os"],
            result["passName"],
            when(result["source"]["ranAt"]),
            ", ".join([*remarks(result), *trends(result)]),
        )
        for result in results
    ]
    is_filtered = scenario or os or pass_name or status
    empty = "No result fits." if is_filtered else "No results. `wayline results import PATH` adds them."
    print_table(["status", "scenario", "os", "pass", "ran", ""], rows, empty=empty)
