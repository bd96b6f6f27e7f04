"""A monitor's latest runs on one runner. This is the one place that puts a runner's runs in order.

A run's date is made to fit its place as it arrives, so all else can sort runs by their dates.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import Any, Self
from uuid import UUID

from pydantic import TypeAdapter

LONGEST_STREAK = 20
_TICK = timedelta(microseconds=1)
_MOST_TICKS = 10_000


class Outcome(StrEnum):
    PASSED = auto()
    SLOW = auto()
    FAILED = auto()
    ERROR = auto()


PASSES = frozenset({Outcome.PASSED, Outcome.SLOW})


@dataclass(frozen=True, slots=True)
class Turn:
    """A run's place among those that one process of a runner sends. No clock and no delay changes it."""

    instance: str
    number: int


@dataclass(frozen=True, slots=True)
class Mark:
    """What a trail keeps of one run."""

    run_id: UUID
    started_at: datetime
    outcome: Outcome
    turn: Turn | None = None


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
        return list(_STORED.dump_python(self.marks, mode="json", exclude_none=True))

    def fitting_date(self, date: datetime, turn: Turn, *, is_newest_process: bool) -> datetime:
        """The date nearest to a run's own that puts it in its place.

        The runs that the runner's newest process has made follow those that any other process sent.
        """
        ceilings = []
        for mark in self.marks:
            if mark.turn and mark.turn.instance == turn.instance:
                # A tick for each number leaves room for the runs between them, which may still come.
                distance = min(abs(turn.number - mark.turn.number), _MOST_TICKS) * _TICK
                if mark.turn.number < turn.number:
                    date = max(date, mark.started_at + distance)
                else:
                    ceilings.append(mark.started_at - distance)
            elif is_newest_process:
                date = max(date, mark.started_at + _TICK)
        return min([date, *ceilings])

    def guessed_date(self, outcome: Outcome, turn: Turn | None) -> datetime | None:
        """The date for a run that has lost its own: just after the latest. A pass without a turn ends no failure."""
        if not self.marks:
            return None
        if outcome in PASSES and not turn and self.after_last(PASSES):
            return self.marks[0].started_at - _TICK
        return self.marks[-1].started_at + _TICK

    def with_run(self, new: Mark) -> "Trail":
        if any(mark.run_id == new.run_id for mark in self.marks):
            return self
        ordered = sorted([*self.marks, new], key=lambda mark: mark.started_at)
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
