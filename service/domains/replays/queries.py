import asyncio
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import NotFound
from wayline.service.core.traces.model import Replay
from wayline.service.db.database import Database
from wayline.service.db.lookup import Reference, among, find
from wayline.service.db.tables.evidence import Evidence, EvidenceKind
from wayline.service.db.tables.executions import Execution, Purpose, Result
from wayline.service.db.tables.journeys import Journey, JourneyStatus
from wayline.service.db.tables.replays import Bug, ReplayOpening, ReplayReview
from wayline.service.db.tables.tests import JourneyTest
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.evidence import records
from wayline.service.storage.store import EvidenceStore


@dataclass(frozen=True)
class StoredReplay:
    execution: Execution
    evidence: Evidence
    review: ReplayReview | None
    opened_by: list[str]


async def replay_of(db: AsyncSession, execution: Execution) -> StoredReplay | None:
    evidence = await db.scalar(sa.select(Evidence).filter_by(owner_id=execution.id, kind=EvidenceKind.REPLAY))
    if not evidence:
        return None
    opened_by = await db.scalars(sa.select(ReplayOpening.opened_by).filter_by(execution_id=execution.id))
    return StoredReplay(execution, evidence, await db.get(ReplayReview, execution.id), list(opened_by))


async def find_replay(db: AsyncSession, actor: Actor, reference: Reference, *, lock: bool = False) -> StoredReplay:
    execution = await find(db, Execution, actor.project_id, reference, lock=lock)
    if replay := await replay_of(db, execution):
        return replay
    raise NotFound(f"the execution {str(execution.id)[:8]} has no replay; runs of a generated test leave one")


async def read_replay(database: Database, store: EvidenceStore, actor: Actor, reference: Reference) -> Replay:
    async with database.read() as db:
        stored = await find_replay(db, actor, reference)
    _, content = await records.download(database, store, actor, stored.evidence.id)
    return await asyncio.to_thread(Replay.model_validate_json, content)


def standing_replay() -> sa.ScalarSelect[UUID]:
    """For a query over journeys: the newest replay that shows a journey, as it is approved now, passing whole.

    A run of a test that was not accepted, or of a fix that did not hold, stands for nothing.
    """
    stands = sa.or_(
        Execution.purpose == Purpose.MANUAL,
        (Execution.purpose == Purpose.GENERATION)
        & sa.exists().where(JourneyTest.id == Execution.test_id, JourneyTest.accepted_at.is_not(None)),
        sa.exists().where(Bug.replay_id == Execution.id).correlate(Execution),
    )
    newest = sa.select(Execution.id).where(
        Execution.journey_id == Journey.id,
        Execution.journey_version == Journey.version,
        Journey.status == JourneyStatus.APPROVED,
        Execution.verdict == Result.PASSED,
        sa.exists().where(Evidence.owner_id == Execution.id, Evidence.kind == EvidenceKind.REPLAY),
        stands,
    )
    return newest.order_by(Execution.created_at.desc()).limit(1).correlate(Journey).scalar_subquery()


async def standing_replays(db: AsyncSession, journey_ids: Collection[UUID]) -> dict[UUID, UUID]:
    query = sa.select(Journey.id, standing_replay()).where(among(Journey.id, journey_ids))
    return {journey_id: execution_id for journey_id, execution_id in await db.execute(query) if execution_id}
