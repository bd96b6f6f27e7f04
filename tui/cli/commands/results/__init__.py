"""Read any runner's Cucumber reports, bundle them as evidence, and import them."""

from wayline.tui.cli.lazy import LazyGroup

command = LazyGroup("results", package=__name__, help=__doc__, epilog="Example: wayline results show cucumber.json")
