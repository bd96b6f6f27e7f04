"""What generation leaves for a person to read: the critique of a test, and the steps that no script performs."""

from enum import StrEnum, auto

from wayline.service.core.shape import Shape


class ReviewCriterion(StrEnum):
    FALSE_PASSES = auto()
    ALIGNMENT = auto()
    OUTCOME_COVERAGE = auto()
    STATE_CONTINUITY = auto()
    MAINTAINABILITY = auto()


class Judgement(Shape):
    criterion: ReviewCriterion
    met: bool
    comment: str

    def __str__(self) -> str:
        return f"{self.criterion.replace('_', ' ')}: {self.comment}"


class Critique(Shape):
    """A model's judgement of a generated test, by each criterion."""

    judgements: list[Judgement]

    @property
    def objections(self) -> list[Judgement]:
        return [judgement for judgement in self.judgements if not judgement.met]

    @property
    def accepted(self) -> bool:
        return not self.objections


class StepLeft(Shape):
    scenario: str
    step: str
    """The step's keyword and text."""
    reason: str
    blocks: bool = True
    """Whether the step blocks the test. One in a scenario tagged @manual does not, since the test leaves that out."""
