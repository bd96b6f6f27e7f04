"""Finds the scenario that a waiver is for, among Wayline's own features and the team's suites."""

import asyncio
import difflib
from collections.abc import Sequence
from pathlib import Path

from wayline.service.core.errors import BadInput
from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.project.working_copy import JOURNEY_FEATURES
from wayline.service.core.suites.case import Case, by_scenario
from wayline.workers.suites.suite import Suite, find_suites
from wayline.workers.testing import local


def fingerprints(root: Path, paths: Sequence[Path], name: str) -> tuple[str, list[tuple[str, str]]]:
    """The feature that holds the scenario of that name, and the name and fingerprint of each waiver that it needs."""
    suites = {path: suite for suite in find_suites(root) for path in suite.features_in(paths)}
    pickles = [pickle for path, suite in suites.items() for pickle in suite.pickles_of(path)]
    if not suites or (not paths and any((root / JOURNEY_FEATURES).glob("**/*.feature"))):
        pickles += [pickle for batch in local.read_batches(root, paths, "") for pickle in batch.pickles]
    named = [pickle for pickle in pickles if name in {pickle.name, pickle.scenario.name}]
    if not named:
        near = difflib.get_close_matches(name, [pickle.name for pickle in pickles], n=1)
        raise BadInput(f'no scenario is named "{name}"' + (f'; did you mean "{near[0]}"?' if near else ""))
    feature, *others = sorted({pickle.path for pickle in named})
    if others:
        raise BadInput(f'"{name}" is in several features; name one of them: {", ".join([feature, *others])}')
    return feature, _in_a_suite(suites[feature], named) if feature in suites else _of_our_own(root, named)


def _in_a_suite(suite: Suite, pickles: list[Pickle]) -> list[tuple[str, str]]:
    from wayline.workers.suites.definitions import SuiteDefinitions

    definitions = SuiteDefinitions(suite)
    scenarios = {pickle.scenario.line for pickle in pickles}
    cases = [Case.of(pickle) for pickle in suite.pickles_of(pickles[0].path) if pickle.scenario.line in scenarios]
    return [(rows[0].source.scenario.name, definitions.fingerprint(rows)) for rows in by_scenario(cases)]


def _of_our_own(root: Path, pickles: list[Pickle]) -> list[tuple[str, str]]:
    from wayline.workers.testing.binding import bind

    scenarios = asyncio.run(bind(pickles, local.read_scripts(root))).scenarios
    return [(bound.pickle.name, bound.fingerprint) for bound in scenarios]
