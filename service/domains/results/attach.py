"""Turns reports into one result for each scenario and pass. Slow, since it reads features: call it in a thread."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from wayline.service.core.contract.tags import pass_of
from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import read_feature
from wayline.service.core.reports.completeness import held_to, step_texts
from wayline.service.core.reports.matching import Matcher, NoMatch
from wayline.service.core.results.model import ExecutionResult, ScenarioResult


@dataclass(frozen=True, slots=True)
class StoredFeature:
    name: str
    content: bytes
    scenario_ids: Mapping[int, UUID]
    """By line."""


@dataclass(frozen=True, slots=True)
class Unmatched:
    path: str
    line: int | None
    name: str
    reason: str


@dataclass(slots=True)
class Attached:
    """All that the reports say of one scenario."""

    rows: list[Pickle]
    by_pass: dict[str, list[ScenarioResult]] = field(default_factory=lambda: defaultdict(list))
    _passed: set[tuple[str, ...]] = field(default_factory=set)
    """The steps of each row that passed, since not every report has a row's line."""

    def add(self, pass_name: str | None, row: Pickle, result: ScenarioResult) -> None:
        steps = step_texts(row)
        held = held_to(result, steps)
        self.by_pass[pass_name or pass_of(row.tags) or "gating"].append(held)
        if held.status == "passed":
            self._passed.add(tuple(steps))

    @property
    def is_proven(self) -> bool:
        """Every row that can run has passed, and nothing went wrong."""
        statuses = {result.status for results in self.by_pass.values() for result in results}
        wanted = [row for row in self.rows if pass_of(row.tags)] or self.rows
        return statuses <= {"passed", "skipped"} and all(tuple(step_texts(row)) in self._passed for row in wanted)


def attach(
    reports: Sequence[tuple[str | None, ExecutionResult]], features: Mapping[str, StoredFeature]
) -> tuple[dict[UUID, Attached], list[Unmatched]]:
    """A report comes with its pass; without one, each result is in the pass that its scenario's tags give."""
    names = {path: feature.name for path, feature in features.items()}
    matcher = Matcher(names, lambda path: compile_pickles(read_feature(path, features[path].content)))
    attached: dict[UUID, Attached] = {}
    unmatched = []
    for pass_name, report in reports:
        for result in report.scenarios:
            pickle = matcher.match(result)
            if isinstance(pickle, NoMatch):
                unmatched.append(Unmatched(result.path, result.line, result.name, pickle.reason))
                continue
            id = features[pickle.path].scenario_ids[pickle.scenario.line]
            if id not in attached:
                attached[id] = Attached(
                    [row for row in matcher.pickles(pickle.path) if row.scenario is pickle.scenario]
                )
            attached[id].add(pass_name, pickle, result)
    return attached, unmatched
