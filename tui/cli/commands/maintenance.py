"""Keep monitors from paging while you work on their application."""

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.incidents import MAINTENANCE_ADD, MAINTENANCE_END, MAINTENANCE_WINDOWS, WindowRow
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json, when, words
from wayline.tui.cli.table import print_table
from wayline.tui.notation import short
from wayline.tui.printing import say


@click.group(epilog="Example: wayline maintenance add --monitors 'shop-*' --for 30m")
def command() -> None:
    """Keep monitors from paging for a while. Runs go on, and uptime leaves the time out."""


@command.command(epilog="Example: wayline maintenance add --monitors 'shop-*' --for 30m --reason 'Database upgrade'")
@click.option("--monitors", multiple=True, required=True, metavar="GLOB", help="Names, such as 'shop-*'. Repeatable.")
@click.option("--for", "duration", required=True, metavar="DURATION", help="How long, such as 30m or 2h.")
@click.option("--reason", default="", help="What it is for.")
@json_option
def add(monitors: tuple[str, ...], duration: str, reason: str, as_json: bool) -> None:
    """Start a maintenance window now. What is still down at its end pages then."""
    added = remote.mutate(MAINTENANCE_ADD(monitors=list(monitors), duration=duration, reason=reason))
    window = present(added["window"])
    if as_json:
        print_json(_plain(window))
        return
    say(f"Nobody is paged for {', '.join(window['monitors'])} until {when(window['endsAt'])}.")
    say(f"`wayline maintenance end {short(window['id'])}` ends that sooner.")


@command.command("list", epilog="Example: wayline maintenance list --all")
@click.option("--all", "include_ended", is_flag=True, help="Also those that have ended, newest first.")
@json_option
def list_(include_ended: bool, as_json: bool) -> None:
    """List the windows in progress, and the next of each recurring one in wayline.toml."""
    windows = remote.get_all(MAINTENANCE_WINDOWS(includeEnded=include_ended))
    if as_json:
        print_json([_plain(window) for window in windows])
        return
    header = ["id", "monitors", "status", "starts", "ends", "by", "reason"]
    print_table(header, map(_row, windows), empty="No maintenance. `wayline maintenance add` starts some.")


@command.command(epilog="Example: wayline maintenance end 3fa2c1d0")
@click.argument("id")
@json_option
def end(id: str, as_json: bool) -> None:
    """End a window now, or call off one that lies ahead."""
    window = present(remote.mutate(MAINTENANCE_END(id=id))["window"])
    if as_json:
        print_json(_plain(window))
    else:
        say(f"Ended the maintenance of {', '.join(window['monitors'])}.")


def _plain(window: WindowRow) -> dict[str, object]:
    return {**window, "status": words(window["status"])}


def _row(window: WindowRow) -> list[object]:
    return [
        short(window["id"]),
        ", ".join(window["monitors"]),
        words(window["status"]),
        when(window["startsAt"]),
        when(window["endsAt"]),
        window["createdBy"],
        window["reason"] or window["recurrence"],
    ]
