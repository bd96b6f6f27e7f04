"""A project's files, listed and read once however many Cucumber runners are looked for."""

import os
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from wayline.service.core.contract.definitions.model import UNKNOWN
from wayline.service.core.contract.suite import Unread
from wayline.service.core.project.working_copy import (
    FEATURE_SUFFIXES,
    MAX_SOURCE_BYTES,
    NEVER_READ,
    PROJECT_FILE,
    TESTS,
)
from wayline.service.host import disk

INSTALLED = {"node_modules", "site-packages", "vendor", ".venv", ".tox"}
MANIFESTS = (
    *("pom.xml", "build.gradle", "build.gradle.kts", "package.json", "Gemfile"),
    *("pyproject.toml", "setup.py", "go.mod", "composer.json"),
)
_TOPS = {".git", PROJECT_FILE, *MANIFESTS, "behave.ini", ".behaverc", "pytest.ini", "cucumber.yml"}
_OTHER_TOPS = re.compile(r".*\.csproj|behat(?:\.dist)?\.(?:ya?ml|php)(?:\.dist)?")
_WILD = re.compile(rf"[*?\[{{(]|{UNKNOWN}")


class Tree:
    """The files under `root`, apart from ignored ones, installed ones and Wayline's own tests."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.unreadable: list[Unread[Path]] = []
        """The configuration files that could not be parsed."""
        self._listings: dict[Path, list[str]] = {}
        self._paths: dict[str, Path] = {}
        self._texts: dict[Path, str] = {}

    def under(self, folder: Path, *suffixes: str) -> list[Path]:
        """The files under a folder whose names end so. The folder may be outside the root."""
        names = self._listing(self.root if folder.is_relative_to(self.root) else folder)
        prefix = folder.as_posix().rstrip("/")
        # "0" is the character after "/".
        inside = names[bisect_left(names, f"{prefix}/") : bisect_left(names, f"{prefix}0")]
        return [self._path(name) for name in inside if name.endswith(suffixes or "") and not name.endswith(".min.js")]

    def has(self, *endings: str) -> bool:
        return any(name.endswith(endings) for name in self._listing(self.root))

    def own(self, folder: Path, manifests: Iterable[str], *suffixes: str) -> list[Path]:
        """The files under a folder, apart from those of the projects inside it, which have one of the manifests."""
        inner = tuple(f"{file.parent.as_posix()}/" for file in self.under(folder, *manifests) if file.parent != folder)
        return [file for file in self.under(folder, *suffixes) if not file.as_posix().startswith(inner)]

    def features(self, folder: Path) -> list[Path]:
        return self.under(folder, *FEATURE_SUFFIXES)

    def named(self, *names: str) -> list[Path]:
        return [self._path(path) for name in names for path in self._by_name.get(name, ())]

    def ending(self, tail: str) -> list[Path]:
        """The files whose paths end with these folders and this name."""
        return [file for file in self.named(tail.rpartition("/")[2]) if file.as_posix().endswith(f"/{tail}")]

    def matching(self, folder: Path, patterns: Iterable[str], *suffixes: str) -> list[Path]:
        """The files that paths, folders or globs name, as seen from `folder`. A glob that starts with ! takes away."""
        files: dict[Path, None] = {}
        for pattern in patterns:
            matches = dict.fromkeys(self._matches(folder, pattern.removeprefix("!"), suffixes))
            files = {file: None for file in files if file not in matches} if pattern[:1] == "!" else files | matches
        return list(files)

    def text(self, file: Path) -> str:
        """A file's text, cut at a source file's limit, for searching. That of an unreadable file is empty."""
        if file not in self._texts:
            try:
                with file.open(encoding="utf-8-sig", errors="replace") as stream:
                    self._texts[file] = stream.read(MAX_SOURCE_BYTES)
            except (OSError, ValueError):
                self._texts[file] = ""
        return self._texts[file]

    def holding(self, files: Iterable[Path], pattern: str) -> list[Path]:
        search = re.compile(pattern, re.MULTILINE).search
        return [file for file in files if search(self.text(file))]

    def upwards(self, folder: Path) -> Iterator[Path]:
        """A folder and those around it, as far as the root."""
        yield folder
        yield from (above for above in folder.parents if above.is_relative_to(self.root))

    def _matches(self, folder: Path, pattern: str, suffixes: tuple[str, ...]) -> list[Path]:
        parts = pattern.replace("\\", "/").split("/")
        fixed = next((index for index, part in enumerate(parts) if _WILD.search(part)), len(parts))
        start = normal(folder / "/".join(parts[:fixed]))
        if start.is_file():
            return [start] if start.name.endswith(suffixes) else []
        if "node_modules" in start.parts[len(self.root.parts) :]:
            files = [file for file in sorted(start.rglob("*")) if file.name.endswith(suffixes)]
        else:
            files = self.under(start, *suffixes)
        if fixed == len(parts) or not files:
            return files
        from wcmatch import glob

        wanted = "/".join(parts[fixed:]).replace(UNKNOWN, "*")
        flags = glob.GLOBSTAR | glob.BRACE | glob.EXTGLOB | glob.DOTGLOB | glob.FORCEUNIX
        matcher = glob.compile([wanted, f"{wanted}/**"], flags=flags)
        return [file for file in files if matcher.match(file.as_posix()[len(start.as_posix()) + 1 :])]

    def _listing(self, folder: Path) -> list[str]:
        if folder not in self._listings:
            names = disk.walk(folder, {*NEVER_READ, *INSTALLED, TESTS}) if folder.is_dir() else ()
            prefix = folder.as_posix().rstrip("/")
            self._listings[folder] = sorted(f"{prefix}/{name}" for name in names)
        return self._listings[folder]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name = defaultdict(list)
        for path in self._listing(self.root):
            by_name[path.rpartition("/")[2]].append(path)
        return by_name

    def _path(self, name: str) -> Path:
        if name not in self._paths:
            self._paths[name] = Path(name)
        return self._paths[name]


def normal(path: Path) -> Path:
    """The path without `..`. Links are not followed, so that a linked `node_modules` keeps its name."""
    return Path(os.path.normpath(path))


def is_top(folder: Path) -> bool:
    """Whether a project starts at this folder."""
    return any(entry.name in _TOPS or _OTHER_TOPS.fullmatch(entry.name) for entry in folder.glob("*"))


def repository_of(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if (above / ".git").exists()), None)
