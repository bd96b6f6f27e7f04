"""What the contract check reads from a working copy."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path

from wayline.service.core.contract.findings import Severity
from wayline.service.core.contract.suite import Suite
from wayline.service.core.project import working_copy
from wayline.service.host import disk
from wayline.service.host.gather import gather

_READY_MADE = "ready_made_steps.js"


def check_inputs(
    paths: Sequence[Path], steps: Sequence[Path] = (), *, base: Path
) -> tuple[list[Suite], Mapping[str, Severity]]:
    """The suites and severities, by the settings of the first path's working copy. Paths are relative to `base`."""
    root = disk.find_root(paths[0] if paths else base)
    severity = {}
    if root and (root / working_copy.PROJECT_FILE).exists():
        settings = disk.project_file(root).check
        steps = steps or [root / path for path in settings.steps]
        severity = settings.severity
    shipped = files("wayline.workers") / "testing" / _READY_MADE
    ready_made = [(f"wayline:{_READY_MADE}", shipped.read_bytes())]
    return gather(paths or [root or base], steps, base=base, ready_made=ready_made), severity
