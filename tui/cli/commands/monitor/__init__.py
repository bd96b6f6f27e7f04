"""Check, run, import and inspect monitors."""

import click

from wayline.tui.cli.lazy import LazyGroup


@click.group("monitor", cls=LazyGroup, package=__name__, epilog="Example: wayline monitor run monitors/checkout.toml")
def command() -> None:
    """Check, run, import and inspect monitors: browser scripts that runners repeat on an interval."""
