"""Structured edits. Each applies at once, makes a new draft version, and is recorded as resolved feedback."""

from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput
from wayline.service.core.kinds.events import EventKind
from wayline.service.db.base import now
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.journeys import Feedback, FeedbackKind, Journey
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.journeys import queries, rules
from wayline.service.domains.journeys.content import (
    Content,
    Step,
    StepRequest,
    content_at,
    content_of,
    new_step,
    write_version,
)


@dataclass(frozen=True)
class Edit:
    """A journey that is locked, at the version that its editor saw. Positions count from 1."""

    db: AsyncSession
    actor: Actor
    journey: Journey
    content: Content

    async def move(self, position: int, to: int) -> Journey:
        step = self._step(position)
        _ = self._step(to, "to")
        steps = [it for it in self.content.steps if it is not step]
        steps.insert(to - 1, step)
        summary = f"Moved step {position} to {to}: {step.name}"
        return await self.apply(replace(self.content, steps=steps), summary, FeedbackKind.REORDER, step)

    async def remove(self, position: int) -> Journey:
        step = self._step(position)
        summary = f"Removed step {position}: {step.name}"
        return await self.apply(self._spliced(position - 1, position), summary, FeedbackKind.REMOVE_STEP, step)

    async def swap(self, position: int, request: StepRequest) -> Journey:
        old = self._step(position)
        new = await new_step(self.db, self.actor, request)
        summary = f"Replaced step {position}, {old.name}, with {new.name}"
        return await self.apply(self._spliced(position - 1, position, new), summary, FeedbackKind.REPLACE_WITH, new)

    async def add(self, request: StepRequest, position: int | None, *, before: bool = False) -> Journey:
        """Adds a step; with no position, at the end."""
        new = await new_step(self.db, self.actor, request)
        if position is not None:
            self._step(position)
        at = len(self.content.steps) if position is None else position - before
        kind = FeedbackKind.ADD_BEFORE if before else FeedbackKind.ADD_AFTER
        return await self.apply(self._spliced(at, at, new), f"Added step {at + 1}: {new.name}", kind, new)

    async def rename(self, name: str) -> Journey:
        summary = f"Renamed {self.content.name} to {name.strip()}"
        return await self.apply(replace(self.content, name=name.strip()), summary, FeedbackKind.RENAME)

    async def undo(self) -> Journey:
        """Restores, as a new version, what stood before the last edit that has not been undone."""
        latest = await queries.find_version(self.db, self.journey, self.journey.version)
        if refusal := rules.why_not_undo(self.actor, self.journey, latest):
            raise refusal
        earlier = await queries.find_version(self.db, self.journey, latest.undo_to or 0)
        await self._write(content_at(earlier), f"Went back to version {earlier.version}", earlier.undo_to)
        return self.journey

    async def apply(
        self, content: Content, summary: str, kind: FeedbackKind | None = None, step: Step | None = None
    ) -> Journey:
        if content == self.content:
            return self.journey
        await self._write(content, summary, self.journey.version)
        if kind:
            self.db.add(feedback_on(self.journey, self.actor, kind, summary, step, resolved=True))
        return self.journey

    async def _write(self, content: Content, summary: str, undo_to: int | None) -> None:
        await write_version(self.db, self.actor, self.journey, content, summary, undo_to)
        self.actor.did(self.db, EventKind.JOURNEY_EDITED, self.journey.id, f"{self.journey.name}: {summary}")

    def _step(self, position: int, field: str = "position") -> Step:
        if not 1 <= position <= len(self.content.steps):
            raise BadInput(f"there is no step {position}; the journey has {len(self.content.steps)}", field=field)
        return self.content.steps[position - 1]

    def _spliced(self, start: int, end: int, *new: Step) -> Content:
        return replace(self.content, steps=[*self.content.steps[:start], *new, *self.content.steps[end:]])


async def open_for_edit(db: AsyncSession, actor: Actor, reference: Reference, expected_version: int | None) -> Edit:
    journey = await queries.lock_journey(db, actor, reference, expected_version)
    if refusal := rules.why_not_edit(actor, journey):
        raise refusal
    return Edit(db, actor, journey, content_of(journey, await queries.steps(db, journey)))


def feedback_on(
    journey: Journey, actor: Actor, kind: FeedbackKind, text: str, step: Step | None, *, resolved: bool
) -> Feedback:
    return Feedback(
        project_id=journey.project_id,
        journey_id=journey.id,
        step_id=step.id if step else None,
        step_name=step.name if step else None,
        kind=kind,
        text=text,
        author=actor.handle,
        resolved_at=now() if resolved else None,
    )
