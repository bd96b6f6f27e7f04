"""List the scenarios that are flaky, getting slower or failing."""

from collections.abc import Callable
from dataclasses import dataclass

import click

from wayline.service.client.operations.results import LAST_RESULTS, ResultRow
from wayline.service.client.operations.schema_types import ResultTrend
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.table import print_table
from wayline.tui.printing import say
from wayline.tui.result_words import failing_since, flakiness, slowing


@dataclass(frozen=True)
class _Section:
    trend: ResultTrend
    title: str
    remark: Callable[[ResultRow], str | None]


_SECTIONS = {
    "flaky": _Section("FLAKY", "Flaky", flakiness),
    "slower": _Section("SLOWER", "Getting slower", slowing),
    "failing": _Section("FAILING", "Failing", failing_since),
}


@click.command(epilog="Example: wayline results flaky --os linux")
@click.option("--os", metavar="NAME", help="Only results from this system.")
@click.option("--pass", "pass_name", metavar="NAME", help="Only results of this pass: gating or wip.")
@json_option
def command(os: str | None, pass_name: str | None, as_json: bool) -> None:
    """List what both passed and failed on one commit, what is getting slower, and since which commit a scenario fails.

    This reads the history of imported results. Import a lone report with --commit, so that its commit is known.
    """
    found = {}
    for key, section in _SECTIONS.items():
        results = remote.get_all(LAST_RESULTS(os=os, passName=pass_name, trend=section.trend))
        found[key] = sorted(results, key=lambda result: (result["scenario"]["path"], result["scenario"]["line"]))
    if as_json:
        print_json(found)
        return
    for key, section in _SECTIONS.items():
        rows = [
            (
                result["scenario"]["name"],
                f"{result['scenario']['path']}:{result['scenario']['line']}",
                result["os"],
                result["passName"],
                section.remark(result) or "",
            )
            for result in found[key]
        ]
        say(section.title)
        print_table(["scenario", "place", "os", "pass", ""], rows, empty="None.")
        say()
