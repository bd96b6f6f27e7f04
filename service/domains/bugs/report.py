"""Files a bug against a replay. Nothing is started by it."""

from dataclasses import dataclass

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.limits import MAX_NOTE, name_of, note_of
from wayline.service.core.traces.model import Replay
from wayline.service.db.lookup import Reference, find
from wayline.service.db.tables.executions import Execution, ExecutionStep
from wayline.service.db.tables.replays import Bug
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.bugs.queries import find_bug


@dataclass(frozen=True)
class Sighting:
    description: str
    action_number: int | None = None
    locator: str | None = None


async def report(db: AsyncSession, actor: Actor, reference: Reference, replay: Replay, seen: Sighting) -> Bug:
    """Files a bug. `replay` is the replay of the execution that `reference` names."""
    actor.require(Right.EDIT)
    execution = await find(db, Execution, actor.project_id, reference)
    bug = Bug(
        project_id=actor.project_id,
        journey_id=execution.journey_id,
        execution_id=execution.id,
        description=name_of(seen.description, "description", MAX_NOTE),
        locator=note_of(seen.locator or "", "locator") or None,
        reported_by=actor.handle,
    )
    if seen.action_number is not None:
        await _place(db, bug, replay, seen.action_number)
    db.add(bug)
    await db.flush()
    actor.did(db, EventKind.BUG_REPORTED, bug.id, bug.description)
    return await find_bug(db, actor, bug.id)


async def _place(db: AsyncSession, bug: Bug, replay: Replay, number: int) -> None:
    if not 1 <= number <= len(replay.actions):
        raise BadInput(f"action is {number}, but this replay has actions 1 to {len(replay.actions)}", field="action")
    step, action = replay.actions[number - 1]
    bug.action_number = number
    bug.action = action.title
    bug.step = step.title
    bug.scenario_name = step.scenario
    bug.page_url = None if action.page is None else replay.pages[action.page].url
    of_step = sa.select(ExecutionStep.scenario_id).filter_by(execution_id=bug.execution_id, position=step.position)
    bug.scenario_id = await db.scalar(of_step)
