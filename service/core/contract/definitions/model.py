"""What a source file declares."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from wayline.service.core.contract.findings import Code, Fault
from wayline.service.core.gherkin.model import StepKind

File = tuple[str, bytes]
"""A path, as findings show it, and the file's content."""

Runner = Literal["java", "javascript", "ruby", "behave", "pytest-bdd"]
Syntax = Literal["expression", "regex", "parse", "cfparse", "exact"]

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

    @property
    def shown(self) -> str:
        pattern = self.pattern.replace(UNKNOWN, "…")
        return f"/{pattern}/" if self.syntax == "regex" else f'"{pattern}"'

    def __str__(self) -> str:
        return f"{self.shown} ({self.path}:{self.line})"

    def fault(self, code: Code, cause: str) -> Fault:
        return Fault(code, self.path, self.line, f"{self.shown} {cause}")


@dataclass(frozen=True, slots=True)
class ParameterType:
    runner: Runner
    name: str
    regexps: tuple[str, ...]


Declaration = Definition | ParameterType | Fault


def text_of(value: Value | None) -> str:
    """A string itself, a regular expression's source, and otherwise unknown."""
    if isinstance(value, Regex):
        return value.source
    return value if isinstance(value, str) else UNKNOWN


def parameter_type(runner: Runner, name: Value | None, regexps: Value | None) -> ParameterType:
    alternatives = regexps if isinstance(regexps, list) else [regexps]
    return ParameterType(runner, text_of(name), tuple(map(text_of, alternatives)))
