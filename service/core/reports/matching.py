"""Finds the scenario that each result is for, though the runner saw other paths or lines."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.project.working_copy import JOURNEY_FEATURES
from wayline.service.core.reports.completeness import path_for, plain_path
from wayline.service.core.reports.rows import FeatureRows, Row
from wayline.service.core.results.model import ScenarioResult


@dataclass(frozen=True, slots=True)
class NoMatch:
    reason: str


class Matcher:
    """Matches results to a project's scenarios.

    `names` has each feature's name by path. `pickles` is called once for each feature that a result names.
    """

    def __init__(self, names: Mapping[str, str], pickles: Callable[[str], list[Pickle]]) -> None:
        self.rows = cache(lambda path: FeatureRows(pickles(path)))
        self._by_file_name: dict[str, list[str]] = defaultdict(list)
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path, name in names.items():
            self._by_file_name[_from_the_end(path)[0]].append(path)
            self._by_name[name].append(path)

    def match(self, result: ScenarioResult) -> Row | NoMatch:
        if f"/{JOURNEY_FEATURES}/" in f"/{result.path}":
            return NoMatch("it is in a journey's own feature, which is no source of scenarios")
        paths = self._paths(result)
        if not paths:
            return NoMatch("the project has no feature of this path or name")
        if len(paths) > 1:
            return NoMatch(f"it fits several features: {', '.join(paths[:5])}")
        row = self.rows(paths[0]).claim(result)
        return row or NoMatch(f"{paths[0]} has no scenario of this name, or several that fit it alike")

    def _paths(self, result: ScenarioResult) -> list[str]:
        """The features that a result may be from. If no path fits, as with a build's copy, the name must."""
        parts = _from_the_end(plain_path(result))
        if path := path_for(result, self._by_file_name.get(parts[0], ())):
            return [path]
        namesakes = self._by_name.get(result.feature, ()) if result.feature else ()
        shared = {path: _shared(parts, _from_the_end(path)) for path in namesakes}
        most = max(shared.values(), default=0)
        return [path for path, count in shared.items() if count == most]


def _from_the_end(path: str) -> list[str]:
    return path.split("/")[::-1]


def _shared(ours: list[str], theirs: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, ours, theirs)))
