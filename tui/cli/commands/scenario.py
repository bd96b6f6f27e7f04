"""List, search, show and mark scenarios."""

from collections.abc import Sequence

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.scenarios import SCENARIO, SCENARIO_MARK, SCENARIOS, ScenarioRow
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.table import print_table
from wayline.tui.notation import short
from wayline.tui.printing import say
from wayline.tui.verdict_words import verdict_detail, verdict_word


@click.group(epilog='Example: wayline scenario search "gift wrap"')
def command() -> None:
    """List, search, show and mark scenarios. An ID may also be its start, a unique name, or PATH:LINE."""


@command.command("list", epilog="Example: wayline scenario list --uncovered --tag @checkout")
@click.option("--tag", help="Only scenarios with this tag, their own or inherited.")
@click.option("--persona", help="Only those in features for this persona.")
@click.option("--implemented/--not-implemented", default=None, help="Only those that are, or are not, implemented.")
@click.option("--covered/--uncovered", default=None, help="Only those that some, or no, journey uses.")
@json_option
def list_(tag: str | None, persona: str | None, implemented: bool | None, covered: bool | None, as_json: bool) -> None:
    """List every scenario."""
    scenarios = remote.get_all(SCENARIOS(tag=tag, persona=persona, implemented=implemented, covered=covered))
    is_filtered = any(given is not None for given in (tag, persona, implemented, covered))
    _print(scenarios, as_json, "No scenario fits." if is_filtered else "No scenarios. `wayline push` adds them.")


@command.command(epilog='Example: wayline scenario search "add to cart" @ui')
@click.argument("words", nargs=-1, required=True)
@json_option
def search(words: tuple[str, ...], as_json: bool) -> None:
    """List the scenarios that have all of these words in their names, steps or tags."""
    _print(remote.get_all(SCENARIOS(search=" ".join(words))), as_json, "No scenario has all of these words.")


@command.command(epilog="Example: wayline scenario show features/cart.feature:12")
@click.argument("id")
@json_option
def show(id: str, as_json: bool) -> None:
    """Show a scenario, and the journeys that use it."""
    scenario = remote.get(SCENARIO(id=id))
    if as_json:
        print_json(scenario)
        return
    state = "deleted" if scenario["deletedAt"] else _implemented(scenario)
    say(f"{scenario['path']}:{scenario['line']} · {short(scenario['id'])} · {state}\n")
    if scenario["background"]:
        say("  Background:\n" + "".join(f"    {line}\n" for line in scenario["background"].splitlines()))
    say(scenario["text"])
    if last := scenario["lastVerdict"]:
        say(f"Proof, {verdict_word(last)}: {verdict_detail(last)}")
    for journey in scenario["journeys"]:
        say(f"In the journey {journey['name']} ({journey['status'].lower()})")


@command.command(epilog='Example: wayline scenario mark "Choose gift wrap" --not-implemented')
@click.argument("id")
@click.option("--implemented/--not-implemented", default=True, help="The mark; implemented by default.")
@click.option("--clear", is_flag=True, help="Take the mark away: the feature's status and @wip decide again.")
@json_option
def mark(id: str, implemented: bool, clear: bool, as_json: bool) -> None:
    """Mark a scenario as implemented, or not."""
    scenario = present(remote.mutate(SCENARIO_MARK(id=id, implemented=None if clear else implemented))["scenario"])
    if as_json:
        print_json(scenario)
    else:
        say(f"{scenario['name']}: {_implemented(scenario)}")


def _implemented(scenario: ScenarioRow) -> str:
    return "implemented" if scenario["implemented"] else "not implemented"


def _print(scenarios: Sequence[ScenarioRow], as_json: bool, empty: str) -> None:
    if as_json:
        print_json(scenarios)
        return
    rows = [
        (
            short(scenario["id"]),
            scenario["name"],
            "yes" if scenario["implemented"] else "no",
            verdict_word(scenario["lastVerdict"]),
            f"{scenario['path']}:{scenario['line']}",
        )
        for scenario in scenarios
    ]
    print_table(["id", "name", "implemented", "proof", "place"], rows, empty=empty)
