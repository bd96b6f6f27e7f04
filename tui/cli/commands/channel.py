"""Add, list, test and remove the channels that alerts go to."""

import sys

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.incidents import CHANNEL_ADD, CHANNEL_REMOVE, CHANNELS, ChannelRow
from wayline.tui.cli import remote
from wayline.tui.cli.output import json_option, print_json, when, words
from wayline.tui.cli.table import print_table
from wayline.tui.printing import progress, say


@click.group(epilog="Example: wayline channel add on-call https://example.com/hooks/wayline")
def command() -> None:
    """Add, list, test and remove the channels that alerts go to. [[alerts]] in wayline.toml routes to them."""


@command.command(epilog="Example: wayline channel add on-call pagerduty://INTEGRATION_KEY@API_KEY")
@click.argument("name")
@click.argument("url")
@click.option("--secret", metavar="whsec_…", help="Sign a webhook's messages with this, and not with a new secret.")
@click.option("--replace", is_flag=True, help="Give a channel that exists this address, and keep what waits for it.")
@json_option
def add(name: str, url: str, secret: str | None, replace: bool, as_json: bool) -> None:
    """Add a channel. For admins.

    URL is an http(s) address, which gets signed JSON, or an Apprise address such as slack://…, mailtos://… or
    pagerduty://…. It is stored encrypted and never shown. With - it is read from standard input.
    """
    address = sys.stdin.readline().strip() if url == "-" else url
    added = remote.mutate(CHANNEL_ADD(name=name, url=address, secret=secret, replace=replace))
    channel = present(added["channel"])
    if as_json:
        print_json(_plain(channel) | {"secret": added["secret"]})
        return
    progress(f"Set the channel {name} ({channel['service']}). `wayline channel test {name}` tries it.")
    if added["secret"]:
        progress("Its messages are signed with this secret, shown once:")
        say(added["secret"])


@command.command("list", epilog="Example: wayline channel list")
@json_option
def list_(as_json: bool) -> None:
    """List the channels, without their addresses."""
    channels = remote.get_all(CHANNELS())
    if as_json:
        print_json([_plain(channel) for channel in channels])
        return
    header = ["name", "service", "added", "by", "undelivered"]
    print_table(header, map(_row, channels), empty="No channels. `wayline channel add NAME URL` adds one.")


@command.command(epilog="Example: wayline channel test on-call")
@click.argument("name")
@json_option
def test(name: str, as_json: bool) -> None:
    """Have a worker send a test message, and wait until the channel has taken it. For admins."""
    from wayline.service.client.channels import try_channel

    sent = remote.with_client(lambda client: try_channel(client, name))
    if as_json:
        print_json(sent)
    else:
        say(f"{sent['channel']} took the test message.")


@command.command(epilog="Example: wayline channel remove on-call")
@click.argument("name")
@json_option
def remove(name: str, as_json: bool) -> None:
    """Remove a channel, with the notifications that it has not taken. For admins."""
    channel = present(remote.mutate(CHANNEL_REMOVE(id=name))["channel"])
    if as_json:
        print_json(_plain(channel))
    else:
        say(f"Removed the channel {channel['name']}. Take it out of [[alerts]] in wayline.toml too.")


def _plain(channel: ChannelRow) -> dict[str, object]:
    return {**channel, "kind": words(channel["kind"])}


def _row(channel: ChannelRow) -> list[object]:
    undelivered = channel["undelivered"]
    error = undelivered["error"] if undelivered else ""
    return [channel["name"], channel["service"], when(channel["createdAt"]), channel["createdBy"], error]
