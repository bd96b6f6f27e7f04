import asyncio
from dataclasses import replace
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Conflict
from wayline.service.core.project.file_path import content_hash
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.proposals import Proposal, ProposalAction, ProposalStatus, ProposalSubject
from wayline.service.db.tables.scenarios import Feature
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.files.store import Change
from wayline.service.domains.journeys.status import repoint_steps
from wayline.service.domains.proposals import monitor_edit, review, scenario_edit
from wayline.service.domains.proposals.propose import try_on
from wayline.service.domains.scenarios.index import index_feature
from wayline.service.domains.scenarios.queries import find_feature, find_scenario, scenarios_of
from wayline.service.workflows.write_files import Checked, Written, check, write_files


async def accept(db: AsyncSession, reviewer: Actor, reference: Reference) -> tuple[Proposal, Written]:
    """Applies a pending proposal and settles everything that waited on it."""
    proposal = await review.lock_proposal(db, reviewer, reference)
    if refusal := review.why_not_accept(reviewer, proposal):
        raise refusal
    apply = _apply_to_monitor if proposal.subject == ProposalSubject.MONITOR else _apply_to_feature
    written = await apply(db, reviewer, proposal)
    review.settle(db, reviewer, proposal, ProposalStatus.ACCEPTED)
    await review.supersede_rivals(db, proposal)
    return proposal, written


async def _apply_to_monitor(db: AsyncSession, reviewer: Actor, proposal: Proposal) -> Written:
    current = (await monitor_edit.current_texts(db, [proposal.id]))[proposal.id]
    if conflict := monitor_edit.conflict(proposal, current):
        raise conflict
    change = Change(proposal.path, proposal.text.encode() or None, content_hash(current.encode()) if current else None)
    scripts = monitor_edit.details_of(proposal).scripts
    changes = [change, *(Change(script.path, script.text.encode(), script.base_hash) for script in scripts)]
    return await write_files(db, reviewer, await asyncio.to_thread(check, changes))


async def _apply_to_feature(db: AsyncSession, reviewer: Actor, proposal: Proposal) -> Written:
    scenario = await find_scenario(db, reviewer, proposal.scenario_id) if proposal.scenario_id else None
    if conflict := scenario_edit.conflict(proposal, scenario):
        raise conflict
    feature = scenario.feature if scenario else await find_feature(db, reviewer, proposal.feature_id or "")
    if feature.deleted_at:
        raise Conflict(f"{feature.path} was deleted since this proposal was made")
    # An agent cannot look after a @wip scenario, so whoever accepts its proposal does.
    by_agent = scenario_edit.Details.model_validate(proposal.details).by_agent
    applied = await try_on(db, proposal, feature, scenario, reviewer.handle if by_agent else proposal.author)
    index = await asyncio.to_thread(index_feature, feature.path, applied.content, feature.language)
    index = replace(index, scenario_ids=await _ids_after(db, feature, proposal, applied.position))
    change = Change(feature.path, applied.content, feature.hash)
    written = await write_files(db, reviewer, Checked([change], {feature.path: index}))
    proposal.scenario_id = proposal.scenario_id or written.scenarios.added[0]
    await repoint_steps(db, proposal.id, await find_scenario(db, reviewer, proposal.scenario_id))
    return written


async def _ids_after(db: AsyncSession, feature: Feature, proposal: Proposal, position: int) -> list[UUID | None]:
    ids: list[UUID | None] = [scenario.id for scenario in (await scenarios_of(db, [feature.id]))[feature.id]]
    if proposal.action == ProposalAction.CREATE:
        ids.insert(position, proposal.scenario_id)
    elif proposal.action == ProposalAction.DELETE:
        del ids[position]
    return ids
