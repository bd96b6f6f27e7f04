"""Finds the features to check on disk, and the definitions that go with them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from wayline.service.core.contract.definitions.model import File
from wayline.service.core.contract.definitions.read import SUFFIXES
from wayline.service.core.contract.suite import Profile, Suite
from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.project import working_copy
from wayline.service.core.project.working_copy import (
    FEATURE_SUFFIXES,
    JOURNEY_FEATURES,
    NEVER_READ,
    STEP_DEFINITIONS,
    SUPPORT,
    TESTS,
)
from wayline.service.host import disk
from wayline.service.host.suites.found import FoundSuite
from wayline.service.host.suites.recognise import suites_in
from wayline.service.host.suites.tree import INSTALLED, MANIFESTS, Tree, is_top
from wayline.service.host.suites.unconfigured import home_of, searched_profile, strays_in, upwards

if TYPE_CHECKING:
    from wayline.service.core.contract.bindings import Bindings

_IN_PACKAGES = tuple(f"/{name}/" for name in (*INSTALLED, "gems", "vendor_ruby", "pkg/mod"))
_NOT_RUN = "no configuration that was read runs this feature, so name its definitions with --steps if it runs"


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
    by_path = {path: reader.features(path) for path in paths}
    features = [file for files in by_path.values() for file in files]
    disk.check_total(set(features), working_copy.MAX_TOTAL_BYTES, "these features", "check one folder at a time")
    journeys = [file for file in features if _is_in(file, JOURNEY_FEATURES)]
    folders = {_root_of(file) / folder for file in journeys for folder in (STEP_DEFINITIONS, SUPPORT)}
    own = [file for folder in sorted(folders) if folder.is_dir() for file in reader.sources(folder)]
    given = [file for path in steps for file in reader.sources(path)]
    if any(_is_in(path, TESTS) for path in steps):
        return [Suite(reader.read_features(features), reader.read(given + own), ready_made)]
    is_whole = all(any(folder.parent.is_relative_to(path) for path in paths) for folder in folders)
    suites = [Suite(reader.read_features(journeys), reader.read(own), ready_made, is_whole=is_whole)]
    by_project: dict[Path, dict[Path, list[Path]]] = {}
    for path, files in by_path.items():
        if others := [file for file in files if not _is_in(file, JOURNEY_FEATURES)]:
            by_project.setdefault(project_around(path), {})[path] = others
    named = [file for file in given if not _is_in(file, TESTS)] if steps else None
    for root, wanted in by_project.items():
        suites += _Project(reader, Tree(root), wanted, named).suites()
    return suites


def bindings_of(found: FoundSuite, *, base: Path) -> "Bindings":
    """A recognised suite's definitions, with file names relative to `base`."""
    from wayline.service.core.contract.bindings import Bindings

    return Bindings(_Reader(base.resolve()).suite(found.folder, found.profiles, found.features, found.language))


def project_around(path: Path) -> Path:
    """The top of the project that a path is in. Where nothing marks one, that is the folder around its features."""
    folders = list(upwards(path if path.is_dir() else path.parent))
    if is_top(folders[-1]) and folders[-1] != Path.home():
        return folders[-1]
    return next((above.parent for above in folders if above.name.lower() == "features"), folders[0])


@dataclass
class _Reader:
    base: Path
    _names: dict[Path, str] = field(default_factory=dict)

    def features(self, path: Path) -> list[Path]:
        if (path / working_copy.PROJECT_FILE).exists() and (folders := disk.project_file(path).features):
            wanted = [path / folder for folder in (*folders, JOURNEY_FEATURES)]
            return [file for file in self._files(path, FEATURE_SUFFIXES) if any(map(file.is_relative_to, wanted))]
        return self._files(path, FEATURE_SUFFIXES)

    def sources(self, path: Path) -> list[Path]:
        if path.is_file() and path.suffix not in SUFFIXES:
            raise BadFiles([Problem(self.shown(path), f"definitions are read only from {', '.join(SUFFIXES)} files")])
        return [file for file in self._files(path, SUFFIXES) if not file.name.endswith(".min.js")]

    def suite(self, root: Path, profiles: Sequence[Profile[Path]], features: Iterable[Path], language: str) -> Suite:
        """The suite of those `features` that the profiles run."""
        sources = list(dict.fromkeys(file for profile in profiles for file in profile.definitions))
        everything = {file for profile in profiles for file in profile.features}
        checked = [file for file in features if file in everything]
        return Suite(
            self.read_features(checked),
            self.read(sources),
            is_whole=everything <= set(checked),
            profiles=[profile.shown(self.shown) for profile in profiles],
            installed=[self.shown(file) for file in sources if _is_installed(file, root)],
            language=language,
        )

    def read_features(self, files: Iterable[Path]) -> list[File]:
        return [(self.shown(file), disk.read_file(file, self.shown(file))) for file in dict.fromkeys(files)]

    def read(self, files: Iterable[Path]) -> list[File]:
        sources = dict.fromkeys(files)
        remedy = "name the folders of the definitions with --steps"
        disk.check_total(sources, working_copy.MAX_TOTAL_SOURCE_BYTES, "the source files", remedy)
        return [(self.shown(file), disk.read_source(file, self.shown(file))) for file in sources]

    def shown(self, path: Path) -> str:
        """The path as findings show it. It uses strings, since pathlib would take a third of a push's time here."""
        if path not in self._names:
            inside = path.as_posix().removeprefix(f"{self.base.as_posix().rstrip('/')}/")
            self._names[path] = "." if path == self.base else inside
        return self._names[path]

    def _files(self, path: Path, suffixes: tuple[str, ...]) -> list[Path]:
        if not path.exists():
            raise BadFiles([Problem(self.shown(path), "there is no such file or folder")])
        if not path.is_dir():
            return [path]
        return [path / name for name in disk.walk(path, {*NEVER_READ, *INSTALLED}) if name.endswith(suffixes)]


@dataclass
class _Project:
    reader: _Reader
    tree: Tree
    wanted: dict[Path, list[Path]]
    """The features to check, by the path that they were asked for with."""
    given: list[Path] | None
    """The definitions that were named, which take the place of those that would be found."""

    def suites(self) -> Iterator[Suite]:
        features = [file for files in self.wanted.values() for file in files]
        found = suites_in(self.tree)
        loaded = {file for suite in found for file in suite.definitions}
        for suite in found:
            if not set(suite.features).isdisjoint(features):
                profiles = [self._with_given(profile, loaded) for profile in suite.profiles]
                read = self.reader.suite(self.tree.root, profiles, features, suite.language)
                yield replace(read, runner=suite.runner)
        run = {file for suite in found for file in suite.features}
        others = [file for file in features if file not in run]
        if self.given is not None:
            language = next((suite.language for suite in found), "en")
            yield Suite(self.reader.read_features(others), self.reader.read(self.given), language=language)
        elif not run:
            yield self._searched(others, list(dict.fromkeys(home_of(self.tree, path) for path in self.wanted)))
        else:
            yield from self._left_out(others, found)

    def _left_out(self, features: list[Path], found: list[FoundSuite]) -> Iterator[Suite]:
        """The suites of features that stand beside recognised ones, and that none of those runs."""
        by_home: dict[Path, list[Path]] = {}
        home = cache(lambda folder: home_of(self.tree, folder))
        for file in features:
            by_home.setdefault(home(file.parent), []).append(file)
        for folder, files in by_home.items():
            around = [suite for suite in found if suite.profiles and files[0].is_relative_to(suite.folder)]
            if not around:
                yield self._searched(files, [folder])
                continue
            nearest = max(around, key=lambda suite: len(suite.folder.parts))
            searched = searched_profile(self.tree, files, [folder])
            sources = [*searched.definitions, *nearest.definitions]
            profile = replace(searched, definitions=sources, leniency=_NOT_RUN, chooses_among_matches=True)
            suite = self.reader.suite(self.tree.root, [profile], files, nearest.language)
            is_whole = all(any(map(file.is_relative_to, self.wanted)) for file in nearest.features)
            yield replace(suite, runner=nearest.runner, is_whole=is_whole)

    def _with_given(self, profile: Profile[Path], loaded: set[Path]) -> Profile[Path]:
        """The profile on the named definitions. One that the configuration gives to other features stays with those."""
        if self.given is None:
            return profile
        own = set(profile.definitions)
        named = [file for file in self.given if file in own or file not in loaded]
        kept = [file for file in profile.definitions if file.suffix == ".csproj" or _is_installed(file, self.tree.root)]
        # Definitions that the configuration did not lead to are taken to be those that could not be found.
        unread = profile.unread if own.issuperset(named) else ()
        return replace(profile, definitions=[*(named or self.given), *kept], possible=(), unread=unread)

    def _searched(self, features: list[Path], homes: list[Path]) -> Suite:
        """The suite of features that no recognised Cucumber runner runs, on all the definitions in their homes."""
        tree = self.tree
        siblings = [file for home in homes for file in tree.features(home)]
        profile = searched_profile(tree, list(dict.fromkeys([*features, *siblings])), homes)
        modules = {file.parent for home in homes for file in tree.under(home, *(f"/{name}" for name in MANIFESTS))}
        return replace(
            self.reader.suite(tree.root, [profile], features, "en"),
            modules=[f"{self.reader.shown(module)}/".removeprefix("./") for module in sorted(modules)],
            strays=list(map(self.reader.shown, strays_in(profile, tree.root))),
        )


def _is_installed(file: Path, root: Path) -> bool:
    place = file.as_posix().removeprefix(root.as_posix())
    return any(folder in place for folder in _IN_PACKAGES)


def _is_in(path: Path, folder: str) -> bool:
    return f"/{folder}/" in f"{path.as_posix()}/"


def _root_of(journey_feature: Path) -> Path:
    return Path(journey_feature.as_posix().rpartition(f"/{JOURNEY_FEATURES}/")[0] or "/")
