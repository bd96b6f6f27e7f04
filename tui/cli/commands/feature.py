"""List features, set their status, and freeze their as-is text."""

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.scenarios import (
    FEATURE,
    FEATURE_FREEZE,
    FEATURE_SET_STATUS,
    FEATURES,
    FeatureRow,
)
from wayline.service.client.operations.schema_types import FeatureStatus
from wayline.tui.cli import remote
from wayline.tui.cli.output import as_enum, json_option, print_diff, print_json, when
from wayline.tui.cli.table import print_table
from wayline.tui.notation import short
from wayline.tui.printing import progress, say


@click.group(epilog="Example: wayline feature list")
def command() -> None:
    """List features, set their status, and freeze their as-is text. An ID may also be a path or a unique name."""


@command.command("list", epilog="Example: wayline feature list --json")
@json_option
def list_(as_json: bool) -> None:
    """List every feature."""
    features = remote.get_all(FEATURES())
    if as_json:
        print_json(features)
        return
    rows = [
        (short(feature["id"]), feature["name"], _status(feature), ", ".join(feature["personas"]), feature["path"])
        for feature in features
    ]
    print_table(["id", "name", "status", "personas", "path"], rows, empty="No features. `wayline push` adds them.")


@command.command(epilog="Example: wayline feature status features/gifts.feature in-progress")
@click.argument("id")
@click.argument(
    "new", required=False, type=click.Choice(["draft", "in-progress", "completed", "merged"], False), callback=as_enum
)
@json_option
def status(id: str, new: FeatureStatus | None, as_json: bool) -> None:
    """Show or set a feature's status. Unmarked scenarios count as implemented when it is completed or merged."""
    if new:
        feature = present(remote.mutate(FEATURE_SET_STATUS(id=id, status=new))["feature"])
    else:
        feature = remote.get(FEATURE(id=id))
    _print(feature, as_json)


@command.command(epilog="Example: wayline feature freeze features/cart.feature")
@click.argument("id")
@json_option
def freeze(id: str, as_json: bool) -> None:
    """Fix a feature's as-is text for good. `wayline feature diff` compares later text with it."""
    _print(present(remote.mutate(FEATURE_FREEZE(id=id))["feature"]), as_json)


@command.command(epilog="Example: wayline feature diff features/cart.feature")
@click.argument("id")
@json_option
def diff(id: str, as_json: bool) -> None:
    """Compare a feature's as-is text with its text now."""
    feature = remote.get(FEATURE(id=id))
    if as_json:
        print_json(feature)
    elif not feature["frozenAt"]:
        progress(f"{feature['path']} is not frozen, so its as-is text follows its current text.")
    elif feature["asIsText"] == feature["text"]:
        progress(f"{feature['path']} has not changed since it was frozen.")
    else:
        say(f"--- {feature['path']} as is, {when(feature['frozenAt'])}\n+++ {feature['path']} to be")
        print_diff(feature["asIsText"], feature["text"], context=3)


def _status(feature: FeatureRow) -> str:
    return feature["status"].lower().replace("_", "-") + (", frozen" if feature["frozenAt"] else "")


def _print(feature: FeatureRow, as_json: bool) -> None:
    if as_json:
        print_json(feature)
    else:
        say(f"{feature['path']}: {_status(feature)}")
