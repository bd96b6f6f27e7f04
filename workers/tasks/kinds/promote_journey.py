"""Compiles a journey's accepted test into a monitor, and deploys it once it has passed twice with no reset."""

import asyncio

from wayline.service.core.errors import Refused
from wayline.service.core.kinds.outcomes import NotPromoted, PromotionProposed, Rehearsed
from wayline.service.core.limits import MAX_NOTE
from wayline.service.core.monitors.authoring import PromotionOptions
from wayline.service.core.project.project_file import Target
from wayline.service.core.text import counted, storable
from wayline.service.domains.bugs.queries import open_bugs_of
from wayline.service.domains.files.store import Change
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.workflows.promote import Blueprint, blueprint, install
from wayline.service.workflows.propose_promotion import propose_promoted
from wayline.service.workflows.write_files import check
from wayline.workers.tasks.rehearsal import compile_test, rehearse
from wayline.workers.tasks.tools import Tools
from wayline.workers.tasks.verification import CurrentTest, requester, run_and_prove


async def run(attempt: Attempt, tools: Tools, options: PromotionOptions) -> None:
    try:
        await _promote(attempt, tools, options)
    except Refused as refusal:
        async with attempt.transaction() as db:
            await attempt.log(f"✗ Not promoted: {refusal.message}", db)
            await attempt.succeed(db, NotPromoted(cause=storable(refusal.message)))


async def _promote(attempt: Attempt, tools: Tools, options: PromotionOptions) -> None:
    journey_id = attempt.job.subject_id
    assert journey_id
    async with attempt.database.read() as db:
        test = await CurrentTest.read(db, attempt, journey_id)
        plan = await blueprint(db, test.accepted.journey, options)
        bugs = (await open_bugs_of(db, [journey_id]))[journey_id]
    target = test.accepted.target
    compiled = await compile_test(test.runnable)
    proof = await run_and_prove(attempt, tools, test) if await test.changed_since_proof() else test.accepted.test.proof
    rehearsed = await rehearse(attempt, tools, target, compiled, plan.monitor.spec.timeout_seconds, proof)
    outcome = Rehearsed(
        promoted=not (options.dry_run or options.propose),
        name=plan.monitor.name,
        path=plan.path,
        warnings=_warnings(plan, target, rehearsed.duration_ms, len(bugs)),
        duration_ms=rehearsed.duration_ms,
        **dict(rehearsed.effects),
    )
    file = plan.finished(compiled.script, compiled.steps)
    checked = await asyncio.to_thread(check, [file])
    if options.propose:
        await _propose(attempt, plan, file, outcome)
        return
    async with attempt.transaction() as db:
        if outcome.promoted:
            outcome.warnings += await install(db, requester(attempt), journey_id, plan, checked)
        warning_lines = [f"? Warning: {warning}" for warning in outcome.warnings]
        await attempt.log("\n".join([*outcome.lines(), *warning_lines, plan.ending(dry_run=options.dry_run)]), db)
        await attempt.succeed(db, outcome)


async def _propose(attempt: Attempt, plan: Blueprint, file: Change, outcome: Rehearsed) -> None:
    assert file.content
    source = plan.monitor.metadata.source
    account = [*outcome.lines(), *(f"Warning: {warning}" for warning in outcome.warnings)]
    reason = "\n".join([f"Promotes the journey {source.journey_name if source else ''}.", *account])
    async with attempt.transaction() as db:
        proposal = await propose_promoted(db, attempt.agent, plan.path, file.content.decode(), reason[:MAX_NOTE])
        await attempt.log("\n".join([*account, f"Proposed {plan.path}, as {str(proposal.id)[:8]}."]), db)
        await attempt.succeed(db, PromotionProposed(proposal_id=proposal.id, **dict(outcome)))


def _warnings(plan: Blueprint, tested_on: Target, duration_ms: int, open_bugs: int) -> list[str]:
    warnings = plan.pace_warnings(duration_ms / 1000)
    if tested_on.reset and tested_on.base_url == plan.monitor.spec.start_url:
        warnings.append("it watches the target that tests use and reset, so its runs and theirs may upset each other")
    if open_bugs:
        warnings.append(f"the journey has {counted(open_bugs, 'open bug')}")
    return warnings
