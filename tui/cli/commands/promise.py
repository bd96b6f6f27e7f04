"""List the promises that scenarios name, with what checks each."""

import click

from wayline.service.client.operations.promises import PROMISE, PROMISES
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json, when, words
from wayline.tui.cli.table import print_table
from wayline.tui.printing import say
from wayline.tui.result_words import gist, remarks, standing, wip_age
from wayline.tui.verdict_words import verdict_detail, verdict_tally, verdict_word

_COLOURS = {"KEPT": "green", "PASSED": "green", "UNPROVEN": "yellow", "SKIPPED": None}


@click.group(epilog="Example: wayline promise show PR-CART-001")
def command() -> None:
    """List and show promises. A promise is whatever identifier a @promise: tag holds."""


@command.command("list", epilog="Example: wayline promise list")
@json_option
def list_(as_json: bool) -> None:
    """List every promise, with its status and the age of its oldest @wip scenario."""
    promises = remote.get_all(PROMISES())
    if as_json:
        print_json(promises)
        return
    rows = [
        (
            promise["id"],
            promise["status"].lower(),
            len(promise["scenarios"]),
            verdict_tally(promised["scenario"]["lastVerdict"] for promised in promise["scenarios"]),
            len(promise["journeys"]),
            len(promise["monitors"]),
            wip_age(promise["oldestWip"]),
        )
        for promise in promises
    ]
    empty = "No promises. Tag a scenario @promise:ID, then `wayline push`."
    print_table(["promise", "status", "scenarios", "proof", "journeys", "monitors", "oldest wip"], rows, empty=empty)


@command.command(epilog="Example: wayline promise show PR-CART-001")
@click.argument("id")
@json_option
def show(id: str, as_json: bool) -> None:
    """Show a promise's scenarios with their last results, and its journeys and monitors."""
    promise = remote.get(PROMISE(id=id))
    if as_json:
        print_json(promise)
        return
    say(f"{promise['id']}: {promise['status'].lower()}", _COLOURS.get(promise["status"], "red"))
    for promised in promise["scenarios"]:
        scenario = promised["scenario"]
        say(f"\n{scenario['name']}  {scenario['path']}:{scenario['line']}  {standing(promised)}".rstrip())
        if last := scenario["lastVerdict"]:
            say(f"  {verdict_word(last)}: {verdict_detail(last)}")
        for result in promised["lastResults"]:
            facts = [result["os"], result["passName"], when(result["source"]["ranAt"]), *remarks(result)]
            say(f"  {result['status'].lower()}: {', '.join(facts)}", _COLOURS.get(result["status"], "red"))
            for text in gist(result["error"], 1):
                say(f"    {text}")
        if not promised["lastResults"]:
            say("  no result was imported")
    say()
    journeys = [f"{journey['name']} ({words(journey['status'])})" for journey in promise["journeys"]]
    monitors = [f"{monitor['name']} ({words(monitor['status'])})" for monitor in promise["monitors"]]
    say(f"Journeys: {', '.join(journeys) or 'none'}")
    say(f"Monitors: {', '.join(monitors) or 'none'}")
