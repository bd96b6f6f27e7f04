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
    UNREAD_STEPS = "UNREAD_STEPS"
    MISSPELT_KEYWORD = "MISSPELT_KEYWORD"
    DUPLICATE_NAME = "DUPLICATE_NAME"
    OUTDATED_JOURNEY_TEST = "OUTDATED_JOURNEY_TEST"
    UNUSED_DEFINITION = "UNUSED_DEFINITION"


_MILDER: dict[Code, Severity] = {
    Code.SLOW_DEFINITION: "warning",
    Code.UNREAD_STEPS: "warning",
    Code.MISSPELT_KEYWORD: "warning",
    Code.DUPLICATE_NAME: "warning",
    Code.OUTDATED_JOURNEY_TEST: "warning",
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
    """Whether only scenarios that gate no build have the fault, which makes it information whatever the settings."""
    is_certain: bool = True
    """Whether the Cucumber runner is known to fail on it. If not, it is a warning unless the settings say otherwise."""
    subject: str = ""
    """What the fault is about, where its message also holds hints that change as other files do."""
    scenario: str = ""
    """The name of the scenario that the fault is in."""

    @property
    def default_severity(self) -> Severity:
        return _MILDER.get(self.code, "error" if self.is_certain else "warning")


@dataclass(frozen=True, slots=True)
class Finding:
    code: Code
    severity: Severity
    path: str
    line: int
    message: str
    subject: str = ""
    scenario: str = ""


@dataclass(frozen=True, slots=True)
class CheckReport:
    features: int
    scenarios: int
    """How many scenarios were checked. An outline counts once."""
    definitions: int
    features_with_unchecked_steps: int
    """How many features have steps whose definitions were not found or could not be read."""
    findings: list[Finding]
    baselined: int = 0
    """How many findings are left out because the baseline has them."""

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    @property
    def steps_checked(self) -> bool:
        return bool(self.features) and not self.features_with_unchecked_steps

    @property
    def passed(self) -> bool:
        return not self.count("error")
