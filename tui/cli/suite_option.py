"""The option by which a journey's commands use the team's own suite in this working copy."""

import click

from wayline.service.core.errors import BadInput
from wayline.tui.cli.output import F


def suite_option(command: F) -> F:
    return click.option("--suite", metavar="NAME", help="Run it here, under this working copy's own suite.")(command)


def refuse_beside_suite(**given: object) -> None:
    """Refuses the first of the options for a worker that was given."""
    for name, value in given.items():
        if value:
            raise BadInput(f"--{name.replace('_', '-')} is for a worker, and --suite runs here; leave one of them out")
