from typing import Any
from uuid import UUID

import sqlalchemy as sa

from wayline.service.db.tables.proposals import Proposal, ProposalStatus, ProposalSubject
from wayline.service.host.proposal_switch import proposals_are_on
from wayline.service.views.inbox import InboxKind, select_items


def items(project_id: UUID) -> sa.Select[*tuple[Any, ...]]:
    detail = sa.func.concat(Proposal.author, " proposes to ", sa.func.lower(Proposal.action), " it in ", Proposal.path)
    pending = select_items(
        InboxKind.PENDING_PROPOSAL,
        subject_id=Proposal.id,
        title=Proposal.name,
        detail=detail,
        since=Proposal.created_at,
    ).where(Proposal.project_id == project_id, Proposal.status == ProposalStatus.PENDING)
    return pending if proposals_are_on() else pending.where(Proposal.subject != ProposalSubject.SCENARIO)
