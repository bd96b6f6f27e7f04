"""Save, edit, approve and run journeys."""

import click

from wayline.tui.cli.lazy import LazyGroup


@click.group(cls=LazyGroup, package=__name__, epilog='Example: wayline journey run "Buy a product"')
def command() -> None:
    """Save, edit, approve and run journeys. An ID may also be its start, or a unique name."""
