"""Check, run, import and inspect monitors."""

import click

from wayline.tui.cli.lazy import SubjectGroup

_MODULES = {
    "files": ["check", "import-chrome"],
    "deployed": ["list", "show", "runs", "evidence", "rollback"],
    "assisted": ["write", "repair"],
    "new": ["new"],
    "uptime": ["uptime"],
    "pausing": ["pause", "resume"],
    "run": ["run"],
    "gate": ["test"],
    "try_": ["try"],
}


@click.group(
    "monitor",
    cls=SubjectGroup,
    package=__name__,
    modules=_MODULES,
    epilog="Example: wayline monitor run monitors/checkout.toml",
)
def command() -> None:
    """Check, run, import and inspect monitors: checks that runners repeat on an interval."""
