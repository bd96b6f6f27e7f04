"""Which files make up a working copy, and how they are found on disk."""

import os
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from wayline.service.core.errors import BadFiles, Problem

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

    from wayline.service.core.project.project_file import ProjectFile

PROJECT_FILE = "wayline.toml"
MONITORS = "monitors"
TESTS = "user-journey-tests"
JOURNEY_FEATURES = f"{TESTS}/features"
STEP_DEFINITIONS = f"{TESTS}/step_definitions"
SUPPORT = f"{TESTS}/support"
REPORTS = f"{TESTS}/reports"
WAIVERS = f"{TESTS}/waivers.toml"
STATE = ".wayline"
MAX_FILE_BYTES = 2 * 1024 * 1024
NEVER_READ = {".git", "node_modules", STATE}
_MACOS_METADATA = "._"


class FileKind(StrEnum):
    PROJECT_FILE = "project_file"
    FEATURE = "feature"
    JOURNEY_FEATURE = "journey_feature"
    STEP_DEFINITIONS = "step_definitions"
    SUPPORT = "support"
    WAIVERS = "waivers"
    MONITOR = "monitor"


def kind_of(path: str) -> FileKind | None:
    """What a path, relative to the working copy's root, holds; None if it is no file of Wayline's."""
    if path == PROJECT_FILE:
        return FileKind.PROJECT_FILE
    if path == WAIVERS:
        return FileKind.WAIVERS
    for folder, suffix, kind in (
        (JOURNEY_FEATURES, ".feature", FileKind.JOURNEY_FEATURE),
        (STEP_DEFINITIONS, ".js", FileKind.STEP_DEFINITIONS),
        (SUPPORT, ".js", FileKind.SUPPORT),
        (MONITORS, ".toml", FileKind.MONITOR),
    ):
        if path.startswith(f"{folder}/") and path.endswith(suffix):
            return kind
    return FileKind.FEATURE if path.endswith(".feature") and not path.startswith(f"{TESTS}/") else None


def find_root(start: Path) -> Path | None:
    """The nearest folder, at or above `start`, that is marked as a working copy."""
    start = start.resolve()
    marks = (PROJECT_FILE, TESTS, f"{STATE}/agreed.json")
    return next((folder for folder in (start, *start.parents) if any((folder / mark).exists() for mark in marks)), None)


def project_file(root: Path) -> "ProjectFile":
    """The working copy's settings; the defaults when it has no `wayline.toml`."""
    from wayline.service.core.project.project_file import ProjectFile, read_project_file

    file = root / PROJECT_FILE
    return read_project_file(read_file(file, PROJECT_FILE)) if file.exists() else ProjectFile()


def list_files(root: Path) -> dict[str, FileKind]:
    """The working copy's files by relative path, keeping to the feature folders of `wayline.toml`."""
    folders = project_file(root).features if (root / PROJECT_FILE).exists() else []
    return {
        path: kind
        for path in walk(root)
        if (kind := kind_of(path))
        and (kind != FileKind.FEATURE or not folders or any(map(PurePosixPath(path).is_relative_to, folders)))
    }


def walk(root: Path) -> Iterator[str]:
    """Every file under `root` that no `.gitignore` under it ignores, as a relative path, in a stable order."""
    try:
        yield from _walk(root, "", [])
    except OSError as error:
        raise BadFiles(
            [Problem(str(error.filename), f"cannot be read: {error.strerror}; ignore it in .gitignore")]
        ) from None


def _walk(folder: Path, prefix: str, ignores: list[tuple[str, "GitIgnoreSpec"]]) -> Iterator[str]:
    entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    if any(entry.name == ".gitignore" for entry in entries):
        from pathspec import GitIgnoreSpec

        rules = (folder / ".gitignore").read_text("utf-8-sig", errors="replace").splitlines()
        ignores = [(prefix, GitIgnoreSpec.from_lines(rules)), *ignores]
    for entry in entries:
        is_folder = entry.is_dir(follow_symlinks=False)
        path = prefix + entry.name + ("/" if is_folder else "")
        verdicts = (spec.check_file(path.removeprefix(base)).include for base, spec in ignores)
        if entry.name in NEVER_READ or next((verdict for verdict in verdicts if verdict is not None), False):
            continue
        if is_folder:
            yield from _walk(folder / entry.name, path, ignores)
        elif entry.is_file() and not entry.name.startswith(_MACOS_METADATA):
            yield path


def read_file(file: Path, shown_as: str | None = None) -> bytes:
    path = shown_as or str(file)
    try:
        check_size(path, file.stat().st_size)
        return file.read_bytes()
    except OSError as error:
        raise BadFiles([Problem(path, f"cannot be read: {error.strerror}")]) from None


def check_size(path: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        limit = f"this file has {size:,} bytes, but the limit is {MAX_FILE_BYTES >> 20} MiB; split it"
        raise BadFiles([Problem(path, limit)])


def monitor_path(start: Path, name: str) -> Path:
    """Where the working copy around `start` keeps that monitor, as seen from `start`."""
    return Path(os.path.relpath(find_root(start) or start, start), MONITORS, f"{name}.toml")
