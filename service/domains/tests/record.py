"""Writes down a generation as it goes."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.journeys.critique import Critique, StepLeft
from wayline.service.core.journeys.proof import Proof, Rehearsal
from wayline.service.core.kinds.events import EventKind
from wayline.service.db import events
from wayline.service.db.tables.alignments import Alignment
from wayline.service.db.tables.tests import JourneyTest


async def changing(db: AsyncSession, test_id: UUID) -> JourneyTest:
    test = await db.get_one(JourneyTest, test_id, populate_existing=True)
    events.announce(db, test.project_id, EventKind.TEST_CHANGED, test.journey_id, test.journey.name)
    return test


def begin(test: JourneyTest, alignment: Alignment, model: str | None, base: Mapping[str, str]) -> None:
    test.path, test.model, test.base = alignment.path, model, dict(base)
    test.scenarios = [{"id": str(it.scenario_id), "path": test.path, "line": it.line} for it in alignment.scenarios]


def draft(test: JourneyTest, files: Mapping[str, str], drafts: Sequence[str], left: Sequence[StepLeft]) -> None:
    """What the gates said of other files no longer counts."""
    test.files, test.drafts = dict(files), list(drafts)
    test.steps_left_json = [step.model_dump() for step in left]
    test.passed, test.proof_json, test.review_json = False, None, None


def proven(test: JourneyTest, proof: Proof) -> None:
    test.proof_json = proof.model_dump()


def rehearsed(test: JourneyTest, rehearsal: Rehearsal | None) -> None:
    test.rehearsal_json = rehearsal.model_dump() if rehearsal else None


def reviewed(test: JourneyTest, review: Critique) -> None:
    test.review_json = review.model_dump(mode="json")
