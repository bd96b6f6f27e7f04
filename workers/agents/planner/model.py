"""What the planner takes and gives. An id is the caller's, and comes back untouched."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from wayline.service.core.gherkin.model import Scenario

Id = TypeVar("Id", bound=Hashable)


@dataclass(frozen=True)
class Candidate(Generic[Id]):
    """A scenario that may become a step."""

    id: Id
    scenario: Scenario
    path: str
    feature_name: str
    personas: Sequence[str]
    """The personas of the scenario's feature."""


@dataclass(frozen=True)
class DraftStep(Generic[Id]):
    id: Id
    reason: str


@dataclass(frozen=True)
class Draft(Generic[Id]):
    name: str
    persona: str | None
    """Who the journey is for, or None where the suite names nobody."""
    description: str
    steps: tuple[DraftStep[Id], ...]
