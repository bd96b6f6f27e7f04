"""Promotes a journey whose test is a team's suite. The checkout has rehearsed it, so no job waits for a worker."""

import asyncio
import math

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput, Refused, WaylineError
from wayline.service.core.journeys.suite_journey import SuitePlan, SuitePromotion
from wayline.service.core.kinds.jobs import PROMOTE_JOURNEY
from wayline.service.core.kinds.outcomes import Rehearsed
from wayline.service.core.monitors.suite import MAX_SUITE_TIMEOUT_SECONDS
from wayline.service.core.project.waivers import with_waivers
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.jobs import Job
from wayline.service.db.tables.journeys import Journey
from wayline.service.domains.access.actor import Actor
from wayline.service.domains.jobs.ledger import add_finished
from wayline.service.domains.journeys.queries import lock_journey
from wayline.service.domains.journeys.rules import why_not_run
from wayline.service.domains.tests.queries import accepted_tests
from wayline.service.workflows.generate_test import project_waivers
from wayline.service.workflows.promote import install, suite_blueprint
from wayline.service.workflows.suite_journey import suite_plan
from wayline.service.workflows.write_files import check

_ROOM = 3
"""A new monitor's timeout is this many times its rehearsal's duration, in whole minutes."""


async def why_not_promote_in(
    db: AsyncSession, actor: Actor, journey: Journey, plan: SuitePlan, suite: str
) -> WaylineError | None:
    if refusal := why_not_run(actor, journey):
        return refusal
    test = (await accepted_tests(db, [journey.id])).get(journey.id)
    aligned = plan.aligned and dict(plan.aligned)
    if test and not test.outdated and (test.suite, test.target.get("aligned")) == (suite, aligned):
        return None
    lack = f"{journey.name!r} has no accepted test of version {journey.version} under the suite {suite}"
    return Refused(f"{lack}; `wayline journey generate --suite {suite}` makes one")


async def promote_in_suite(db: AsyncSession, actor: Actor, reference: Reference, rehearsal: SuitePromotion) -> Job:
    journey = await lock_journey(db, actor, reference, rehearsal.version)
    plan = await suite_plan(db, journey)
    if refusal := await why_not_promote_in(db, actor, journey, plan, rehearsal.suite):
        raise refusal
    proof = with_waivers(rehearsal.proof, await project_waivers(db, actor.project_id))
    if faults := [scenario.fault for scenario in proof.scenarios if scenario.blocks]:
        raise Refused(f"with the definitions as they are now, the proof does not hold: {'; '.join(faults)}")
    options = rehearsal.options
    if options.target:
        raise BadInput("a suite knows its own target, so it takes none", field="target")
    seconds = rehearsal.duration_ms / 1000
    minutes = min(max(math.ceil(_ROOM * seconds / 60), 1), MAX_SUITE_TIMEOUT_SECONDS // 60)
    blueprint = await suite_blueprint(db, journey, options, rehearsal.suite, plan, f"{minutes}m")
    checked = await asyncio.to_thread(check, [blueprint.finished("", rehearsal.steps)])
    warnings = blueprint.pace_warnings(seconds)
    if not options.dry_run:
        warnings += await install(db, actor, journey.id, blueprint, checked)
    outcome = Rehearsed(
        promoted=not options.dry_run,
        name=blueprint.monitor.name,
        path=blueprint.path,
        warnings=warnings,
        duration_ms=rehearsal.duration_ms,
    )
    log = [*(f"? Warning: {warning}" for warning in warnings), blueprint.ending(dry_run=options.dry_run)]
    title = f"{'Rehearse promoting' if options.dry_run else 'Promote'} {journey.name}"
    return await add_finished(db, actor, PROMOTE_JOURNEY.name, title, journey.id, outcome, log)
