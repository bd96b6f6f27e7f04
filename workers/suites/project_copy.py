"""A scratch copy of a working copy, in which a Cucumber runner may write and its features may be changed."""

import os
import shutil
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from wayline.service.core.errors import BadInput
from wayline.service.core.project.working_copy import STATE
from wayline.service.host.disk import is_about_vendors
from wayline.service.host.settings import cache_folder

_LINKED = {"node_modules", "vendor", ".tox", ".nox", ".yarn", ".pnpm-store"}
_LEFT_OUT = {".git", ".hg", STATE, "__pycache__", ".mypy_cache", ".pytest_cache", ".ruff_cache"}


class ProjectCopy:
    """Installed dependencies are linked, and all else is copied. `scratch` holds the copy and Wayline's own files."""

    def __init__(self, original: Path) -> None:
        self._original = original
        self._temporary = tempfile.TemporaryDirectory(prefix="wayline-suite-", ignore_cleanup_errors=True)
        self.scratch = Path(self._temporary.name).resolve()
        self.root = self.scratch / "copy" / (original.name or "project")
        self.bytecode = cache_folder() / "bytecode"
        """Where Python keeps compiled files, each under its source's path."""
        self._written: dict[str, str] = {}

    def restore(self) -> None:
        """Makes the copy equal to the original, whatever a runner has left in it."""
        self._written.clear()
        self.root.mkdir(parents=True, exist_ok=True)
        self._mirror(self._original, self.root)
        # In a workspace, Node finds packages in a folder above the project.
        hoisted = next(filter(Path.is_dir, (above / "node_modules" for above in self._original.parents)), None)
        if hoisted and not (self.root.parent / "node_modules").exists():
            _link_folder(hoisted, self.root.parent / "node_modules")

    def write(self, path: str, text: str) -> None:
        if self._written.get(path) == text:
            return
        file = self.root / path
        if not file.parent.resolve().is_relative_to(self.root):
            raise BadInput(f"{path} lies in a linked folder, so it cannot be changed without changing the original")
        # The file may be a link to the original.
        _delete(file)
        file.write_bytes(text.encode())
        self._written[path] = text

    def place_of(self, original: Path) -> Path:
        return self.root / original.relative_to(self._original)

    def remove(self) -> None:
        self._temporary.cleanup()
        shutil.rmtree(self.bytecode.joinpath(*self.scratch.parts[1:]), ignore_errors=True)

    def _mirror(self, source: Path, target: Path) -> None:
        wanted = {entry.name: entry for entry in os.scandir(source) if self._is_wanted(entry)}
        present = {entry.name: entry for entry in os.scandir(target)}
        for name in present.keys() - wanted.keys():
            _delete(target / name)
        for name, entry in wanted.items():
            if _stays_a_link(entry) or _holds_dependencies(entry):
                if name not in present:
                    self._link(source / name, target / name)
            elif entry.is_dir():
                (target / name).mkdir(exist_ok=True)
                self._mirror(source / name, target / name)
            elif name not in present or _stamp(entry) != _stamp(present[name]):
                _delete(target / name)
                shutil.copy2(entry, target / name)

    def _is_wanted(self, entry: os.DirEntry[str]) -> bool:
        is_ordinary = entry.is_file() or entry.is_dir()
        is_a_copy = entry.name.startswith("wayline-suite-") and Path(entry).parent == self.scratch.parent
        return is_ordinary and not is_a_copy and entry.name not in _LEFT_OUT and os.access(entry, os.R_OK)

    def _link(self, source: Path, link: Path) -> None:
        """A link within the project leads to the same place in the copy."""
        target = source.resolve()
        if _is_link(source) and target.is_relative_to(self._original):
            target = self.place_of(target)
        if source.is_dir():
            _link_folder(target, link)
        else:
            link.symlink_to(target)


def _stays_a_link(entry: os.DirEntry[str]) -> bool:
    """A link to a file needs a privilege on Windows, so there the file is copied."""
    return _is_link(entry) and (sys.platform != "win32" or entry.is_dir())


def _is_link(path: Path | os.DirEntry[str]) -> bool:
    if sys.platform == "win32" and path.is_dir():
        # A junction is no symbolic link, but it can be read as one.
        with suppress(OSError, ValueError):
            return bool(Path(path).readlink())
    return path.is_symlink()


def _holds_dependencies(entry: os.DirEntry[str]) -> bool:
    marks = ("pyvenv.cfg", "conda-meta")
    if not entry.is_dir() or is_about_vendors(entry):
        return False
    return entry.name in _LINKED or any(Path(entry, mark).exists() for mark in marks)


def _stamp(entry: os.DirEntry[str]) -> tuple[int, int]:
    status = entry.stat(follow_symlinks=False)
    return status.st_size, status.st_mtime_ns


def _delete(path: Path) -> None:
    if path.is_dir() and not _is_link(path):
        shutil.rmtree(path, ignore_errors=True)
        return
    try:
        path.unlink(missing_ok=True)
    except PermissionError:
        if sys.platform != "win32":
            raise
        # Windows deletes no file that is read-only.
        path.chmod(stat.S_IWRITE)
        path.unlink()


def _link_folder(target: Path, link: Path) -> None:
    if sys.platform == "win32":
        # A junction needs no privilege, as a symbolic link does.
        import _winapi

        _winapi.CreateJunction(str(target), str(link))
    else:
        link.symlink_to(target, target_is_directory=True)
