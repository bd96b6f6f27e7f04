"""Save, edit, approve and run journeys."""

import click

from wayline.tui.cli.lazy import SubjectGroup

_MODULES = {
    "reading": ["list", "show", "history", "diff"],
    "editing": [
        "save",
        "add",
        "remove",
        "move",
        "replace",
        "rename",
        "undo",
        "comment",
        "approve",
        "archive",
        "restore",
    ],
    "drafting": ["discover", "refine", "align"],
    "testing": ["run", "generate", "test", "waive"],
    "shipping": ["ship"],
    "promoting": ["review", "promote"],
}


@click.group(
    cls=SubjectGroup, package=__name__, modules=_MODULES, epilog='Example: wayline journey run "Buy a product"'
)
def command() -> None:
    """Save, edit, approve and run journeys. An ID may also be its start, or a unique name."""
