"""Turns reports into one result for each scenario and pass. Slow, since it reads features: call it in a thread."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

from wayline.service.core.contract.tags import PASSES, pass_of
from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import read_feature
from wayline.service.core.reports.completeness import held_to, step_texts
from wayline.service.core.reports.matching import Matcher, NoMatch
from wayline.service.core.reports.rows import Row
from wayline.service.core.results.history import RowResult
from wayline.service.core.results.model import MAX_ERROR_CHARACTERS, ExecutionResult, ScenarioResult


@dataclass(frozen=True, slots=True)
class StoredFeature:
    name: str
    content: bytes
    language: str
    scenario_ids: Mapping[int, UUID]
    """By line."""

    def pickles(self, path: str) -> list[Pickle]:
        return compile_pickles(read_feature(path, self.content, language=self.language))


@dataclass(frozen=True, slots=True)
class Unmatched:
    path: str
    line: int | None
    name: str
    reason: str


@dataclass(slots=True)
class Attached:
    """All that the reports say of one scenario."""

    rows: list[Row]
    by_pass: dict[str, list[RowResult]] = field(default_factory=dict)

    def add(self, pass_name: str | None, row: Row, result: ScenarioResult, ran_at: datetime) -> None:
        held = held_to(result, step_texts(row.pickle))
        outcome = RowResult(
            key=row.key,
            example=row.example,
            ran_at=ran_at,
            status=held.status,
            attempts=held.attempts,
            duration_ms=held.duration_ms,
            error=str(held.error)[:MAX_ERROR_CHARACTERS] if held.error else None,
        )
        name = pass_name or own_pass(row)
        # behave lists in each pass the scenarios of the other, which its tags left out.
        if outcome.has_run or name == own_pass(row) or name not in PASSES:
            self.by_pass.setdefault(name, []).append(outcome)

    def keys_in(self, pass_name: str) -> list[str]:
        """The rows that a whole run of the pass has results for."""
        passes = [pass_name] if pass_name in PASSES else PASSES
        return [row.key for row in self.rows if pass_of(row.pickle.tags) in passes]


def own_pass(row: Row) -> str:
    return pass_of(row.pickle.tags) or "gating"


def attach(
    reports: Sequence[tuple[str | None, ExecutionResult]], features: Mapping[str, StoredFeature], ran_at: datetime
) -> tuple[dict[UUID, Attached], list[Unmatched]]:
    """A report comes with its pass; without one, each result is in the pass that its scenario's tags give."""
    names = {path: feature.name for path, feature in features.items()}
    matcher = Matcher(names, lambda path: features[path].pickles(path))
    attached: dict[UUID, Attached] = {}
    unmatched = []
    for pass_name, report in reports:
        for result in report.scenarios:
            row = matcher.match(result)
            if isinstance(row, NoMatch):
                unmatched.append(Unmatched(result.path, result.line, result.name, row.reason))
                continue
            path, line = row.pickle.path, row.pickle.scenario.line
            id = features[path].scenario_ids[line]
            if id not in attached:
                attached[id] = Attached(matcher.rows(path).by_scenario[line])
            attached[id].add(pass_name, row, result, ran_at)
    return attached, unmatched
