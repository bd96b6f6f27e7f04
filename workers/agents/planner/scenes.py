"""What a scenario does, to what, as whom, and what it takes for granted."""

from dataclasses import dataclass
from typing import Any

from wayline.service.core.gherkin.model import Step
from wayline.workers.agents.planner.lines import Line
from wayline.workers.agents.planner.model import Candidate
from wayline.workers.agents.planner.things import Thing
from wayline.workers.agents.planner.verbs import UNKNOWN_VERB, Stage, Verb


@dataclass(eq=False, slots=True)
class Scene:
    candidate: Candidate[Any]
    order: int
    title: Line
    topic: Line
    """Its feature's title."""
    givens: list[Line]
    whens: list[Line]
    thens: list[Line]
    values: frozenset[str]
    roles: tuple[str, ...]
    """First the one that its own steps take on."""
    subject: Thing | None = None
    verb: Verb = UNKNOWN_VERB
    stage: Stage = Stage.CHANGE
    """Where it falls in its subject's life: adding a cover changes a book."""
    is_direct: bool = False
    """Whether it acts on its subject itself: "Adding a book", but not "Adding a cover to a book"."""
    state: Verb | None = None
    """What must have been done to its subject before."""
    is_happy: bool = True
    plainness: float = 0
    """Highest for the short, ordinary scenario that a feature opens with."""

    @property
    def path(self) -> str:
        return self.candidate.path

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def is_origin(self) -> bool:
        """Whether it brings its subject into being, as creating does, and placing an order that was not given."""
        is_new = self.is_direct and all(self.subject not in line.things for line in self.givens)
        return self.stage is Stage.CREATE or (self.stage is Stage.SUBMIT and is_new)

    @property
    def depends_on(self) -> set[Thing]:
        """The other things that are set up for it and that it then uses."""
        given = {thing for line in self.givens for thing in line.things}
        return {thing for line in (self.title, *self.whens) for thing in line.things if thing != self.subject} & given


def steps_of(candidate: Candidate[Any]) -> list[Step]:
    return [step for block in (*candidate.scenario.backgrounds, candidate.scenario.steps) for step in block]
