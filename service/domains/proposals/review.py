"""A proposal's way from pending to its end, whatever its subject."""

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Conflict, Refused, WaylineError
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.limits import note_of
from wayline.service.db import events
from wayline.service.db.base import now
from wayline.service.db.database import lock_specification
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.proposals import Proposal, ProposalAction, ProposalStatus, ProposalSubject
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.proposals.queries import find_proposal
from wayline.service.host.settings import why_no_proposals


def why_not_reject(actor: Actor, proposal: Proposal) -> WaylineError | None:
    if refusal := actor.lacks(Right.EDIT):
        return refusal
    if proposal.status == ProposalStatus.SUPERSEDED:
        return Conflict(f"this proposal was superseded by {str(proposal.superseded_by_id)[:8]}")
    if proposal.status != ProposalStatus.PENDING:
        return Conflict(f"this proposal was {proposal.status} by {proposal.reviewed_by} already")
    return None


def why_not_accept(actor: Actor, proposal: Proposal) -> WaylineError | None:
    return why_not_reject(actor, proposal) or _switched_off(proposal)


def why_not_revert(actor: Actor, proposal: Proposal) -> WaylineError | None:
    if refusal := actor.lacks(Right.DRAFT) or _switched_off(proposal):
        return refusal
    return None if proposal.status == ProposalStatus.ACCEPTED else Refused("only an accepted proposal can be reverted")


async def lock_proposal(db: AsyncSession, actor: Actor, reference: Reference) -> Proposal:
    await lock_specification(db, actor.project_id)
    return await find_proposal(db, actor, reference)


async def reject(db: AsyncSession, reviewer: Actor, reference: Reference, note: str) -> Proposal:
    proposal = await lock_proposal(db, reviewer, reference)
    if refusal := why_not_reject(reviewer, proposal):
        raise refusal
    settle(db, reviewer, proposal, ProposalStatus.REJECTED, note)
    return proposal


def settle(db: AsyncSession, reviewer: Actor, proposal: Proposal, status: ProposalStatus, note: str = "") -> None:
    proposal.status = status
    proposal.review_note = note_of(note, "note")
    proposal.reviewed_by = reviewer.handle
    proposal.reviewed_at = now()
    summary = f"{status.capitalize()} the proposal to {proposal.action} {proposal.name}"
    kind = EventKind.PROPOSAL_ACCEPTED if status == ProposalStatus.ACCEPTED else EventKind.PROPOSAL_REJECTED
    reviewer.did(db, kind, proposal.id, summary)


async def supersede_rivals(db: AsyncSession, winner: Proposal) -> None:
    rivalry: sa.ColumnElement[bool]
    if winner.subject == ProposalSubject.MONITOR:
        rivalry = (Proposal.subject == winner.subject) & (
            (Proposal.path == winner.path) | (Proposal.name == winner.name)
        )
    else:
        rivalry = Proposal.scenario_id == winner.scenario_id
        if winner.action == ProposalAction.CREATE:
            namesake = (Proposal.feature_id == winner.feature_id) & (Proposal.name == winner.name)
            rivalry |= namesake & (Proposal.action == ProposalAction.CREATE)
    rivals = sa.update(Proposal).filter_by(project_id=winner.project_id, status=ProposalStatus.PENDING)
    lost = rivals.where(rivalry, Proposal.id != winner.id).values(
        status=ProposalStatus.SUPERSEDED, superseded_by_id=winner.id
    )
    for rival_id in await db.scalars(lost.returning(Proposal.id)):
        events.announce(db, winner.project_id, EventKind.PROPOSAL_SUPERSEDED, rival_id, winner.name)


def _switched_off(proposal: Proposal) -> Refused | None:
    return why_no_proposals() if proposal.subject == ProposalSubject.SCENARIO else None
