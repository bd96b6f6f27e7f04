"""Asks agents to draft journeys: to discover new ones, or to refine one."""

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput, Refused, WaylineError
from wayline.service.core.journeys.model_name import model_name_of
from wayline.service.core.kinds.jobs import DISCOVER_JOURNEYS, REFINE_JOURNEY, DiscoverArguments, ModelArguments
from wayline.service.core.limits import MAX_NAME, note_of
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.jobs import Job
from wayline.service.db.tables.journeys import Journey, JourneyStep
from wayline.service.db.tables.proposals import ProposalStatus
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.jobs.enqueue import enqueue
from wayline.service.domains.journeys import queries, rules
from wayline.service.domains.journeys.comment import comment

MAX_INTENT = 500
MAX_DRAFTS = 30


async def request_discovery(
    db: AsyncSession, actor: Actor, intent: str, persona: str, limit: int, model: str | None
) -> Job:
    actor.require(Right.DRAFT)
    if not 1 <= limit <= MAX_DRAFTS:
        raise BadInput(f"limit is {limit}, but one discovery makes 1 to {MAX_DRAFTS} drafts", field="limit")
    intent = " ".join(note_of(intent, "intent", MAX_INTENT).split())
    persona = note_of(persona, "persona", MAX_NAME)
    arguments = DiscoverArguments(intent=intent, persona=persona, limit=limit, model=model_name_of(model))
    title = "Discover journeys"
    if persona:
        title += f" for {persona}"
    if intent:
        title += f": {intent}"
    return await enqueue(db, actor, DISCOVER_JOURNEYS, arguments, title)


def why_not_refine(actor: Actor, journey: Journey) -> WaylineError | None:
    return rules.why_not_edit(actor, journey)


async def request_refinement(
    db: AsyncSession, actor: Actor, reference: Reference, feedback: str, model: str | None
) -> Job:
    """Queues a journey's refinement. `feedback` joins what is unresolved. One refinement is in flight per journey."""
    journey = await queries.lock_journey(db, actor, reference, None)
    if refusal := why_not_refine(actor, journey):
        raise refusal
    if feedback.strip():
        await comment(db, actor, journey.id, feedback)
    unresolved = (await queries.feedback_of(db, [journey.id]))[journey.id]
    if not unresolved and not any(map(is_dead_end, await queries.steps(db, journey))):
        raise Refused(f"{journey.name!r} has no unresolved feedback; say what should change", field="feedback")
    arguments = ModelArguments(model=model_name_of(model))
    return await enqueue(db, actor, REFINE_JOURNEY, arguments, f"Refine {journey.name}", journey.id)


def is_dead_end(step: JourneyStep) -> bool:
    """Whether the step's scenario was deleted, or its proposal will never be accepted."""
    return bool(rules.step_fault(step)) and not (step.proposal and step.proposal.status == ProposalStatus.PENDING)
