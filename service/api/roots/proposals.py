from strawberry import ID

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import described, field, mutation, object_type
from wayline.service.api.types.files import WriteReport
from wayline.service.api.types.proposals import Proposal, ProposalPayload
from wayline.service.db.tables.proposals import ProposalStatus
from wayline.service.domains.proposals import queries, review
from wayline.service.workflows import propose
from wayline.service.workflows.accept import accept
from wayline.service.workflows.propose_monitor import propose_monitor


@object_type
class ProposalAcceptPayload(ProposalPayload):
    """An accepted proposal."""

    report: WriteReport | None = described("What followed from accepting the proposal.", default=None)


@object_type
class Query:
    @field
    async def proposal(self, info: Info, id: ID) -> Proposal:
        """One proposal, by id or, while it is pending, by unique name."""
        async with info.context.read() as db:
            return Proposal(row=await queries.find_proposal(db, info.context.actor, id))

    @field
    async def proposals(
        self,
        info: Info,
        status: ProposalStatus | None = None,
        search: str = "",
        first: int = FIRST,
        after: str | None = None,
    ) -> Connection[Proposal]:
        """Proposals, newest first."""
        return await connect(info, Proposal, queries.listing(info.context.actor, status, search), first, after)


@object_type
class Mutation:
    @mutation
    async def proposal_create_scenario(
        self, info: Info, feature_id: ID, text: str, reason: str = "", rule: str | None = None
    ) -> ProposalPayload:
        """Proposes a new scenario, written in its feature's language. It would land as `@wip`."""
        async with info.context.transaction() as db:
            row = await propose.propose_create(db, info.context.actor, feature_id, text, reason, rule)
        return ProposalPayload(proposal=Proposal(row=row))

    @mutation
    async def proposal_update_scenario(
        self, info: Info, scenario_id: ID, text: str, reason: str = ""
    ) -> ProposalPayload:
        """Proposes new text for a scenario, its tags included."""
        async with info.context.transaction() as db:
            row = await propose.propose_update(db, info.context.actor, scenario_id, text, reason)
        return ProposalPayload(proposal=Proposal(row=row))

    @mutation
    async def proposal_delete_scenario(self, info: Info, scenario_id: ID, reason: str = "") -> ProposalPayload:
        """Proposes to delete a scenario."""
        async with info.context.transaction() as db:
            row = await propose.propose_delete(db, info.context.actor, scenario_id, reason)
        return ProposalPayload(proposal=Proposal(row=row))

    @mutation
    async def proposal_save_monitor(
        self, info: Info, text: str, reason: str = "", expected_version: int | None = None
    ) -> ProposalPayload:
        """Proposes a whole monitor file: an update if a monitor has its name. `expectedVersion` 0 expects none."""
        async with info.context.transaction() as db:
            row = await propose_monitor(db, info.context.actor, text, reason, expected_version)
        return ProposalPayload(proposal=Proposal(row=row))

    @mutation
    async def proposal_accept(self, info: Info, id: ID) -> ProposalAcceptPayload:
        """In one transaction: edits the file, supersedes rivals, and settles journeys or deploys the monitor."""
        async with info.context.transaction() as db:
            row, written = await accept(db, info.context.actor, id)
        return ProposalAcceptPayload(proposal=Proposal(row=row), report=WriteReport(row=written))

    @mutation
    async def proposal_reject(self, info: Info, id: ID, note: str = "") -> ProposalPayload:
        """Rejects a pending proposal."""
        async with info.context.transaction() as db:
            return ProposalPayload(proposal=Proposal(row=await review.reject(db, info.context.actor, id, note)))

    @mutation
    async def proposal_revert(self, info: Info, id: ID, reason: str = "") -> ProposalPayload:
        """Makes a new proposal that takes an accepted one back."""
        async with info.context.transaction() as db:
            return ProposalPayload(
                proposal=Proposal(row=await propose.propose_revert(db, info.context.actor, id, reason))
            )
