"""Trouble that was over before the service heard of it, found by applying the rule again to runs in their order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from wayline.service.core.incidents import rule
from wayline.service.core.incidents.kinds import IncidentKind
from wayline.service.core.monitors.trail import PASSES, Mark, Trail


@dataclass(frozen=True)
class Span:
    """The time that an incident covers."""

    opened: datetime
    resolved: datetime | None

    def meets(self, start: datetime, end: datetime) -> bool:
        return self.opened <= end and (self.resolved is None or start <= self.resolved)


@dataclass(frozen=True)
class PastTrouble:
    trouble: rule.Trouble
    ended: datetime


def overtaken(before: Trail, new: Mark, after: Trail) -> Iterator[tuple[IncidentKind, Mark]]:
    """For each kind of trouble, a run that showed it and that is, with the new run, in no streak any more.

    A pass that comes out of its order is given too, as it may part failures that had seemed to be one outage.
    """
    if after.marks[-1] == new and (not before.marks or before.marks[-1].outcome == new.outcome):
        return
    if new.outcome in PASSES and after.marks[-1] != new:
        yield IncidentKind.DOWN, new
    for kind, sign in rule.SHOWN_BY.items():
        for mark in [new] if new.outcome == sign else rule.streak(kind, before)[-1:]:
            if mark not in rule.streak(kind, after):
                yield kind, mark


def missed(
    kind: IncidentKind,
    witnesses: Sequence[rule.Witness],
    thresholds: Sequence[rule.Threshold],
    runs: Iterable[tuple[str, Mark]],
    recorded: Sequence[Span],
) -> list[PastTrouble]:
    """The trouble that began and ended within `runs`, and meets no recorded incident. A run comes with its runner."""
    then = {witness.runner: replace(witness, trail=Trail(), silent_since=None) for witness in witnesses}
    found: list[PastTrouble] = []
    trouble = None
    for runner, mark in sorted(runs, key=lambda run: run[1].started_at):
        if runner not in then:
            continue
        then[runner] = replace(then[runner], trail=then[runner].trail.with_run(mark))
        seen = list(then.values())
        if trouble is None:
            trouble = rule.trouble(kind, seen, thresholds, mark.started_at, found[-1].ended if found else None)
        elif ended := rule.recovery(kind, seen, thresholds, mark.started_at, trouble.since):
            found.append(PastTrouble(trouble, ended))
            trouble = None
        elif wider := rule.trouble(kind, seen, thresholds, mark.started_at):
            trouble = replace(trouble, runners=sorted({*trouble.runners, *wider.runners}))
    return [past for past in found if not any(span.meets(past.trouble.since, past.ended) for span in recorded)]
