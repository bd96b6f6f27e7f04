"""Finds a working copy's suites, from `wayline.toml` or else from the project itself, and reads their features."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import get_args

import cucumber_tag_expressions

from wayline.service.core.contract.suite import Profile
from wayline.service.core.contract.tags import MANUAL
from wayline.service.core.errors import BadFiles, BadInput, Problem
from wayline.service.core.gherkin.model import Feature, Pickle
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.project.suite_settings import SuiteRunner, SuiteSettings
from wayline.service.core.project.working_copy import PROJECT_FILE, TESTS
from wayline.service.core.text import decode
from wayline.service.host import disk
from wayline.service.host.gather import project_around
from wayline.service.host.suites.found import FoundSuite
from wayline.service.host.suites.recognise import recognise
from wayline.service.host.suites.tree import Tree
from wayline.service.host.suites.unconfigured import searched_profile

_ADAPTED: dict[str, SuiteRunner] = {runner: runner for runner in get_args(SuiteRunner)}


@dataclass(frozen=True)
class Suite:
    name: str
    runner: SuiteRunner
    root: Path
    """The working copy. It is copied whole, and every path in a result is relative to it."""
    settings: SuiteSettings
    folder: Path
    """Where the runner is started."""
    features: Sequence[Path]
    profiles: Sequence[Profile[Path]]
    """Which definitions serve which features. They may hold features that `wayline.toml` leaves out of the suite."""
    language: str
    _sources: dict[str, tuple[str, Feature]] = field(default_factory=dict, repr=False)
    _pickles: dict[str, list[Pickle]] = field(default_factory=dict, repr=False)

    @property
    def timeout(self) -> float:
        return self.settings.timeout

    @cached_property
    def feature_paths(self) -> list[str]:
        return [file.relative_to(self.root).as_posix() for file in self.features if file.is_relative_to(self.root)]

    @cached_property
    def found(self) -> FoundSuite:
        """The suite in the form that bindings take. They go by each definition's own runner."""
        return FoundSuite("cucumber-ruby", self.folder, self.profiles, self.language)

    def source(self, path: str) -> tuple[str, Feature]:
        """A feature's text and its parsed form, as they were when first asked for."""
        if path not in self._sources:
            self._sources[path] = self.read(path, disk.read_file(self.root / path, path))
        return self._sources[path]

    def read(self, path: str, content: bytes) -> tuple[str, Feature]:
        text = decode(path, content)
        return text, parse_feature(path, text, language=self.language, runner=self.runner)

    def pickles_of(self, path: str) -> list[Pickle]:
        if path not in self._pickles:
            self._pickles[path] = compile_pickles(self.source(path)[1])
        return self._pickles[path]

    def features_in(self, paths: Sequence[Path]) -> list[str]:
        """The suite's features that lie in those files and folders. With none given, that is all of them."""
        within = [path.resolve() for path in paths] or [self.root]
        return [path for path in self.feature_paths if any(map((self.root / path).is_relative_to, within))]

    def pickles(self, paths: Sequence[Path] = (), tags: str = "") -> list[Pickle]:
        """The scenarios in `paths` that match the tag expression. Those tagged @manual are left out."""
        wanted = tag_expression(tags)
        pickles = []
        problems: list[Problem] = []
        for path in self.features_in(paths):
            try:
                pickles += self.pickles_of(path)
            except BadFiles as error:
                problems += error.problems
        if problems:
            raise BadFiles(problems)
        return [pickle for pickle in pickles if MANUAL not in pickle.tags and wanted.evaluate(pickle.tags)]


def tag_expression(tags: str) -> cucumber_tag_expressions.model.Expression:
    try:
        expression: cucumber_tag_expressions.model.Expression = cucumber_tag_expressions.parse(tags)
    except cucumber_tag_expressions.TagExpressionError as error:
        raise BadInput(f"{tags!r} is not a tag expression: {str(error).splitlines()[0]}") from None
    return expression


def suite_root(paths: Sequence[Path]) -> Path:
    """The working copy around the paths, or else their project."""
    here = Path.cwd().resolve()
    start = next((path.resolve() for path in paths if not path.resolve().is_relative_to(here)), here)
    return disk.find_root(paths[0] if paths else here) or project_around(start)


def find_suite(root: Path, name: str | None = None) -> Suite:
    """The suite of that name, or the only one. A recognised suite is named after its runner."""
    suites = find_suites(root, name)
    if not suites:
        raise no_suite(root)
    if len(suites) > 1:
        raise BadInput(f"there are several suites, so name one with --suite: {_names(suites)}")
    return suites[0]


def find_suites(root: Path, name: str | None = None) -> list[Suite]:
    """The suite of that name, or else all: those of `wayline.toml`, and if it has none, those that are recognised."""
    root = root.resolve()
    if configured := disk.project_file(root).suites:
        if name and name not in configured:
            raise BadInput(f"{PROJECT_FILE} has no [suites.{name}]; it has: {', '.join(configured)}", field="suite")
        return [_configured(root, key, settings) for key, settings in configured.items() if name in {None, key}]
    suites = list(_recognised(root))
    named = [suite for suite in suites if name in {None, suite.name}]
    if name and not named:
        hint = f"the project itself shows: {_names(suites)}" if suites else no_suite(root).message
        raise BadInput(f"{PROJECT_FILE} has no [suites.{name}], and {hint}", field="suite")
    return named


def no_suite(root: Path, paths: Sequence[Path] = ()) -> BadInput:
    """Why nothing can be run in `root`, and what to add."""
    if others := [found.runner for found in recognise(root) if found.runner not in _ADAPTED]:
        table = 'a [suites.NAME] with runner = "command", and a command with {features} and {report} in it'
        return BadInput(f"this suite is for {others[0]}, which needs {table}, in {PROJECT_FILE}")
    where = ", ".join(map(str, paths or [root]))
    return BadInput(f"no suite is recognised in {where}; add a [suites.NAME] with its runner to {PROJECT_FILE}")


def _names(suites: Sequence[Suite]) -> str:
    return ", ".join(suite.name for suite in suites)


def _recognised(root: Path) -> Iterator[Suite]:
    adapted = [found for found in recognise(root) if found.runner in _ADAPTED and found.folder.is_relative_to(root)]
    for found in adapted:
        has_namesake = sum(other.runner == found.runner for other in adapted) > 1
        place = "-".join(found.folder.relative_to(root).parts)
        name = f"{found.runner}-{place}" if has_namesake and place else found.runner
        yield Suite(
            name,
            _ADAPTED[found.runner],
            root,
            SuiteSettings(),
            found.folder,
            found.features,
            found.profiles,
            found.language,
        )


def _configured(root: Path, name: str, settings: SuiteSettings) -> Suite:
    table = f"[suites.{name}] in {PROJECT_FILE}"
    folder = (root / settings.folder).resolve()
    for path in (folder, *(folder / path for path in settings.features)):
        if not (path.exists() and path.resolve().is_relative_to(root)):
            raise BadInput(f"{table} names {os.path.relpath(path, root)}, which is not in the working copy")
    features = _feature_files([folder / path for path in settings.features])
    candidates = recognise(folder, runner=None if settings.runner == "command" else settings.runner)
    found = max(candidates, key=lambda found: len(set(found.features) & set(features or found.features)), default=None)
    runner = settings.runner or _ADAPTED.get(found.runner if found else "")
    if not runner:
        raise BadInput(f"{table} names no runner, and none that Wayline can start is recognised in its folder")
    features = features or (found.features if found else _feature_files([folder]))
    profiles = _profiles_of(features, found, folder)
    # A command's own paths are relative to the folder that the table names.
    is_named = settings.command or settings.features or "folder" in settings.model_fields_set
    start = found.folder if found and not is_named else folder
    language = found.language if found else "en"
    return Suite(name, runner, root, settings, start, features, profiles, language)


def _profiles_of(features: list[Path], found: FoundSuite | None, folder: Path) -> Sequence[Profile[Path]]:
    """Which definitions serve the features: as the runner's configuration says, or else any in the folder."""
    known = found.profiles if found else []
    if others := [file for file in features if not any(file in profile.features for profile in known)]:
        return [*known, searched_profile(Tree(folder), others, [folder])]
    return known


def _feature_files(paths: Sequence[Path]) -> list[Path]:
    files = [path / name for path in paths for name in (disk.walk(path) if path.is_dir() else [""])]
    return [
        file
        for file in dict.fromkeys(files)
        if file.name.endswith((".feature", ".feature.md")) and TESTS not in file.parts
    ]
