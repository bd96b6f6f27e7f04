"""What one version of a journey says, and the one function that writes a version."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from uuid import UUID, uuid4

import sqlalchemy as sa
from pydantic import TypeAdapter
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput, Refused, WaylineError
from wayline.service.core.limits import name_of, note_of
from wayline.service.db.base import now
from wayline.service.db.lookup import Reference, find
from wayline.service.db.tables.journeys import Journey, JourneyStatus, JourneyStep, JourneyVersion
from wayline.service.db.tables.proposals import Proposal, ProposalAction, ProposalStatus, ProposalSubject
from wayline.service.db.tables.scenarios import Scenario
from wayline.service.domains.access.actor import Actor
from wayline.service.host.settings import why_no_proposals

MAX_STEPS = 200


@dataclass(frozen=True, slots=True)
class StepRequest:
    scenario_id: Reference | None = None
    proposal_id: Reference | None = None
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Step:
    id: UUID
    name: str
    """The name that the step's scenario or proposal had at the time."""
    scenario_id: UUID | None
    revision: int | None
    proposal_id: UUID | None
    reason: str

    @property
    def subject_id(self) -> UUID | None:
        return self.scenario_id or self.proposal_id


@dataclass(frozen=True, slots=True)
class Content:
    name: str
    persona: str
    description: str
    steps: list[Step]


_STEPS = TypeAdapter(list[Step])


def content_of(journey: Journey, steps: Sequence[JourneyStep]) -> Content:
    kept = [Step(step.id, step.name, step.scenario_id, step.revision, step.proposal_id, step.reason) for step in steps]
    return Content(journey.name, journey.persona, journey.description, kept)


def content_at(version: JourneyVersion) -> Content:
    return Content(version.name, version.persona, version.description, _STEPS.validate_python(version.steps))


async def new_steps(db: AsyncSession, actor: Actor, requests: Sequence[StepRequest]) -> list[Step]:
    _check_length(len(requests))
    steps = []
    for position, request in enumerate(requests, 1):
        try:
            steps.append(await new_step(db, actor, request))
        except WaylineError as error:
            raise type(error)(f"step {position}: {error.message}", field="steps") from None
    return steps


async def new_step(db: AsyncSession, actor: Actor, request: StepRequest) -> Step:
    reason = note_of(request.reason, "reason")
    if request.scenario_id and not request.proposal_id:
        named = (Scenario.name == str(request.scenario_id)) & Scenario.deleted_at.is_(None)
        scenario = await find(db, Scenario, actor.project_id, request.scenario_id, named)
        if scenario.deleted_at:
            raise Refused(f"the scenario {scenario.name!r} was deleted")
        return Step(uuid4(), scenario.name, scenario.id, scenario.revision, None, reason)
    if request.scenario_id or not request.proposal_id:
        raise BadInput("a step has either a scenarioId or a proposalId")
    if refusal := why_no_proposals():
        raise refusal
    proposal = await find(db, Proposal, actor.project_id, request.proposal_id)
    if proposal.subject != ProposalSubject.SCENARIO or proposal.action == ProposalAction.DELETE:
        raise Refused("only a proposal that creates or updates a scenario can be a step")
    if proposal.status not in {ProposalStatus.PENDING, ProposalStatus.ACCEPTED}:
        raise Refused(f"the proposal {proposal.name!r} was {proposal.status}")
    return Step(uuid4(), proposal.name, None, None, proposal.id, reason)


async def write_version(
    db: AsyncSession, actor: Actor, journey: Journey, content: Content, summary: str, undo_to: int | None
) -> None:
    """Makes `content` the journey's next version, as a draft."""
    _check_length(len(content.steps))
    journey.name = name_of(content.name, "name")
    journey.persona = name_of(content.persona, "persona")
    journey.description = note_of(content.description, "description")
    journey.version = journey.version + 1
    journey.status = JourneyStatus.DRAFT
    journey.updated_at = now()
    db.add(journey)
    steps = await _past_accepted_proposals(db, content.steps)
    await write_steps(db, journey, steps)
    db.add(
        JourneyVersion(
            journey_id=journey.id,
            version=journey.version,
            name=journey.name,
            persona=journey.persona,
            description=journey.description,
            steps=_STEPS.dump_python(steps, mode="json"),
            summary=summary,
            undo_to=undo_to,
            created_by=actor.handle,
        )
    )


async def write_steps(db: AsyncSession, journey: Journey, steps: Sequence[Step]) -> None:
    await db.execute(sa.delete(JourneyStep).filter_by(journey_id=journey.id))
    rows = [asdict(step) | {"journey_id": journey.id, "position": position} for position, step in enumerate(steps, 1)]
    if rows:
        await db.execute(sa.insert(JourneyStep).execution_options(render_nulls=True), rows)


async def _past_accepted_proposals(db: AsyncSession, steps: list[Step]) -> list[Step]:
    """A step that names a proposal which has been accepted means the scenario that came of it."""
    if not any(step.proposal_id for step in steps):
        return steps
    accepted = sa.select(Proposal.id, Scenario.id, Scenario.revision).join(
        Scenario, Scenario.id == Proposal.scenario_id
    )
    accepted = accepted.where(
        Proposal.status == ProposalStatus.ACCEPTED, Proposal.id.in_(step.proposal_id for step in steps)
    )
    landed = {proposal: (scenario, revision) for proposal, scenario, revision in await db.execute(accepted)}
    return [
        replace(step, proposal_id=None, scenario_id=landed[step.proposal_id][0], revision=landed[step.proposal_id][1])
        if step.proposal_id in landed
        else step
        for step in steps
    ]


def _check_length(count: int) -> None:
    if count > MAX_STEPS:
        raise BadInput(f"that makes {count:,} steps, but a journey has at most {MAX_STEPS}", field="steps")
