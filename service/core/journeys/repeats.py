"""Which set-up a scenario of a journey need not repeat."""

from collections.abc import Sequence
from itertools import takewhile

from wayline.service.core.gherkin.model import Step, steps_digest


class StepsDone:
    """The Givens and Whens of a journey so far. Any of them may have undone one before it; only a Then cannot."""

    def __init__(self) -> None:
        self._done: list[Step] = []

    def add(self, steps: Sequence[Step], *, is_outline: bool) -> int:
        """Adds a scenario, and returns how many of its opening Givens only repeat the last things done."""
        if is_outline:
            self._done = []
            return 0
        opening = list(takewhile(lambda step: step.kind == "given", steps[:-1]))
        counts = range(len(opening), 0, -1)
        repeats = (count for count in counts if steps_digest(opening[:count]) == steps_digest(self._done[-count:]))
        count = next(repeats, 0)
        self._done += [step for step in steps[count:] if step.kind != "then"]
        return count
