"""What a job of each kind stores when it succeeds. Clients read this JSON, so its keys never change."""

from typing import Literal
from uuid import UUID

from wayline.service.core.results.verdicts import Verdict
from wayline.service.core.shape import Shape
from wayline.service.core.traces.effects import Effects


class Aligned(Shape):
    """Every field is None if the journey changed meanwhile, so that nothing was stored."""

    alignment_id: UUID | None = None
    path: str | None = None
    model: str | None = None


class Discovered(Shape):
    journey_ids: list[UUID]
    model: str | None


class Refined(Shape):
    journey_id: UUID
    version: int
    model: str | None


class Generated(Shape):
    test_id: UUID
    accepted: bool


class Executed(Shape):
    execution_id: UUID
    result: Verdict


class Fixed(Shape):
    bug_id: UUID
    fixed: Literal[True] = True
    execution_id: UUID
    """The new replay, which waits for review."""


class NotFixed(Shape):
    bug_id: UUID
    fixed: Literal[False] = False
    cause: str


class Rehearsed(Effects):
    """A promotion whose monitor passed twice, with what the monitor does to its target."""

    promoted: bool
    """False after a dry run."""
    name: str
    path: str
    warnings: list[str]
    duration_ms: int


class PromotionProposed(Rehearsed):
    proposal_id: UUID


class NotPromoted(Shape):
    promoted: Literal[False] = False
    cause: str


class Assisted(Shape):
    """The end of the assistant's work on a monitor: a proposal, or else why there is none."""

    proposal_id: UUID | None = None
    explanation: str
    draft: str | None = None
    """The monitor as far as the assistant got, when it proposed nothing."""
