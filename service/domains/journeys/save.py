from collections.abc import Sequence
from dataclasses import dataclass, replace
from uuid import uuid4

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.kinds.events import EventKind
from wayline.service.db.database import lock_specification
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.journeys import Journey
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.journeys.content import Content, Step, StepRequest, new_steps, write_version
from wayline.service.domains.journeys.edit import open_for_edit


@dataclass(frozen=True)
class Draft:
    name: str
    persona: str
    steps: Sequence[StepRequest]
    description: str | None = None
    """The new description. None keeps the present one."""


async def create(db: AsyncSession, actor: Actor, draft: Draft, summary: str = "Created") -> Journey:
    actor.require(Right.DRAFT)
    await lock_specification(db, actor.project_id)
    content = Content(draft.name, draft.persona, draft.description or "", await new_steps(db, actor, draft.steps))
    journey = Journey(id=uuid4(), project_id=actor.project_id, version=0, created_by=actor.handle)
    await write_version(db, actor, journey, content, summary, undo_to=None)
    actor.did(db, EventKind.JOURNEY_CREATED, journey.id, f"Created the journey {journey.name}")
    return journey


async def overwrite(
    db: AsyncSession,
    actor: Actor,
    reference: Reference,
    expected_version: int | None,
    draft: Draft,
    summary: str = "Saved",
) -> Journey:
    """Replaces a journey's content with a draft's.

    Saving what is there already changes nothing, so an approved journey stays approved.
    """
    edit = await open_for_edit(db, actor, reference, expected_version)
    steps = _carry_over(edit.content.steps, await new_steps(db, actor, draft.steps))
    description = edit.content.description if draft.description is None else draft.description
    return await edit.apply(Content(draft.name.strip(), draft.persona.strip(), description.strip(), steps), summary)


def _carry_over(old: list[Step], new: list[Step]) -> list[Step]:
    """A step that stays keeps its id, its reason and its pinned revision, wherever it moves."""
    left = list(old)
    steps = []
    for step in new:
        if kept := next((candidate for candidate in left if candidate.subject_id == step.subject_id), None):
            left.remove(kept)
        steps.append(replace(kept, reason=step.reason or kept.reason) if kept else step)
    return steps
