"""Finds a working copy on disk, and lists and reads its files."""

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from wayline.service.core.errors import BadFiles, BadInput, Problem
from wayline.service.core.project.working_copy import (
    MAX_FILE_BYTES,
    MAX_SOURCE_BYTES,
    MONITORS,
    NEVER_READ,
    PROJECT_FILE,
    STATE,
    TESTS,
    FileKind,
    check_size,
    kind_of,
)

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

    from wayline.service.core.project.project_file import ProjectFile

_MACOS_METADATA = "._"


def find_root(start: Path) -> Path | None:
    """The nearest folder, at or above `start`, that is marked as a working copy."""
    start = start.resolve()
    marks = (PROJECT_FILE, TESTS, f"{STATE}/agreed.json")
    for folder in (start, *start.parents):
        if any((folder / mark).exists() for mark in marks):
            return folder
    return None


def project_file(root: Path) -> "ProjectFile":
    """The working copy's settings; the defaults when it has no `wayline.toml`."""
    from wayline.service.core.project.project_file import ProjectFile, read_project_file

    file = root / PROJECT_FILE
    return read_project_file(read_file(file, PROJECT_FILE)) if file.exists() else ProjectFile()


def list_files(root: Path) -> dict[str, FileKind]:
    """The working copy's files by relative path, keeping to the feature folders of `wayline.toml`."""
    folders = project_file(root).features if (root / PROJECT_FILE).exists() else []
    files = {}
    for path in walk(root):
        kind = kind_of(path)
        if kind == FileKind.FEATURE and folders and not any(map(PurePosixPath(path).is_relative_to, folders)):
            continue
        if kind:
            files[path] = kind
    return files


def walk(root: Path, skipped: Collection[str] = NEVER_READ) -> Iterator[str]:
    """Every file under `root` that no `.gitignore` under it ignores, as a relative path, in a stable order."""
    try:
        yield from _walk(root, "", [], skipped)
    except OSError as error:
        raise BadFiles(
            [Problem(str(error.filename), f"cannot be read: {error.strerror}; ignore it in .gitignore")]
        ) from None


def _walk(
    folder: Path, prefix: str, ignores: list[tuple[str, "GitIgnoreSpec"]], skipped: Collection[str]
) -> Iterator[str]:
    entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    if any(entry.name == ".gitignore" for entry in entries):
        from pathspec import GitIgnoreSpec

        rules = (folder / ".gitignore").read_text("utf-8-sig", errors="replace").splitlines()
        ignores = [(prefix, GitIgnoreSpec.from_lines(rules)), *ignores]
    for entry in entries:
        is_folder = entry.is_dir(follow_symlinks=False)
        path = prefix + entry.name + ("/" if is_folder else "")
        verdicts = (spec.check_file(path.removeprefix(base)).include for base, spec in ignores)
        is_skipped = entry.name in skipped and not is_about_vendors(entry)
        if is_skipped or next((verdict for verdict in verdicts if verdict is not None), False):
            continue
        if is_folder:
            yield from _walk(folder / entry.name, path, ignores, skipped)
        elif entry.is_file() and not entry.name.startswith(_MACOS_METADATA):
            yield path


def is_about_vendors(entry: os.DirEntry[str]) -> bool:
    """Whether a folder named `vendor` holds a team's own features, and not installed packages."""
    if entry.name != "vendor":
        return False
    folder = Path(entry)
    return folder.parent.name.lower() == "features" or any(folder.glob("*.feature"))


def read_file(file: Path, shown_as: str | None = None) -> bytes:
    path = shown_as or str(file)
    check_size(path, _size(file))
    return _read_up_to(MAX_FILE_BYTES, file, path, "split it")


def read_source(file: Path, shown_as: str | None = None) -> bytes:
    """A team's source file."""
    return _read_up_to(MAX_SOURCE_BYTES, file, shown_as or str(file), "split it, or ignore it in .gitignore")


def check_total(files: Iterable[Path], limit: int, subject: str, remedy: str) -> None:
    """Refuses files that are too large together, before any is read. One that is huge alone is left to its reader."""
    total = sum(size for size in map(_size, files) if size <= MAX_SOURCE_BYTES)
    if total > limit:
        raise BadInput(f"{subject} have {total:,} bytes together, but the limit is {limit >> 20} MiB; {remedy}")


def _size(file: Path) -> int:
    """0 for a file that cannot be reached, since reading it will say why."""
    try:
        return file.stat().st_size
    except OSError:
        return 0


def _read_up_to(limit: int, file: Path, path: str, remedy: str) -> bytes:
    """A pipe does not know its size, so the limit is on what is read."""
    try:
        with file.open("rb") as stream:
            content = stream.read(limit + 1)
    except OSError as error:
        raise BadFiles([Problem(path, f"cannot be read: {error.strerror}")]) from None
    if len(content) > limit:
        raise BadFiles([Problem(path, f"this file is too large: the limit is {limit >> 20} MiB; {remedy}")])
    return content


def monitor_path(start: Path, name: str) -> Path:
    """Where the working copy around `start` keeps that monitor, as seen from `start`."""
    return Path(os.path.relpath(find_root(start) or start, start), MONITORS, f"{name}.toml")
