"""What the contract check reads from a working copy."""

import pkgutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from wayline.service.core.contract.definitions.model import File
from wayline.service.core.contract.findings import Severity
from wayline.service.core.contract.suite import Suite
from wayline.service.core.project import working_copy
from wayline.service.core.project.working_copy import FileKind
from wayline.service.host import disk
from wayline.service.host.aligned_files import on_disk, synced_paths
from wayline.service.host.feature_language import configured_languages
from wayline.service.host.gather import gather
from wayline.service.host.system import relative_path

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
    shipped = pkgutil.get_data("wayline.workers", f"testing/{_READY_MADE}")
    assert shipped
    ready_made = [(f"wayline:{_READY_MADE}", shipped)]
    suites = gather(paths or [root or base], steps, base=base, ready_made=ready_made)
    return suites + (_journey_tests(root, base) if root else []), severity


def _journey_tests(root: Path, base: Path) -> list[Suite]:
    """The working copy's aligned features, if it has any, with the features that they may have been made from."""
    if not any((root / working_copy.JOURNEY_FEATURES).glob("*")):
        return []
    found: dict[FileKind | None, list[File]] = {FileKind.JOURNEY_FEATURE: [], FileKind.FEATURE: []}
    for path in synced_paths(root):
        if (kind := working_copy.kind_of(path)) in found:
            file = on_disk(root, path)
            shown = path if kind == FileKind.FEATURE else relative_path(file, base)
            found[kind].append((shown, disk.read_file(file, shown)))
    tests, sources = found[FileKind.JOURNEY_FEATURE], found[FileKind.FEATURE]
    languages = configured_languages(root, dict(sources))
    return [Suite((), journey_tests=tests, journey_sources=sources, source_languages=languages)]
