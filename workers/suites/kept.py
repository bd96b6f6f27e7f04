"""The outcomes of earlier probes, kept in the working copy so that only what changed is tried again."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from wayline.service.core.project.working_copy import STATE
from wayline.service.core.shape import Shape
from wayline.service.core.suites.outcomes import Outcome
from wayline.service.host.private_file import write_private

_KEPT = f"{STATE}/probes.json"
_MOST_KEPT = 50_000


class _Kept(Shape):
    version: Literal[1] = 1
    outcomes: dict[str, Outcome] = {}


def kept_outcomes(root: Path) -> dict[str, Outcome]:
    """They only save time, so a file that cannot be read counts as none."""
    with suppress(OSError, ValidationError):
        return _Kept.model_validate_json((root / _KEPT).read_bytes()).outcomes
    return {}


def keep_outcomes(root: Path, outcomes: dict[str, Outcome]) -> None:
    older = [(key, outcome) for key, outcome in kept_outcomes(root).items() if key not in outcomes]
    latest = dict([*older, *outcomes.items()][-_MOST_KEPT:])
    with suppress(OSError):
        write_private(root / _KEPT, _Kept(outcomes=latest).model_dump_json())
        (root / STATE / ".gitignore").write_text("*\n", "utf-8")
