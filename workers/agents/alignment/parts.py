"""A step of a journey as alignment sees it: a scenario with its Backgrounds made its own."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from uuid import UUID

from wayline.service.core.errors import Refused
from wayline.service.core.gherkin.model import DocString, Examples, Feature, Scenario, Step, Table
from wayline.service.core.gherkin.render import render_steps

Rewrite = Callable[[str], str]


@dataclass(frozen=True)
class Part:
    scenario_id: UUID
    path: str
    language: str
    name: str
    tags: list[str]
    steps: tuple[Step, ...]
    examples: tuple[Examples, ...]
    meaning: str | None = None
    """The hash of what the source scenario does."""

    def without(self, indexes: Collection[int]) -> "Part":
        return replace(self, steps=tuple(step for index, step in enumerate(self.steps) if index not in indexes))


def part_of(scenario_id: UUID, feature: Feature, line: int) -> Part:
    scenario = next(scenario for scenario in feature.scenarios if scenario.line == line)
    if scenario.emptiness:
        raise Refused(f"{feature.path}:{line}: {scenario.emptiness}")
    examples = tuple(block for block in scenario.examples if block.rows)
    background = tuple(step for steps in scenario.backgrounds for step in steps)
    own = _apart_from(render_steps(background), replace(scenario, examples=examples))
    steps = background + own.steps
    return Part(
        scenario_id, feature.path, feature.language, own.name, own.tag_names, steps, own.examples, scenario.meaning
    )


def rewritten(step: Step, text: Rewrite, cell: Rewrite, content: Rewrite) -> Step:
    arguments = [
        Table(tuple(tuple(map(cell, row)) for row in argument.rows))
        if isinstance(argument, Table)
        else DocString(content(argument.content), argument.media_type)
        for argument in step.arguments
    ]
    return replace(step, text=text(step.text), arguments=tuple(arguments))


def _apart_from(background: str, scenario: Scenario) -> Scenario:
    """The scenario with columns renamed where the Background has `<column>` as plain text."""
    for column in sorted({column for block in scenario.examples for column in block.header}):
        free = column
        while f"<{free}>" in background or (
            free != column and any(free in block.header for block in scenario.examples)
        ):
            free += "_"
        scenario = _renamed(scenario, column, free)
    return scenario


def _renamed(scenario: Scenario, old: str, new: str) -> Scenario:
    def rename(text: str) -> str:
        return text.replace(f"<{old}>", f"<{new}>")

    return replace(
        scenario,
        name=rename(scenario.name),
        steps=tuple(rewritten(step, rename, rename, rename) for step in scenario.steps),
        examples=tuple(
            replace(block, header=tuple(new if column == old else column for column in block.header))
            for block in scenario.examples
        ),
    )
