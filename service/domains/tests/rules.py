"""Why a test cannot be generated, waived or accepted now."""

from collections.abc import Sequence

from wayline.service.core.errors import Conflict, Refused, WaylineError
from wayline.service.db.tables.journeys import JourneyStatus, JourneyStep
from wayline.service.db.tables.tests import JourneyTest, JourneyTestStatus
from wayline.service.domains.access.actor import Actor, Right


def why_not_generate(steps: Sequence[JourneyStep], latest: JourneyTest | None) -> WaylineError | None:
    """Why no test can be generated for a journey that the actor may run, or None."""
    if missing := [f"step {step.position} ({step.name})" for step in steps if not step.implemented]:
        return Refused(
            f"a test needs every scenario to be implemented, and these are not: {', '.join(missing)};"
            " mark each with `wayline scenario mark` once it is"
        )
    if latest and latest.status == JourneyTestStatus.GENERATING:
        return Conflict("its test is being generated already; wait for that job or cancel it")
    return None


def why_not_waive(actor: Actor, test: JourneyTest | None) -> WaylineError | None:
    if refusal := actor.lacks(Right.EDIT):
        return refusal
    if test is None:
        return Refused("there is no test yet; generate one first")
    if test.status == JourneyTestStatus.GENERATING:
        return Refused("the test is still being generated")
    if not (proof := test.proof) or proof.holds_strictly:
        return Refused("the proof blocks no scenario of this test")
    return _moved_on(test)


def _moved_on(test: JourneyTest) -> Refused | None:
    journey = test.journey
    if journey.status == JourneyStatus.APPROVED and not test.outdated:
        return None
    return Refused(
        f"the test is of version {test.journey_version}, but {journey.name!r} is now {journey.status} at version"
        f" {journey.version}; generate it again once the journey is approved"
    )


def why_not_accept(test: JourneyTest) -> str | None:
    """What the gates hold against a test that has passed its execution, or None."""
    faults = [refusal.message] if (refusal := _moved_on(test)) else []
    if not (proof := test.proof):
        faults.append("it has not been proven")
    elif blocking := [scenario.fault for scenario in proof.scenarios if scenario.blocks]:
        faults.append(f"the proof does not hold: {'; '.join(blocking)} (fix it, or use `wayline journey waive`)")
    if test.rehearsal and test.rehearsal.refusal:
        faults.append(f"it cannot be a monitor: {test.rehearsal.refusal} (`--test-only` leaves this gate out)")
    if review := test.review:
        faults += [f"the review objects on {objection}" for objection in review.objections]
    elif test.model:
        faults.append("it has no valid review")
    return "; ".join(faults) or None
