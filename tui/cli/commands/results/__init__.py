"""Read any runner's Cucumber reports, bundle them as evidence, and import them."""

from pathlib import Path

import click

from wayline.tui.cli.lazy import LazyGroup

command = LazyGroup("results", package=__name__, help=__doc__, epilog="Example: wayline results show cucumber.json")

features_option = click.option(
    "--features",
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Where the features are. Scenarios with no result are listed, and a result with too few steps is no pass.",
)
