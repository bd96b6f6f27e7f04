"""Finds the features, scripts and target of a local run in a working copy."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cucumber_tag_expressions
from pydantic import ValidationError

from wayline.service.core.contract.tags import WIP
from wayline.service.core.errors import BadFiles, BadInput, Problem
from wayline.service.core.gherkin.model import Pickle, Scenario
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import read_feature
from wayline.service.core.project import working_copy
from wayline.service.core.project.project_file import Target
from wayline.service.core.project.working_copy import JOURNEY_FEATURES, FileKind, kind_of
from wayline.service.core.text import decode, printable
from wayline.service.host import disk
from wayline.service.host.aligned_files import is_set_aside
from wayline.service.host.disk import read_file
from wayline.service.host.system import relative_path

MANUAL = "@manual"
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Batch:
    """The pickles of one execution."""

    pickles: list[Pickle]
    journey: bool


def find_root(paths: Sequence[Path]) -> Path:
    starts = [*paths[:1], Path.cwd()]
    return next((root for start in starts if (root := disk.find_root(start))), Path.cwd())


def choose_target(root: Path, name: str | None, base_url: str | None) -> Target:
    """The project's target. A `base_url` replaces its address, and keeps its hosts and its reset."""
    project = disk.project_file(root)
    if base_url is None:
        if name is None and project.target is None:
            raise BadInput("there is no target: pass --base-url URL, or add [target] with baseUrl to wayline.toml")
        return project.choose_target(name)
    chosen = project.choose_target(name).model_dump() if name or project.target else {}
    try:
        return Target.model_validate(chosen | {"baseUrl": base_url})
    except ValidationError:
        raise BadInput(f"--base-url is {base_url!r}, but it must be an http or https address") from None


def read_scripts(root: Path) -> list[tuple[str, str]]:
    kinds = {FileKind.STEP_DEFINITIONS, FileKind.SUPPORT}
    paths = [path for path in disk.walk(root) if kind_of(path) in kinds] if _has_tests(root) else []
    return [(path, decode(path, read_file(root / path, path))) for path in paths]


def read_batches(root: Path, paths: Sequence[Path], tags: str) -> list[Batch]:
    """One batch for all ordinary features, then one for each journey's. Scenarios tagged @manual are left out."""
    try:
        wanted = cucumber_tag_expressions.parse(tags)
    except cucumber_tag_expressions.TagExpressionError as error:
        raise BadInput(f"--tags is not a tag expression: {str(error).splitlines()[0]}") from None
    batches = [Batch([], journey=False)]
    problems: list[Problem] = []
    for file in dict.fromkeys(_feature_files(paths or [root / JOURNEY_FEATURES])):
        path = relative_path(file, root)
        try:
            feature = read_feature(path, read_file(file, path))
        except BadFiles as error:
            problems += error.problems
            continue
        for outline in filter(_has_no_rows, feature.scenarios):
            if MANUAL not in outline.tag_names and wanted.evaluate(outline.tag_names):
                empty = Problem(path, f"{outline.emptiness}; add a row, or remove the outline", outline.line)
                if WIP in outline.tag_names:
                    _log.warning("%s", printable(str(empty)))
                else:
                    problems.append(empty)
        pickles = compile_pickles(feature)
        pickles = [pickle for pickle in pickles if MANUAL not in pickle.tags and wanted.evaluate(pickle.tags)]
        if kind_of(path) == FileKind.JOURNEY_FEATURE or is_set_aside(path):
            batches.append(Batch(pickles, journey=True))
        else:
            batches[0].pickles.extend(pickles)
    if problems:
        raise BadFiles(problems)
    if not any(batch.pickles for batch in batches):
        where = ", ".join(map(str, paths)) or f"{JOURNEY_FEATURES} (name other features to run them)"
        raise BadInput(f"no scenario to run in {where}" + (f" with the tags {tags}" if tags else ""))
    return [batch for batch in batches if batch.pickles]


def _has_no_rows(scenario: Scenario) -> bool:
    return bool(scenario.examples) and not any(block.rows for block in scenario.examples)


def _has_tests(root: Path) -> bool:
    return (root / working_copy.TESTS).is_dir()


def _feature_files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in map(Path.resolve, paths):
        if path.is_dir():
            yield from (path / file for file in disk.walk(path) if file.endswith(working_copy.FEATURE_SUFFIXES))
        elif path.exists():
            yield path
