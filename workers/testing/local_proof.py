"""The proof's files in a working copy: the waivers, and the verdicts kept from earlier runs."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from wayline.service.core.journeys.proof import Proof, ScenarioProof
from wayline.service.core.project.working_copy import STATE, WAIVERS
from wayline.service.core.shape import Shape
from wayline.service.host.disk import read_file
from wayline.service.host.private_file import write_private

KEPT = f"{STATE}/verdicts.json"
_MOST_KEPT = 5000


class _Kept(Shape):
    version: Literal[1] = 1
    scenarios: list[ScenarioProof] = []


def waivers_content(root: Path) -> bytes:
    return read_file(root / WAIVERS, WAIVERS) if (root / WAIVERS).exists() else b""


def kept_verdicts(root: Path) -> dict[str, ScenarioProof]:
    """Earlier verdicts by their inputs. They only save time, so a file that cannot be read counts as none."""
    with suppress(OSError, ValidationError):
        kept = _Kept.model_validate_json((root / KEPT).read_bytes())
        return {scenario.inputs: scenario for scenario in kept.scenarios}
    return {}


def keep_verdicts(root: Path, proof: Proof) -> None:
    verdicts = kept_verdicts(root) | {scenario.inputs: scenario for scenario in proof.scenarios}
    with suppress(OSError):
        write_private(root / KEPT, _Kept(scenarios=list(verdicts.values())[-_MOST_KEPT:]).model_dump_json())
        (root / STATE / ".gitignore").write_text("*\n", "utf-8")
