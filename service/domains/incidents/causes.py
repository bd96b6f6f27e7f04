"""Why an incident opened, as far as Wayline can tell: the failing step, and what changed just before."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import raiseload

from wayline.service.core.incidents.facts import Cause
from wayline.service.core.incidents.message import in_words
from wayline.service.core.incidents.rule import Trouble, Witness
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.monitors.model import SourceStep
from wayline.service.db.lookup import among
from wayline.service.db.tables.events import Event
from wayline.service.db.tables.monitors import Monitor, Run

_JUST_BEFORE = timedelta(hours=6)
_MOST_CHANGES = 3
_EVENTS_READ = 50
_LONGEST_TEXT = 1000
_CHANGES = [
    EventKind.FILES_PUSHED,
    EventKind.JOURNEY_PROMOTED,
    EventKind.MONITOR_ROLLED_BACK,
    EventKind.PROPOSAL_ACCEPTED,
    EventKind.RUNNER_RELABELLED,
    EventKind.RUNNER_REMOVED,
]


@dataclass(frozen=True)
class Clues:
    """What explains the incidents that open together."""

    runs: dict[UUID, Run]
    changes: Sequence[Event]

    def cause_of(self, monitor: Monitor, trouble: Trouble, witnesses: Sequence[Witness]) -> Cause:
        cause = Cause(journey=monitor.journey_name, changes=self._changes_before(trouble.since))
        if trouble.run_id is None:
            cause.error = _why_silent(monitor, trouble, witnesses)
        elif run := self.runs.get(trouble.run_id):
            cause.error = (run.error or run.degraded_reason or "")[:_LONGEST_TEXT] or None
            if run.error and run.steps:
                cause.step = (run.failed_step or run.steps[-1]["name"])[:_LONGEST_TEXT]
            if run.origin:
                origin = SourceStep.model_validate(run.origin)
                cause.gherkin_step = origin.gherkin_step
                cause.scenario = origin.scenario_name
                cause.promises = origin.promise_ids
        return cause

    def _changes_before(self, since: datetime) -> list[str]:
        before = [event for event in self.changes if since - _JUST_BEFORE <= event.at <= since]
        return [
            f"{in_words(since - event.at)} earlier, {event.actor}: {event.summary}" for event in before[:_MOST_CHANGES]
        ]


async def gather_clues(db: AsyncSession, project_id: UUID, troubles: Collection[Trouble]) -> Clues:
    runs = sa.select(Run).where(among(Run.id, [trouble.run_id for trouble in troubles])).options(raiseload("*"))
    latest = max(trouble.since for trouble in troubles)
    changes = sa.select(Event).where(
        Event.project_id == project_id, Event.actor.is_not(None), Event.kind.in_(_CHANGES), Event.at <= latest
    )
    return Clues(
        runs={run.id: run for run in await db.scalars(runs)},
        changes=(await db.scalars(changes.order_by(Event.cursor.desc()).limit(_EVENTS_READ))).all(),
    )


def _why_silent(monitor: Monitor, trouble: Trouble, witnesses: Sequence[Witness]) -> str:
    if not witnesses:
        return f"no runner has this monitor; it selects {monitor.selector}"
    if dead := [witness.runner for witness in witnesses if not witness.live]:
        return f"no check-in from {', '.join(dead)}"
    return f"no run for three intervals from {', '.join(trouble.runners)}"
