"""Read any runner's Cucumber reports, and bundle them as evidence."""

from wayline.tui.cli.lazy import LazyGroup

command = LazyGroup("results", package=__name__, help=__doc__, epilog="Example: wayline results show cucumber.json")
