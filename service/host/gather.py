"""Finds the features to check on disk, and the definitions that go with them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from wayline.service.core.contract.definitions.model import Definition, File
from wayline.service.core.contract.definitions.read import SUFFIXES, read_declarations
from wayline.service.core.contract.suite import Suite
from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.project import working_copy
from wayline.service.core.project.working_copy import JOURNEY_FEATURES, STEP_DEFINITIONS, SUPPORT, TESTS
from wayline.service.host import disk

_MANIFESTS = ("pom.xml", "build.gradle", "build.gradle.kts", "package.json", "Gemfile", "pyproject.toml", "setup.py")
_TOPS = (".git", working_copy.PROJECT_FILE, *_MANIFESTS)
_INSTALLED = {"site-packages", "vendor", ".venv", ".tox"}


def gather(
    paths: Sequence[Path], steps: Sequence[Path] = (), *, base: Path, ready_made: Sequence[File] = ()
) -> list[Suite]:
    """The suites under `paths`, with file names relative to `base`. Without `steps`, definitions are looked for.

    Journey features are Wayline's to run, on its own definitions and then on `ready_made`. So are any other features
    when `steps` names Wayline's definitions.
    """
    reader = _Reader(base.resolve())
    paths = [path.resolve() for path in paths]
    steps = [path.resolve() for path in steps]
    features = [file for path in paths for file in reader.features(path)]
    journeys = [file for file in features if _is_in(file, JOURNEY_FEATURES)]
    others = [file for file in features if not _is_in(file, JOURNEY_FEATURES)]
    folders = {_root_of(file) / folder for file in journeys for folder in (STEP_DEFINITIONS, SUPPORT)}
    own = [file for folder in sorted(folders) if folder.is_dir() for file in reader.sources(folder)]
    given = [file for path in steps for file in reader.sources(path)]
    if any(_is_in(path, TESTS) for path in steps):
        return [Suite(reader.read_features(features), reader.read(given + own), ready_made)]
    is_whole = all(any(folder.parent.is_relative_to(path) for path in paths) for folder in folders)
    wayline = Suite(reader.read_features(journeys), reader.read(own), ready_made, is_whole=is_whole)
    if steps or not others:
        return [wayline, Suite(reader.read_features(others), reader.read(_foreign(given)))]
    return [wayline, reader.discover(others, paths)]


@dataclass
class _Reader:
    base: Path
    _listings: dict[Path, list[Path]] = field(default_factory=dict)

    def features(self, path: Path) -> list[Path]:
        if (path / working_copy.PROJECT_FILE).exists() and disk.project_file(path).features:
            return [path / name for name in disk.list_files(path) if name.endswith(".feature")]
        return [file for file in self._files(path) if file.suffix == ".feature" or file == path]

    def sources(self, path: Path) -> list[Path]:
        if path.is_file() and path.suffix not in SUFFIXES:
            raise BadFiles([Problem(self._shown(path), f"definitions are read only from {', '.join(SUFFIXES)} files")])
        return [file for file in self._files(path) if file.suffix in SUFFIXES and not file.name.endswith(".min.js")]

    def discover(self, features: list[Path], paths: Sequence[Path]) -> Suite:
        homes = list(dict.fromkeys(map(cache(self._home), map(_usual_start, paths))))
        sources = _foreign(file for home in homes for file in (*self.sources(home), *_conftests_above(home)))
        modules = {file.parent for home in homes for file in self._files(home) if file.name in _MANIFESTS}
        prefixes = [f"{self._shown(module)}/".removeprefix("./") for module in sorted(modules)]
        everything = {file for home in homes for file in self.features(home) if not _is_in(file, TESTS)}
        return Suite(self.read_features(features), self.read(sources), (), prefixes, everything <= set(features))

    def read_features(self, files: Iterable[Path]) -> list[File]:
        names = {file: self._shown(file) for file in files}
        return [(name, disk.read_file(file, name)) for file, name in names.items()]

    def read(self, files: Iterable[Path]) -> list[File]:
        return [(self._shown(file), file.read_bytes()) for file in dict.fromkeys(files)]

    def _home(self, start: Path) -> Path:
        """The folder to search for definitions: the features folder, its parent, or its Maven or Gradle source set."""
        if start.name.lower() != "features" or _is_top(start) or self._has_definitions(start):
            return start
        return start.parent.parent if start.parent.name == "resources" else start.parent

    def _has_definitions(self, folder: Path) -> bool:
        return any(isinstance(found, Definition) for found in read_declarations(self.read(self.sources(folder))))

    def _files(self, path: Path) -> list[Path]:
        if not path.exists():
            raise BadFiles([Problem(self._shown(path), "there is no such file or folder")])
        if path not in self._listings:
            names = disk.walk(path) if path.is_dir() else [""]
            self._listings[path] = [path / name for name in names if _INSTALLED.isdisjoint(name.split("/"))]
        return self._listings[path]

    def _shown(self, path: Path) -> str:
        """The path as findings show it. It uses strings, since pathlib would take a third of a push's time here."""
        return "." if path == self.base else path.as_posix().removeprefix(f"{self.base.as_posix().rstrip('/')}/")


def _usual_start(path: Path) -> Path:
    """The `features` folder around a path, or else the path's own folder."""
    folder = path if path.is_dir() else path.parent
    return next((above for above in _upwards(folder) if above.name.lower() == "features"), folder)


def _conftests_above(folder: Path) -> list[Path]:
    within = list(_upwards(folder))
    return [file for above in within if _is_top(within[-1]) and (file := above / "conftest.py").is_file()]


def _upwards(folder: Path) -> Iterator[Path]:
    """A folder and those around it, as far as its project's top."""
    for above in (folder, *folder.parents):
        yield above
        if _is_top(above):
            return


def _is_top(folder: Path) -> bool:
    return any((folder / mark).exists() for mark in _TOPS)


def _foreign(files: Iterable[Path]) -> list[Path]:
    return [file for file in files if not _is_in(file, TESTS)]


def _is_in(path: Path, folder: str) -> bool:
    return f"/{folder}/" in f"{path.as_posix()}/"


def _root_of(journey_feature: Path) -> Path:
    return Path(journey_feature.as_posix().rpartition(f"/{JOURNEY_FEATURES}/")[0] or "/")
