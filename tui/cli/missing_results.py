"""Prints the scenarios that a report has no result for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wayline.service.core.text import counted
from wayline.tui.printing import say

if TYPE_CHECKING:
    from wayline.service.host.reported_features import Missing


def print_missing(missing: Sequence["Missing"]) -> None:
    if missing:
        say(f"\nNo result for {counted(len(missing), 'scenario')}:", "yellow")
    for scenario in missing:
        say(f"  {scenario.path}:{scenario.line or 1}: {scenario.name}")
