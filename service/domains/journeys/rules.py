"""Why an action on a journey is not possible now. The verbs raise these, and the API shows them."""

from collections.abc import Sequence

from wayline.service.core.errors import Refused, WaylineError
from wayline.service.db.tables.journeys import Journey, JourneyStatus, JourneyStep, JourneyVersion
from wayline.service.db.tables.proposals import ProposalStatus
from wayline.service.domains.access.actor import Actor, Right


def why_not_edit(actor: Actor, journey: Journey) -> WaylineError | None:
    return actor.lacks(Right.DRAFT) or _archived(journey)


def why_not_undo(actor: Actor, journey: Journey, latest: JourneyVersion) -> WaylineError | None:
    return why_not_edit(actor, journey) or (None if latest.undo_to else Refused("there is no edit to undo"))


def why_not_approve(actor: Actor, journey: Journey, steps: Sequence[JourneyStep]) -> WaylineError | None:
    if refusal := actor.lacks(Right.EDIT) or _archived(journey):
        return refusal
    if journey.status == JourneyStatus.APPROVED:
        return Refused(f"{journey.name!r} is approved already")
    if not steps:
        return Refused(f"{journey.name!r} has no steps to approve")
    faults = [f"step {step.position} ({step.name}) {fault}" for step in steps if (fault := step_fault(step))]
    return Refused(f"{journey.name!r} cannot be approved: {'; '.join(faults)}") if faults else None


def step_fault(step: JourneyStep) -> str | None:
    if step.proposal and step.proposal.status == ProposalStatus.PENDING:
        return f"waits on the pending proposal {str(step.proposal.id)[:8]}"
    if step.proposal:
        return f"depends on the {step.proposal.status} proposal {str(step.proposal.id)[:8]}"
    return "uses a deleted scenario" if step.scenario and step.scenario.deleted_at else None


def why_not_archive(actor: Actor, journey: Journey) -> WaylineError | None:
    return actor.lacks(Right.EDIT) or _archived(journey)


def why_not_restore(actor: Actor, journey: Journey) -> WaylineError | None:
    return actor.lacks(Right.EDIT) or (None if _archived(journey) else Refused(f"{journey.name!r} is not archived"))


def why_not_run(actor: Actor, journey: Journey, right: Right = Right.EDIT) -> WaylineError | None:
    if refusal := actor.lacks(right) or _archived(journey):
        return refusal
    if journey.status == JourneyStatus.STALE:
        return Refused(f"{journey.name!r} is stale: a scenario changed. Look at the change and approve it again")
    if journey.status == JourneyStatus.DRAFT:
        return Refused(f"{journey.name!r} is a draft; approve it first")
    return None


def _archived(journey: Journey) -> Refused | None:
    return Refused(f"{journey.name!r} is archived") if journey.status == JourneyStatus.ARCHIVED else None
