"""What the check reports."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

Severity = Literal["error", "warning", "info"]


class Code(StrEnum):
    NO_FEATURES = "NO_FEATURES"
    PARSE_ERROR = "PARSE_ERROR"
    NO_SCENARIOS = "NO_SCENARIOS"
    NO_STEPS = "NO_STEPS"
    NO_EXAMPLES = "NO_EXAMPLES"
    BAD_TAG = "BAD_TAG"
    DUPLICATE_TAG = "DUPLICATE_TAG"
    WIP_INCOMPLETE = "WIP_INCOMPLETE"
    UNDEFINED_STEP = "UNDEFINED_STEP"
    AMBIGUOUS_STEP = "AMBIGUOUS_STEP"
    UNSUPPORTED_PARAMETER = "UNSUPPORTED_PARAMETER"
    UNREADABLE_DEFINITION = "UNREADABLE_DEFINITION"
    SLOW_DEFINITION = "SLOW_DEFINITION"
    MISSPELT_KEYWORD = "MISSPELT_KEYWORD"
    DUPLICATE_NAME = "DUPLICATE_NAME"
    UNUSED_DEFINITION = "UNUSED_DEFINITION"


_MILDER: dict[Code, Severity] = {
    Code.MISSPELT_KEYWORD: "warning",
    Code.DUPLICATE_NAME: "warning",
    Code.UNUSED_DEFINITION: "info",
}


@dataclass(frozen=True, slots=True)
class Fault:
    """A broken rule, before a project's settings say how much it matters."""

    code: Code
    path: str
    line: int
    message: str
    excused: bool = False
    """Whether only `@wip` scenarios have the fault, which makes it information whatever the settings say."""

    @property
    def default_severity(self) -> Severity:
        return _MILDER.get(self.code, "error")


@dataclass(frozen=True, slots=True)
class Finding:
    code: Code
    severity: Severity
    path: str
    line: int
    message: str


@dataclass(frozen=True, slots=True)
class CheckReport:
    features: int
    scenarios: int
    """How many scenarios were checked. An outline counts once."""
    definitions: int
    features_with_unchecked_steps: int
    """How many features had no definitions given or found."""
    findings: list[Finding]

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    @property
    def steps_checked(self) -> bool:
        return bool(self.features) and not self.features_with_unchecked_steps

    @property
    def passed(self) -> bool:
        return not self.count("error")
