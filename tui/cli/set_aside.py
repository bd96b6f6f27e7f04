"""Keeps aligned features from turning a team's own check and Cucumber runner red."""

from pathlib import Path

from wayline.service.core.project.working_copy import JOURNEY_FEATURES
from wayline.service.core.text import counted
from wayline.service.host import disk
from wayline.service.host.aligned_files import SET_ASIDE
from wayline.tui.printing import progress


def set_aside_aligned(root: Path) -> list[str]:
    """Beside a team's suite, renames the aligned features that Wayline's own definitions cannot run, and lists them.

    One that they can run by now gets its name back.
    """
    folder = root / JOURNEY_FEATURES
    for file in list(folder.rglob(f"*{SET_ASIDE}")):
        if not file.with_suffix(".feature").exists():
            file.rename(file.with_suffix(".feature"))
    if not any(folder.rglob("*.feature")) or not _has_own_suite(root):
        return []
    aside = [(root / path).replace((root / path).with_suffix(SET_ASIDE)) for path in _with_errors(root.resolve())]
    return [file.relative_to(root).as_posix() for file in aside]


def say_set_aside(paths: list[str]) -> None:
    if paths:
        kept = f"{counted(len(paths), 'aligned feature')} kept as *{SET_ASIDE}"
        progress(f"{kept}, out of your suite's way; `wayline journey run --suite NAME` runs a journey under it.")


def _has_own_suite(root: Path) -> bool:
    from wayline.service.host.suites.recognise import recognise

    return bool(disk.project_file(root).suites) or any(found.features for found in recognise(root))


def _with_errors(root: Path) -> list[str]:
    from wayline.service.core.contract.check import check
    from wayline.tui.cli.check_inputs import check_inputs

    findings = check(*check_inputs([root / JOURNEY_FEATURES], [], base=root)).findings
    paths = {finding.path for finding in findings if finding.severity == "error"}
    return sorted(path for path in paths if path.startswith(f"{JOURNEY_FEATURES}/") and path.endswith(".feature"))
