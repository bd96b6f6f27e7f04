"""A bug ends when a fix has been verified, or when a person dismisses it."""

from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Conflict, Refused, WaylineError
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.limits import note_of
from wayline.service.db.base import now
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.replays import Bug, BugStatus
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.bugs.queries import find_bug


def why_not_settle(actor: Actor, bug: Bug) -> WaylineError | None:
    """Why the actor can neither fix nor dismiss the bug, or None."""
    if refusal := actor.lacks(Right.EDIT) or already_closed(bug):
        return refusal
    if bug.status == BugStatus.FIXING:
        return Conflict("a fix is under way; wait for its job or cancel it")
    return None


def already_closed(bug: Bug) -> Refused | None:
    return Refused(f"this bug is {bug.status} already") if bug.closed_at else None


async def dismiss(db: AsyncSession, actor: Actor, reference: Reference, note: str) -> Bug:
    actor.require(Right.EDIT)
    bug = await find_bug(db, actor, reference, lock=True)
    if refusal := why_not_settle(actor, bug):
        raise refusal
    bug.closed_at = now()
    bug.closed_by = actor.handle
    bug.note = note_of(note, "note")
    actor.did(db, EventKind.BUG_DISMISSED, bug.id, f"Dismissed: {bug.description}")
    return bug


async def close_as_fixed(db: AsyncSession, actor: Actor, bug_id: UUID, replay_id: UUID, note: str) -> None:
    bug = await find_bug(db, actor, bug_id, lock=True)
    if refusal := already_closed(bug):
        raise refusal
    bug.closed_at = now()
    bug.closed_by = actor.handle
    bug.replay_id = replay_id
    bug.note = note
    actor.did(db, EventKind.BUG_FIXED, bug.id, f"Fixed: {bug.description}")
