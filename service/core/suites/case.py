"""What a Cucumber runner is asked to run as one scenario."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from wayline.service.core.gherkin.model import Pickle, Step


@dataclass(frozen=True, slots=True, eq=False)
class Case:
    """A scenario or an outline's row as it stands, a probe of one, or several that are joined into one."""

    source: Pickle
    """The scenario whose file, line and row the case takes."""
    name: str
    steps: tuple[Step, ...]
    """All the steps with their values filled in, the Backgrounds' first."""
    start: int = 0
    """Where the scenario's own steps start. To the proof, the steps before only set the scene."""
    others: tuple[Pickle, ...] = ()
    """The other scenarios that steps were taken from."""

    @classmethod
    def of(cls, pickle: Pickle) -> Self:
        steps = all_steps(pickle)
        return cls(pickle, pickle.name, steps, len(steps) - len(pickle.steps))

    @classmethod
    def joined(cls, name: str, pickles: Sequence[Pickle], steps: Iterable[Step] | None = None, start: int = 0) -> Self:
        """One scenario with the tags of all `pickles`, and by default all their steps. It stands in the last's file."""
        if steps is None:
            steps = [step for pickle in pickles for step in all_steps(pickle)]
        return cls(pickles[-1], name, tuple(steps), start, tuple(pickles[:-1]))

    def with_step(self, position: int, step: Step) -> Self:
        return replace(self, steps=(*self.steps[:position], step, *self.steps[position + 1 :]))

    @property
    def is_as_written(self) -> bool:
        return not self.others and self.name == self.source.name and self.steps == all_steps(self.source)

    @property
    def tags(self) -> list[str]:
        return list(dict.fromkeys(tag for pickle in (self.source, *self.others) for tag in pickle.tags))

    @property
    def pickle(self) -> Pickle:
        """The case in the form that bindings take."""
        return replace(self.source, name=self.name, tags=tuple(self.tags), backgrounds=(), steps=self.steps)

    @property
    def row(self) -> dict[str, str]:
        """The source's row of Examples by column. It is empty for a plain scenario."""
        examples = self.source.scenario.examples
        if not examples:
            return {}
        block = next(block for block in reversed(examples) if block.line < self.source.line)
        return dict(zip(block.header, block.rows[block.row_lines.index(self.source.line)], strict=True))


def all_steps(pickle: Pickle) -> tuple[Step, ...]:
    """A pickle's steps, the Backgrounds' first."""
    return tuple(step for steps in (*pickle.backgrounds, pickle.steps) for step in steps)


def by_scenario(cases: Sequence[Case]) -> list[list[Case]]:
    """The cases, with the rows of each outline together. A joined case stands by itself."""
    groups: dict[object, list[Case]] = defaultdict(list)
    for case in cases:
        groups[(case.source.path, case.source.scenario.line) if case.is_as_written else case].append(case)
    return list(groups.values())
