"""The commands that list and remove the project's runners."""

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.runners import RUNNER_REMOVE, RUNNERS, RunnerDetail
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json, when
from wayline.tui.cli.table import print_table
from wayline.tui.labels import show_labels
from wayline.tui.printing import say


@click.command("list", short_help="List the project's runners.", epilog="Example: wayline runner list --search zone=eu")
@click.option("--search", default="", metavar="WORDS", help="In names and labels.")
@json_option
def list_(search: str, as_json: bool) -> None:
    """List the project's runners, with their health and load. Above a load of 1, a runner may skip runs."""
    runners = remote.get_all(RUNNERS(search=search))
    if as_json:
        print_json([{**runner, "status": runner["status"].lower()} for runner in runners])
        return
    header = ["name", "status", "monitors", "load", "browser", "last check-in", "labels"]
    print_table(header, map(_row, runners), empty="No runner has checked in. `wayline runner` starts one.")
    for runner in runners:
        for problem in runner["problems"]:
            say(f"{runner['name']}: {problem}", "yellow")
        for secret in runner["missingSecrets"]:
            say(f"{runner['name']}: lacks the secret {secret['name']} for {', '.join(secret['monitors'])}", "yellow")


def _row(runner: RunnerDetail) -> list[object]:
    load = f"{runner['load']:.2f}{' overloaded' if runner['overloaded'] else ''}"
    browser = f"{runner['browserVersion'] or ''}{' (sandbox off)' if runner['browserSandboxed'] is False else ''}"
    seen, labels = when(runner["seenAt"]), show_labels(runner["labels"])
    if runner["pairedBy"]:
        labels = f"(paired by {runner['pairedBy']})"
    return [runner["name"], runner["status"].lower(), runner["monitorCount"], load, browser, seen, labels]


@click.command(short_help="Take a runner that is gone off the lists.", epilog="Example: wayline runner remove probe-1")
@click.argument("name")
@json_option
def remove(name: str, as_json: bool) -> None:
    """Take a runner off the lists and out of the metrics. Its runs stay, and it comes back if it checks in again."""
    runner = present(remote.mutate(RUNNER_REMOVE(id=name))["runner"])
    if as_json:
        print_json({**runner, "status": runner["status"].lower()})
    else:
        say(f"Removed {runner['name']}. `wayline token revoke {runner['name']}` keeps it from coming back.")
