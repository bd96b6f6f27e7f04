"""What a source file declares."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from wayline.service.core.contract.findings import Code, Fault
from wayline.service.core.gherkin.model import StepKind

File = tuple[str, bytes]
"""A path, as findings show it, and the file's content."""

Runner = Literal["java", "javascript", "ruby", "behave", "pytest-bdd", "go", "php", "csharp"]
Syntax = Literal["expression", "regex", "parse", "cfparse", "exact", "placeholders"]

UNKNOWN = "\ue000"
"""Stands in a string for a part that only running the code would give."""


@dataclass(frozen=True, slots=True)
class Regex:
    source: str
    flags: str = ""
    """The flags as the source's own language writes them."""


@dataclass(frozen=True, slots=True)
class StepParser:
    """One of pytest-bdd's step parsers, such as `parsers.parse("I have {n:d}")`."""

    name: str
    pattern: str
    flags: str = ""
    converters: Mapping[str, str] = field(default_factory=dict)


Value = str | Regex | StepParser | list[Any] | dict[str, Any]
"""A constant expression's value."""


@dataclass(frozen=True, slots=True)
class Scope:
    """The scenarios that one of Reqnroll's `[Scope]` attributes allows. An empty part limits nothing."""

    tag: str = ""
    feature: str = ""
    scenario: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Definition:
    path: str
    line: int
    runner: Runner
    syntax: Syntax
    pattern: str
    flags: str = ""
    kind: StepKind | None = None
    """The only kind of step that the definition binds, where its Cucumber runner tells kinds apart."""
    tags: str = ""
    """A tag expression that limits the definition to some scenarios."""
    converters: Mapping[str, str] = field(default_factory=dict)
    """The regular expressions of a parse pattern's own types."""
    function: str = ""
    """The name of the function that the definition marks, by which other code may call it."""
    group: str = ""
    """What the definition is registered with: its class in C#, the function around it in Go, or its aliases."""
    scopes: tuple[Scope, ...] = ()
    signature: tuple[str, ...] = ()
    """The types of the function's parameters, where the Cucumber runner chooses between definitions by them."""

    @property
    def shown(self) -> str:
        pattern = self.pattern.replace(UNKNOWN, "…")
        return f"/{pattern}/" if self.syntax == "regex" else f'"{pattern}"'

    def __str__(self) -> str:
        return f"{self.shown} ({self.path}:{self.line})"

    def fault(self, code: Code, cause: str, *, is_certain: bool = True) -> Fault:
        return Fault(code, self.path, self.line, f"{self.shown} {cause}", is_certain=is_certain, subject=self.shown)


@dataclass(frozen=True, slots=True)
class ParameterType:
    runner: Runner
    name: str
    regexps: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class StepCall:
    """A step that code runs by its text, as Ruby's `step "I sign in"` does."""

    text: str


Declaration = Definition | ParameterType | StepCall | Fault
_CALLED_STEP = re.compile(r"^\s*[^\s|#]+ (.*\S)", re.MULTILINE)


def calls_in(steps: Value | None) -> list[Declaration]:
    """The calls in a text that holds a step, with its keyword, on each line."""
    return [StepCall(text) for text in _CALLED_STEP.findall(text_of(steps))]


def each_of(value: Value | None) -> list[Value | None]:
    """The items of a list, or else the value alone."""
    return value if isinstance(value, list) else [value]


def text_of(value: Value | None) -> str:
    """A string itself, a regular expression's source, and otherwise unknown."""
    if isinstance(value, Regex):
        return value.source
    return value if isinstance(value, str) else UNKNOWN


def parameter_type(runner: Runner, name: Value | None, regexps: Value | None) -> ParameterType:
    return ParameterType(runner, text_of(name), tuple(map(text_of, each_of(regexps))))
