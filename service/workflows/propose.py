"""Proposals about scenarios that are named the way users name them."""

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Conflict
from wayline.service.db.database import lock_specification
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.proposals import Proposal, ProposalAction, ProposalSubject
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.proposals import review
from wayline.service.domains.proposals.propose import propose, why_not_propose
from wayline.service.domains.proposals.scenario_edit import Details, current_text
from wayline.service.domains.scenarios.queries import find_feature, find_scenario
from wayline.service.workflows.propose_monitor import revert_monitor

_OPPOSITE = {
    ProposalAction.CREATE: ProposalAction.DELETE,
    ProposalAction.UPDATE: ProposalAction.UPDATE,
    ProposalAction.DELETE: ProposalAction.CREATE,
}


async def propose_create(
    db: AsyncSession, actor: Actor, feature: Reference, text: str, reason: str, rule: str | None = None
) -> Proposal:
    await _begin(db, actor)
    found = await find_feature(db, actor, feature)
    return await propose(db, actor, ProposalAction.CREATE, found, None, Details(block=text, rule=rule), reason)


async def propose_update(db: AsyncSession, actor: Actor, scenario: Reference, text: str, reason: str) -> Proposal:
    await _begin(db, actor)
    found = await find_scenario(db, actor, scenario)
    return await propose(db, actor, ProposalAction.UPDATE, found.feature, found, Details(block=text), reason)


async def propose_delete(db: AsyncSession, actor: Actor, scenario: Reference, reason: str) -> Proposal:
    await _begin(db, actor)
    found = await find_scenario(db, actor, scenario)
    return await propose(db, actor, ProposalAction.DELETE, found.feature, found, Details(), reason)


async def propose_revert(db: AsyncSession, actor: Actor, reference: Reference, reason: str = "") -> Proposal:
    """A new proposal that puts the scenario or monitor back as it was before an accepted one."""
    accepted = await review.lock_proposal(db, actor, reference)
    if refusal := review.why_not_revert(actor, accepted):
        raise refusal
    reason = reason or f"Reverts {str(accepted.id)[:8]}, which {accepted.reviewed_by} accepted"
    if accepted.subject == ProposalSubject.MONITOR:
        return await revert_monitor(db, actor, accepted, reason)
    scenario = await find_scenario(db, actor, accepted.scenario_id or "")
    if current_text(scenario) != accepted.text:
        raise Conflict(f"{scenario.name!r} has changed again since that proposal; propose the text that you want")
    details = Details(block=accepted.base_text, place=Details.model_validate(accepted.details).place)
    return await propose(
        db, actor, _OPPOSITE[accepted.action], scenario.feature, scenario, details, reason, accepted.id
    )


async def _begin(db: AsyncSession, actor: Actor) -> None:
    if refusal := why_not_propose(actor):
        raise refusal
    await lock_specification(db, actor.project_id)
