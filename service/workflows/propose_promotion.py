"""A promotion that an agent asks for, which ends in a proposal; and a refused one, which generation hears of."""

from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.kinds.jobs import PROMOTE_JOURNEY
from wayline.service.core.monitors.authoring import PromotionOptions
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.jobs import Job
from wayline.service.db.tables.proposals import Proposal
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.files.queries import content_at
from wayline.service.domains.jobs.enqueue import enqueue
from wayline.service.domains.proposals import monitor_edit
from wayline.service.domains.tests.queries import accepted_tests
from wayline.service.workflows.accepted_test import accepted_test
from wayline.service.workflows.promote import blueprint, latest_promotion


async def request_proposal(db: AsyncSession, actor: Actor, reference: Reference, options: PromotionOptions) -> Job:
    journey = (await accepted_test(db, actor, reference, Right.DRAFT)).journey
    await blueprint(db, journey, options)
    options.propose = True
    return await enqueue(db, actor, PROMOTE_JOURNEY, options, f"Propose promoting {journey.name}", journey.id)


async def propose_promoted(db: AsyncSession, agent: Actor, path: str, text: str, reason: str) -> Proposal:
    """Proposes a monitor that a promotion has compiled and rehearsed."""
    base = await content_at(db, agent.project_id, path)
    edit = await monitor_edit.edit_of(path, (base or b"").decode(), text)
    edit.details.proven = True
    return await monitor_edit.propose(db, agent, edit, reason)


async def refused_promotion(db: AsyncSession, journey_id: UUID) -> str | None:
    """Why the promotion of the journey's accepted test was refused, if the latest one was."""
    job = await latest_promotion(db, journey_id)
    test = (await accepted_tests(db, [journey_id])).get(journey_id)
    if not (job and job.outcome and test) or job.created_at < test.created_at:
        return None
    return job.outcome.get("cause")
