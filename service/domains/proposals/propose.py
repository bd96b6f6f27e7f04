"""Makes scenario proposals. No feature changes until a person accepts one."""

import asyncio
from uuid import UUID, uuid4

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.contract.tags import PROMISE, key_of
from wayline.service.core.errors import Conflict, Forbidden, Refused, WaylineError
from wayline.service.core.gherkin.block import read_block
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.limits import note_of
from wayline.service.db.tables.access import Role
from wayline.service.db.tables.files import Blob
from wayline.service.db.tables.proposals import Proposal, ProposalAction, ProposalSubject
from wayline.service.db.tables.scenarios import Feature, Scenario
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.proposals import scenario_edit
from wayline.service.domains.proposals.scenario_edit import Applied, Details
from wayline.service.host.settings import why_no_proposals

MAX_BLOCK = 200_000


def why_not_propose(actor: Actor, subject: Feature | Scenario | None = None) -> WaylineError | None:
    deleted = Refused(f"{subject.name!r} was deleted") if subject and subject.deleted_at else None
    return actor.lacks(Right.DRAFT) or why_no_proposals() or deleted or _why_not_edit(subject)


def _why_not_edit(subject: Feature | Scenario | None) -> Refused | None:
    feature = subject.feature if isinstance(subject, Scenario) else subject
    if feature and feature.path.endswith(".md"):
        return Refused(f"{feature.path} is Markdown, which a proposal cannot change; edit the file and push it")
    return None


async def propose(
    db: AsyncSession,
    actor: Actor,
    action: ProposalAction,
    feature: Feature,
    scenario: Scenario | None,
    details: Details,
    reason: str,
    reverts_id: UUID | None = None,
) -> Proposal:
    """Tries the edit on the feature as it stands, so that only a proposal that could be accepted is kept."""
    if refusal := why_not_propose(actor, feature if action == ProposalAction.CREATE else scenario):
        raise refusal
    note_of(details.block, "text", MAX_BLOCK)
    details.by_agent = actor.role == Role.AGENT
    proposal = Proposal(
        id=uuid4(),
        project_id=actor.project_id,
        subject=ProposalSubject.SCENARIO,
        action=action,
        path=feature.path,
        feature_id=feature.id,
        scenario_id=scenario.id if scenario else None,
        base_text=scenario_edit.current_text(scenario),
        details=details.model_dump(mode="json"),
        reason=note_of(reason, "reason"),
        author=actor.handle,
        reverts_id=reverts_id,
    )
    await try_on(db, proposal, feature, scenario, actor.handle)
    if details.by_agent:
        _refuse_new_promises(proposal, feature.language)
    if action == ProposalAction.UPDATE and proposal.text == proposal.base_text:
        raise Conflict(f"{proposal.name!r} reads like that already", field="text")
    db.add(proposal)
    await db.flush()
    actor.did(db, EventKind.PROPOSAL_CREATED, proposal.id, f"Proposed to {action} {proposal.name} in {feature.path}")
    return proposal


async def try_on(
    db: AsyncSession, proposal: Proposal, feature: Feature, scenario: Scenario | None, owner: str
) -> Applied:
    """Works out the feature's new text, and notes on the proposal how its scenario would read there."""
    content = (await db.get_one(Blob, feature.hash)).content
    applied = await asyncio.to_thread(scenario_edit.apply, proposal, feature, content, scenario, owner)
    details = Details.model_validate(proposal.details)
    if landed := applied.scenario:
        proposal.name = landed.name
        proposal.text = landed.text
        details.meaning = landed.meaning
    elif scenario:
        proposal.name = scenario.name
        proposal.text = ""
        details.place = applied.place
    proposal.details = details.model_dump(mode="json")
    return applied


def _refuse_new_promises(proposal: Proposal, language: str) -> None:
    if added := _promises(proposal.text, language) - _promises(proposal.base_text, language):
        raise Forbidden(f"an agent may not add {min(added)}; only a person links a scenario to a promise", field="text")


def _promises(text: str, language: str) -> set[str]:
    if not text:
        return set()
    scenario = read_block(text, language).scenario
    tags = [*scenario.tags, *(tag for examples in scenario.examples for tag in examples.tags)]
    return {tag.name for tag in tags if key_of(tag.name).lower() == PROMISE}
