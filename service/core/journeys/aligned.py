"""A journey's scenarios as one feature, and the way back to where each came from."""

import hashlib
from dataclasses import dataclass
from uuid import UUID

from wayline.service.core.gherkin.model import Feature
from wayline.service.core.monitors.suite import REVISION_LENGTH
from wayline.service.core.shape import Shape


class AlignedScenario(Shape):
    """There is one for each step of the journey, in order."""

    position: int
    name: str
    line: int
    """The line of the scenario's keyword in the aligned feature, as `Scenario.line` gives it."""
    scenario_id: UUID
    source_path: str
    tags: list[str]
    """The source scenario's tags, inherited ones included."""


@dataclass(frozen=True)
class Aligned:
    text: str
    source_text: str
    notes: list[str]
    scenarios: list[AlignedScenario]
    model: str | None


def revision_of(aligned: Feature) -> str:
    """A short hash of what an aligned feature does, which a checkout's line ends do not change."""
    meanings = " ".join(scenario.meaning for scenario in aligned.scenarios)
    return hashlib.sha256(meanings.encode()).hexdigest()[:REVISION_LENGTH]
