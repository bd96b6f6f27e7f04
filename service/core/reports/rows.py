"""The rows of a scenario, and which of them a result is for. A plain scenario has one row."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from wayline.service.core.gherkin.model import Pickle, steps_digest
from wayline.service.core.reports.completeness import pickles_for
from wayline.service.core.results.model import ScenarioResult


@dataclass(frozen=True, slots=True)
class Row:
    pickle: Pickle
    example: dict[str, str]
    """The row's values by column. They are empty for a plain scenario."""
    number: int
    """The row's position in its Examples, from 1."""
    key: str
    """Names the row within its scenario for as long as it does the same, wherever it stands."""


class FeatureRows:
    """The rows of one feature."""

    def __init__(self, pickles: Sequence[Pickle]) -> None:
        self._pickles = pickles
        by_scenario = groupby(pickles, key=lambda pickle: pickle.scenario.line)
        self.by_scenario = {line: _rows(list(own)) for line, own in by_scenario}
        """Each scenario's rows, by the scenario's line."""
        self._by_line = {row.pickle.line: row for rows in self.by_scenario.values() for row in rows}
        self._results: Counter[int] = Counter()

    def claim(self, result: ScenarioResult) -> Row | None:
        """The row that a result is for. Rows that the report does not tell apart take results in turn."""
        rows = [self._by_line[pickle.line] for pickle in pickles_for(result, self._pickles)]
        rows = [row for row in rows if _is_named(row, result)] or rows
        row = min(rows, key=lambda row: self._results[row.pickle.line], default=None)
        if row:
            self._results[row.pickle.line] += 1
        return row

    def unclaimed(self) -> list[Row]:
        return [row for line, row in self._by_line.items() if not self._results[line]]


def _rows(pickles: Sequence[Pickle]) -> list[Row]:
    examples = [
        (number, dict(zip(block.header, cells, strict=True)))
        for block in pickles[0].scenario.examples
        for number, cells in enumerate(block.rows, 1)
    ]
    rows = []
    repeats: Counter[str] = Counter()
    for pickle, (number, example) in zip(pickles, examples or [(1, {})], strict=True):
        steps = [step for steps in (*pickle.backgrounds, pickle.steps) for step in steps]
        content = json.dumps([steps_digest(steps), example], sort_keys=True)
        repeats[content] += 1
        key = hashlib.sha256(f"{content}{repeats[content]}".encode()).hexdigest()[:16]
        rows.append(Row(pickle, example, number, key))
    return rows


def _is_named(row: Row, result: ScenarioResult) -> bool:
    """pytest-bdd and Behat give every row the outline's line. One names a row by its values, the other by number."""
    if result.row_label is not None:
        return result.row_label == "-".join(row.example.values()).encode("unicode_escape").decode()
    numbered = re.search(r" #(\d+)$", result.name)
    return bool(numbered and numbered[1] == str(row.number))
