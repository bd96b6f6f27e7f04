"""Drive a browser on a runner, to write monitors."""

import click

from wayline.tui.cli.lazy import LazyGroup


@click.group("explore", cls=LazyGroup, package=__name__, epilog="Example: wayline explore start https://shop.test/")
def command() -> None:
    """Drive a browser on an exploration runner, a fragment of script at a time, to write a monitor."""
