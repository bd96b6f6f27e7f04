"""When an incident that people know of has become news again.

A monitor has one incident of a kind, so one runner's old trouble would otherwise hide an outage on all of them.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from wayline.service.core.incidents import rule
from wayline.service.core.incidents.kinds import IncidentKind
from wayline.service.core.monitors.trail import PASSES, Outcome

PAUSE = timedelta(minutes=10)
"""The least time between two alarms about one incident."""
_WELL = {IncidentKind.DOWN: PASSES, IncidentKind.SILENT: frozenset(Outcome)}


def has_spread(
    kind: IncidentKind, witnesses: Sequence[rule.Witness], after: int, since: datetime, now: datetime
) -> bool:
    """Whether the trouble is on every runner now, although one of them was well after `since`."""
    if kind not in _WELL or len(witnesses) < 2:
        return False
    everywhere = rule.trouble(kind, witnesses, [rule.Threshold(after, "100%")], now)
    if not everywhere:
        return False
    last_well = [witness.trail.last(_WELL[kind]) for witness in witnesses if witness.runner in everywhere.runners]
    return any(run and run.started_at > since for run in last_well)
