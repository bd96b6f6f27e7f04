"""A person opens a replay, and then says that it shows what the journey means."""

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Refused, WaylineError
from wayline.service.core.kinds.events import EventKind
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.executions import Purpose, Result
from wayline.service.db.tables.journeys import Journey
from wayline.service.db.tables.replays import ReplayOpening, ReplayReview
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.replays.queries import StoredReplay, find_replay


def why_not_review(actor: Actor, replay: StoredReplay) -> WaylineError | None:
    if refusal := actor.lacks(Right.EDIT):
        return refusal
    if replay.review:
        return Refused(f"{replay.review.reviewed_by} has reviewed this replay already")
    if replay.execution.verdict != Result.PASSED or replay.execution.purpose == Purpose.TARGETED:
        return Refused("only a run that passed the whole journey is reviewed")
    if actor.handle not in replay.opened_by:
        return Refused("open its trace first: on the Replay tab, or with `wayline journey review`")
    return None


async def note_opening(db: AsyncSession, actor: Actor, reference: Reference) -> StoredReplay:
    actor.require(Right.READ)
    replay = await find_replay(db, actor, reference, lock=True)
    if actor.handle not in replay.opened_by:
        db.add(ReplayOpening(execution_id=replay.execution.id, opened_by=actor.handle))
    return await find_replay(db, actor, replay.execution.id)


async def mark_reviewed(db: AsyncSession, actor: Actor, reference: Reference) -> StoredReplay:
    actor.require(Right.EDIT)
    replay = await find_replay(db, actor, reference, lock=True)
    if refusal := why_not_review(actor, replay):
        raise refusal
    execution = replay.execution
    db.add(ReplayReview(execution_id=execution.id, reviewed_by=actor.handle))
    journey = await db.get_one(Journey, execution.journey_id)
    actor.did(db, EventKind.REPLAY_REVIEWED, execution.id, f"Reviewed the replay of {journey.name}")
    return await find_replay(db, actor, execution.id)
