"""Compares reports with the features on this machine's disk."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from wayline.service.core.contract.tags import pass_of
from wayline.service.core.errors import BadFiles
from wayline.service.core.gherkin.model import Feature
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import read_feature
from wayline.service.core.project.working_copy import FEATURE_SUFFIXES, JOURNEY_FEATURES
from wayline.service.core.reports.completeness import held_to, path_for, step_texts
from wayline.service.core.reports.rows import FeatureRows
from wayline.service.core.results.model import ExecutionResult
from wayline.service.host.disk import read_file, walk
from wayline.service.host.gather import project_around
from wayline.service.host.suites.found import FoundSuite
from wayline.service.host.suites.recognise import recognise


@dataclass(frozen=True, slots=True)
class Missing:
    """A scenario, or a row of an outline, that has no result."""

    path: str
    line: int | None
    name: str


def hold_to_features(passes: Mapping[str | None, ExecutionResult], folder: Path | None) -> list[Missing]:
    """Holds each result to its scenario in `folder`, and lists the scenarios of these passes that have no result.

    A result gains its scenario's tags, and is undefined if it passed with fewer steps.
    Without a folder, a feature counts only if it lies at the very path that the report gives, and nothing is listed.
    """
    suites_in = cache(recognise)

    @cache
    def rows_in(path: str) -> FeatureRows:
        return FeatureRows(compile_pickles(_read_as_run(path, (folder or Path()) / path, suites_in)))

    paths = _feature_paths(passes.values(), folder)
    for execution in passes.values():
        for position, scenario in enumerate(execution.scenarios):
            path = path_for(scenario, paths)
            if path and (row := rows_in(path).claim(scenario)):
                scenario.tags = list(dict.fromkeys([*scenario.tags, *row.pickle.tags]))
                execution.scenarios[position] = held_to(scenario, step_texts(row.pickle))
    if not folder:
        return []
    wanted = {"gating", "wip"} if None in passes else set(passes)
    missing = []
    for path in paths:
        if f"/{JOURNEY_FEATURES}/" in f"/{path}":
            continue
        try:
            pickles = [row.pickle for row in rows_in(path).unclaimed()]
        except BadFiles as error:
            missing.append(Missing(path, error.problems[0].line, "(this feature does not parse)"))
        else:
            missing += [Missing(path, pickle.line, pickle.name) for pickle in pickles if pass_of(pickle.tags) in wanted]
    return missing


def _read_as_run(path: str, file: Path, suites_in: Callable[[Path], list[FoundSuite]]) -> Feature:
    """Reads a feature. One that is not plain Gherkin may be in its Cucumber runner's language or dialect."""
    content = read_file(file)
    try:
        return read_feature(path, content)
    except BadFiles:
        for suite in suites_in(project_around(file.resolve())):
            if file.resolve() in suite.features:
                return read_feature(path, content, language=suite.language, runner=suite.runner)
        raise


def _feature_paths(executions: Collection[ExecutionResult], folder: Path | None) -> list[str]:
    if folder:
        return [path for path in walk(folder) if path.endswith(FEATURE_SUFFIXES)]
    reported = {scenario.path for execution in executions for scenario in execution.scenarios}
    return [path for path in reported if path.endswith(FEATURE_SUFFIXES) and Path(path).is_file()]
