"""What differs between two versions of a journey."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum, auto

from wayline.service.domains.journeys.content import Content, Step


class StepChange(StrEnum):
    KEPT = auto()
    ADDED = auto()
    REMOVED = auto()
    MOVED = auto()


@dataclass(frozen=True)
class ComparedStep:
    change: StepChange
    name: str
    old_position: int | None
    new_position: int | None


def compare(old: Content, new: Content) -> list[ComparedStep]:
    """The steps of two versions side by side, in the newer one's order, with removed steps where they stood."""
    before = _positions(old.steps)
    after = _positions(new.steps)
    rows = []
    for operation, start, end, new_start, new_end in SequenceMatcher(None, [*before], [*after], False).get_opcodes():
        for step in old.steps[start:end]:
            if step.id not in after:
                rows.append(ComparedStep(StepChange.REMOVED, step.name, before[step.id], None))
        for step in new.steps[new_start:new_end]:
            moved = StepChange.MOVED if step.id in before else StepChange.ADDED
            change = StepChange.KEPT if operation == "equal" else moved
            rows.append(ComparedStep(change, step.name, before.get(step.id), after[step.id]))
    return rows


def _positions(steps: list[Step]) -> dict[object, int]:
    return {step.id: position for position, step in enumerate(steps, 1)}
