"""A monitor's latest runs on one runner. This is the one place that puts a runner's runs in order."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import Any, Self
from uuid import UUID

from pydantic import TypeAdapter

LONGEST_STREAK = 20


class Outcome(StrEnum):
    PASSED = auto()
    SLOW = auto()
    FAILED = auto()
    ERROR = auto()


PASSES = frozenset({Outcome.PASSED, Outcome.SLOW})


@dataclass(frozen=True, slots=True)
class Mark:
    """What a trail keeps of one run."""

    run_id: UUID
    started_at: datetime
    outcome: Outcome


_STORED = TypeAdapter(tuple[Mark, ...])


@dataclass(frozen=True, slots=True)
class Trail:
    """The last run that passed in good time and those after it, oldest first, with at most 20 of each outcome.

    The same runs give the same trail, in whatever order and however often they arrive. Retention does not touch it.
    """

    marks: tuple[Mark, ...] = ()

    @classmethod
    def read(cls, stored: list[dict[str, Any]]) -> Self:
        return cls(_STORED.validate_python(stored))

    def stored(self) -> list[dict[str, Any]]:
        return list(_STORED.dump_python(self.marks, mode="json"))

    def with_run(self, new: Mark) -> "Trail":
        if any(mark.run_id == new.run_id for mark in self.marks):
            return self
        ordered = sorted([*self.marks, new], key=_position)
        kept = []
        seen: Counter[Outcome] = Counter()
        for mark in reversed(ordered):
            seen[mark.outcome] += 1
            if seen[mark.outcome] <= LONGEST_STREAK:
                kept.append(mark)
            if mark.outcome == Outcome.PASSED:
                break
        return Trail(tuple(reversed(kept)))

    def last(self, outcomes: Collection[Outcome]) -> Mark | None:
        return next((mark for mark in reversed(self.marks) if mark.outcome in outcomes), None)

    def after_last(self, outcomes: Collection[Outcome]) -> tuple[Mark, ...]:
        """The runs that follow the last with one of these outcomes; all of them if none has."""
        last = self.last(outcomes)
        return self.marks[self.marks.index(last) + 1 :] if last else self.marks

    def failing_since(self, known: datetime | None) -> datetime | None:
        """The start of the first run since the last pass. `known` is the answer so far, whose run may be cut off."""
        failures = self.after_last(PASSES)
        if not failures:
            return None
        last_pass = self.last(PASSES)
        if known is None or (last_pass and known <= last_pass.started_at):
            return failures[0].started_at
        return min(known, failures[0].started_at)


def _position(mark: Mark) -> datetime:
    """What orders a runner's runs. Runs with the same position stay in the order of their arrival."""
    return mark.started_at
