"""The one state of a journey's test. A generation or a run that is under way, or has failed, does not change it."""

from collections.abc import Collection
from enum import StrEnum, auto
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.lookup import among
from wayline.service.db.tables.replays import Bug, BugStatus, ReplayReview
from wayline.service.domains.bugs.queries import open_bugs_of
from wayline.service.domains.replays.queries import standing_replays
from wayline.service.domains.tests.queries import accepted_tests


class TestState(StrEnum):
    NOT_READY = auto()
    READY_FOR_REVIEW = auto()
    REVIEWED = auto()
    BUG_REPORTED = auto()
    FIX_FAILED = auto()
    ACCEPTED = auto()
    """The test is a team's suite, which leaves no replay to review."""


async def test_states(db: AsyncSession, journey_ids: Collection[UUID]) -> dict[UUID, TestState]:
    bugs = await open_bugs_of(db, journey_ids)
    replays = await standing_replays(db, journey_ids)
    reviews = sa.select(ReplayReview.execution_id).where(among(ReplayReview.execution_id, replays.values()))
    reviewed = set(await db.scalars(reviews))
    states = {id: _state(bugs[id], replays.get(id), reviewed) for id in journey_ids}
    for id, test in (await accepted_tests(db, journey_ids)).items():
        if test.suite and not test.outdated and not bugs[id]:
            states[id] = TestState.ACCEPTED
    return states


def _state(open_bugs: list[Bug], replay: UUID | None, reviewed: set[UUID]) -> TestState:
    if any(bug.status == BugStatus.FIX_FAILED for bug in open_bugs):
        return TestState.FIX_FAILED
    if open_bugs:
        return TestState.BUG_REPORTED
    if not replay:
        return TestState.NOT_READY
    return TestState.REVIEWED if replay in reviewed else TestState.READY_FOR_REVIEW
