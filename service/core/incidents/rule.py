"""The one rule that opens and resolves incidents. It reads what each runner has seen, and nothing else."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from wayline.service.core.incidents.kinds import IncidentKind
from wayline.service.core.monitors.trail import PASSES, Mark, Outcome, Trail

SHOWN_BY = {
    IncidentKind.DOWN: Outcome.FAILED,
    IncidentKind.BROKEN: Outcome.ERROR,
    IncidentKind.DEGRADED: Outcome.SLOW,
}
# An error says nothing about the application, so it neither adds to a streak of failures nor ends one.
_ENDED_BY = {
    IncidentKind.DOWN: PASSES,
    IncidentKind.BROKEN: PASSES | {Outcome.FAILED},
    IncidentKind.DEGRADED: frozenset({Outcome.PASSED}),
}
_BLINDING_ERRORS = 2


@dataclass(frozen=True)
class Threshold:
    """How sure one wants to be: `after` runs in a row, on so many runners or such a share of them."""

    after: int = 2
    runners: int | str = 1

    def quorum(self, voters: int) -> int:
        """How many runners must agree. It is never more than there are, or an outage could page nobody."""
        if isinstance(self.runners, str):
            return max(1, math.ceil(int(self.runners.removesuffix("%")) * voters / 100))
        return max(1, min(self.runners, voters))


@dataclass(frozen=True)
class Witness:
    """A runner that has the monitor."""

    runner: str
    trail: Trail
    live: bool = True
    silent_since: datetime | None = None


@dataclass(frozen=True)
class Trouble:
    """What has been confirmed: since when, on which runners, and by which run first."""

    since: datetime
    runners: list[str]
    run_id: UUID | None = None


def trouble(
    kind: IncidentKind,
    witnesses: Sequence[Witness],
    thresholds: Sequence[Threshold],
    now: datetime,
    last_resolved: datetime | None = None,
) -> Trouble | None:
    """The trouble of this kind, if any of the thresholds is met.

    Runs from before the last incident was resolved belong to that one, so those that come late open no other.
    """
    for threshold in thresholds:
        if kind == IncidentKind.SILENT:
            found = _silence(witnesses, threshold, now, last_resolved)
        else:
            found = _streaks(kind, _voters(kind, witnesses, threshold.after), threshold, last_resolved)
        if found:
            return found
    return None


def recovery(
    kind: IncidentKind, witnesses: Sequence[Witness], thresholds: Sequence[Threshold], now: datetime, opened: datetime
) -> datetime | None:
    """When an open incident ended, if it has. Only a run that shows it can end it; the lack of runs cannot."""
    if kind == IncidentKind.SILENT:
        return None if trouble(kind, witnesses, thresholds, now) else max(now, opened)
    voters = _voters(kind, witnesses)
    well = [voter for voter in voters if not streak(kind, voter.trail)]
    if any(len(voters) - len(well) >= threshold.quorum(len(voters)) for threshold in thresholds):
        return None
    proofs = [voter.trail.last(_ENDED_BY[kind]) for voter in well]
    return max((proof.started_at for proof in proofs if proof and proof.started_at >= opened), default=None)


def streak(kind: IncidentKind, trail: Trail) -> list[Mark]:
    """The runs that show this kind of trouble since the last that did not."""
    return [mark for mark in trail.after_last(_ENDED_BY[kind]) if mark.outcome == SHOWN_BY[kind]]


def first_signs(witnesses: Sequence[Witness], kind: IncidentKind) -> set[UUID]:
    """The runs that would be the first of an incident of this kind, were it confirmed."""
    if kind == IncidentKind.SILENT:
        return set()
    return {mark.run_id for witness in witnesses for mark in streak(kind, witness.trail)[:1]}


def _voters(kind: IncidentKind, witnesses: Sequence[Witness], after: int = 1) -> Sequence[Witness]:
    """The live runners. A blind one counts only if it saw the trouble `after` times. With none, last words stand."""
    live = [witness for witness in witnesses if witness.live]
    voters = [witness for witness in live if not _is_blind(kind, witness) or len(streak(kind, witness.trail)) >= after]
    return voters or live or witnesses


def _is_blind(kind: IncidentKind, witness: Witness) -> bool:
    """Whether a runner cannot say that all is well, as its runs are overdue or keep ending in errors."""
    errs = kind != IncidentKind.BROKEN and len(streak(IncidentKind.BROKEN, witness.trail)) >= _BLINDING_ERRORS
    return errs or witness.silent_since is not None


def _streaks(
    kind: IncidentKind, voters: Sequence[Witness], threshold: Threshold, last_resolved: datetime | None
) -> Trouble | None:
    firsts = {}
    for voter in voters:
        marks = [mark for mark in streak(kind, voter.trail) if not last_resolved or mark.started_at > last_resolved]
        if len(marks) >= threshold.after:
            firsts[voter.runner] = marks[0]
    quorum = threshold.quorum(len(voters))
    if len(firsts) < quorum:
        return None
    first = sorted(firsts.values(), key=lambda mark: mark.started_at)[quorum - 1]
    return Trouble(first.started_at, sorted(firsts), first.run_id)


def _silence(
    witnesses: Sequence[Witness], threshold: Threshold, now: datetime, last_resolved: datetime | None
) -> Trouble | None:
    if not witnesses:
        return Trouble(now, [])
    silent = {witness.runner: witness.silent_since for witness in witnesses if witness.silent_since}
    quorum = threshold.quorum(len(witnesses))
    if len(silent) < quorum:
        return None
    since = sorted(silent.values())[quorum - 1]
    return Trouble(max(since, last_resolved or since), sorted(silent))
