"""A journey's scenarios as one feature, and the way back to where each came from."""

from dataclasses import dataclass
from uuid import UUID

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
