"""Feedback in words, which stays unresolved until a refinement consumes it."""

from collections.abc import Collection
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import NotFound
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.limits import MAX_NOTE, name_of
from wayline.service.db.base import now
from wayline.service.db.lookup import Reference, among
from wayline.service.db.tables.journeys import Feedback, FeedbackKind
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.journeys.edit import feedback_on, open_for_edit


async def comment(
    db: AsyncSession,
    actor: Actor,
    reference: Reference,
    text: str,
    step_id: str | None = None,
    *,
    rescope: bool = False,
) -> Feedback:
    edit = await open_for_edit(db, actor, reference, None)
    step = next((step for step in edit.content.steps if str(step.id) == step_id), None)
    if step_id and not step:
        raise NotFound(f"{edit.journey.name!r} no longer has that step", field="stepId")
    kind = FeedbackKind.RESCOPE if rescope else FeedbackKind.FREE_TEXT
    feedback = feedback_on(edit.journey, actor, kind, name_of(text, "text", MAX_NOTE), step, resolved=False)
    db.add(feedback)
    await db.flush()
    actor.did(db, EventKind.JOURNEY_COMMENTED, edit.journey.id, f"{edit.journey.name}: {feedback.text}")
    return feedback


async def resolve(db: AsyncSession, feedback_ids: Collection[UUID]) -> None:
    await db.execute(sa.update(Feedback).where(among(Feedback.id, feedback_ids)).values(resolved_at=now()))
