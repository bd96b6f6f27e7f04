"""Where a working copy keeps its aligned features. One that is set aside has a suffix that no Cucumber runner reads."""

from pathlib import Path

from wayline.service.core.project.working_copy import JOURNEY_FEATURES, FileKind, kind_of
from wayline.service.host import disk

SET_ASIDE = ".journey"


def on_disk(root: Path, path: str) -> Path:
    """The file that holds a path of the project."""
    file = root / path
    if kind_of(path) == FileKind.JOURNEY_FEATURE and not file.exists() and file.with_suffix(SET_ASIDE).exists():
        return file.with_suffix(SET_ASIDE)
    return file


def synced_paths(root: Path) -> list[str]:
    """The working copy's files, by the paths that the service knows them under."""
    paths = list(disk.list_files(root))
    if any((root / JOURNEY_FEATURES).rglob(f"*{SET_ASIDE}")):
        aside = [path for path in disk.walk(root) if is_set_aside(path)]
        paths += [f"{path.removesuffix(SET_ASIDE)}.feature" for path in aside]
    return list(dict.fromkeys(paths))


def is_set_aside(path: str) -> bool:
    return path.startswith(f"{JOURNEY_FEATURES}/") and path.endswith(SET_ASIDE)
