"""A feature as Wayline sees it. Lines count from 1."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass, field
from typing import Any, Literal

StepKind = Literal["given", "when", "then", "unknown"]


@dataclass(frozen=True, slots=True)
class Tag:
    name: str
    line: int


@dataclass(frozen=True, slots=True)
class Table:
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class DocString:
    content: str
    media_type: str | None


@dataclass(frozen=True, slots=True)
class Step:
    keyword: str
    """The keyword as written, with its trailing space where the language has one."""
    kind: StepKind
    """The step's kind. `And` and `But` take that of the step before."""
    text: str
    line: int
    arguments: tuple[Table | DocString, ...] = ()


@dataclass(frozen=True, slots=True)
class Examples:
    line: int
    tags: tuple[Tag, ...]
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    row_lines: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Scenario:
    keyword: str
    name: str
    description: str
    line: int
    first_line: int
    """The first line of the scenario's own tags, or else of its keyword."""
    last_line: int
    """The scenario's last line. Comments and blank lines after it belong to what follows."""
    text: str
    """The lines from first to last, with LF ends."""
    tags: tuple[Tag, ...]
    inherited_tags: tuple[Tag, ...]
    rule: str | None
    backgrounds: tuple[tuple[Step, ...], ...]
    """The feature's Background and then the rule's, where they have steps."""
    steps: tuple[Step, ...]
    examples: tuple[Examples, ...]

    @property
    def tag_names(self) -> list[str]:
        return list(dict.fromkeys(tag.name for tag in self.inherited_tags + self.tags))

    @property
    def emptiness(self) -> str | None:
        """Why running the scenario would check nothing, if that is so."""
        if self.steps and (not self.examples or any(block.rows for block in self.examples)):
            return None
        return f"this scenario has no {'rows of examples' if self.steps else 'steps'}, so it would check nothing"

    @property
    def meaning(self) -> str:
        """A hash of what the scenario does. Its name, tags, comments and layout play no part."""
        background = [step for steps in self.backgrounds for step in steps]
        rows = [sorted(zip(block.header, row, strict=True)) for block in self.examples for row in block.rows]
        return _digest([steps_digest(background), steps_digest(self.steps), rows])


@dataclass(frozen=True, slots=True)
class Feature:
    path: str
    name: str = ""
    description: str = ""
    language: str = "en"
    line: int = 1
    tags: tuple[Tag, ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    document: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)
    """gherkin-official's own tree."""


@dataclass(frozen=True, slots=True)
class Pickle:
    """What runs: a scenario, or one row of an outline with its values filled in."""

    path: str
    name: str
    line: int
    """The scenario's line, or the row's."""
    tags: tuple[str, ...]
    backgrounds: tuple[tuple[Step, ...], ...]
    steps: tuple[Step, ...]
    scenario: Scenario = field(repr=False)
    message: dict[str, Any] = field(repr=False, compare=False)
    """The pickle as Cucumber Messages carry it."""


def steps_digest(steps: Iterable[Step]) -> str:
    """A hash that is equal for steps that do the same, wherever they stand."""
    return _digest([[step.kind, step.text, [astuple(argument) for argument in step.arguments]] for step in steps])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
