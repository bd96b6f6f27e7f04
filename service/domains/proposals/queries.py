import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.db.lookup import Reference, find
from wayline.service.db.paging import Listing
from wayline.service.db.tables.proposals import Proposal, ProposalStatus
from wayline.service.domains.access.actor import Actor


async def find_proposal(db: AsyncSession, actor: Actor, reference: Reference) -> Proposal:
    named = (Proposal.name == str(reference)) & (Proposal.status == ProposalStatus.PENDING)
    return await find(db, Proposal, actor.project_id, reference, named)


def listing(actor: Actor, status: ProposalStatus | None = None, search: str = "") -> Listing[Proposal]:
    query = sa.select(Proposal).filter_by(project_id=actor.project_id)
    if status:
        query = query.filter_by(status=status)
    words = Proposal.name + " " + Proposal.path + " " + Proposal.author
    query = query.where(*(words.icontains(word, autoescape=True) for word in search.split()))
    return Listing(query, [Proposal.created_at, Proposal.id], newest_first=True)
