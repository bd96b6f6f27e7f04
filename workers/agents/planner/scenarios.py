"""What a scenario does, to what, as whom, and what it takes for granted."""

from dataclasses import dataclass
from typing import Any

from wayline.service.core.gherkin.model import Step
from wayline.workers.agents.planner.entities import Entity
from wayline.workers.agents.planner.lines import Line
from wayline.workers.agents.planner.model import Candidate
from wayline.workers.agents.planner.verbs import UNKNOWN_VERB, Stage, Verb


@dataclass(eq=False, slots=True)
class ParsedScenario:
    candidate: Candidate[Any]
    order: int
    title: Line
    topic: Line
    """The title of the scenario's feature."""
    givens: list[Line]
    whens: list[Line]
    thens: list[Line]
    values: frozenset[str]
    roles: tuple[str, ...]
    """The scenario's personas, starting with the one that its own steps take on."""
    subject: Entity | None = None
    verb: Verb = UNKNOWN_VERB
    stage: Stage = Stage.CHANGE
    """Where the scenario falls in its subject's lifecycle: adding a cover changes a book."""
    is_direct: bool = False
    """Whether the scenario acts on its subject itself: "Adding a book", but not "Adding a cover to a book"."""
    state: Verb | None = None
    """What must have been done to the subject before the scenario runs."""
    is_happy: bool = True
    plainness: float = 0
    """A score that is highest for the short, ordinary scenario that a feature opens with."""

    @property
    def path(self) -> str:
        return self.candidate.path

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def is_origin(self) -> bool:
        """Whether the scenario brings its subject into being, by creating it or by placing an order."""
        is_new = self.is_direct and all(self.subject not in line.entities for line in self.givens)
        return self.stage is Stage.CREATE or (self.stage is Stage.SUBMIT and is_new)

    @property
    def depends_on(self) -> set[Entity]:
        """The entities, apart from the subject, that the scenario sets up and then uses."""
        given = {entity for line in self.givens for entity in line.entities}
        return {
            entity for line in (self.title, *self.whens) for entity in line.entities if entity != self.subject
        } & given


def steps_of(candidate: Candidate[Any]) -> list[Step]:
    return [step for block in (*candidate.scenario.backgrounds, candidate.scenario.steps) for step in block]
