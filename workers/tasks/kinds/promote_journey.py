"""Compiles a journey's accepted test into a monitor, and deploys it once it has passed twice with no reset."""

import asyncio

from wayline.service.core.errors import Refused
from wayline.service.core.journeys.proof import Proof
from wayline.service.core.kinds.outcomes import NotPromoted, Rehearsed
from wayline.service.core.monitors.authoring import PromotionOptions
from wayline.service.core.project.project_file import Target
from wayline.service.core.text import counted, storable
from wayline.service.domains.bugs.queries import open_bugs_of
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.workflows.promote import Blueprint, blueprint, install
from wayline.service.workflows.write_files import check
from wayline.workers.engine_api.scenarios import ExecutionOptions
from wayline.workers.tasks.leased_target import lease_target
from wayline.workers.tasks.rehearsal import compile_test, rehearse
from wayline.workers.tasks.tools import Tools
from wayline.workers.tasks.verification import CurrentTest, prove_again, requester, where_it_failed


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
    proof = await _run_and_prove(attempt, tools, test) if await test.changed_since_proof() else test.accepted.test.proof
    rehearsed = await rehearse(attempt, tools, target, compiled, plan.monitor.spec.timeout_seconds, proof)
    effects, duration_ms = rehearsed.effects, rehearsed.duration_ms
    warnings = _warnings(plan, target, duration_ms, len(bugs))
    checked = await asyncio.to_thread(check, [plan.finished(compiled.script, compiled.steps)])
    async with attempt.transaction() as db:
        if not options.dry_run:
            warnings += await install(db, requester(attempt), journey_id, plan, checked)
        ending = plan.ending(dry_run=options.dry_run)
        warning_lines = [f"? Warning: {warning}" for warning in warnings]
        await attempt.log("\n".join([*effects.lines(), *warning_lines, ending]), db)
        outcome = Rehearsed(
            promoted=not options.dry_run,
            name=plan.monitor.name,
            path=plan.path,
            warnings=warnings,
            duration_ms=duration_ms,
            **dict(effects),
        )
        await attempt.succeed(db, outcome)


async def _run_and_prove(attempt: Attempt, tools: Tools, test: CurrentTest) -> Proof:
    target = test.accepted.target
    async with lease_target(attempt, tools, target, reset_first=True) as leased:
        done = await leased.execute(test.runnable.on(target), ExecutionOptions(watch=True))
    if done.result.error:
        raise Refused(f"with the definitions as they are now, the test fails{where_it_failed(done.result)}")
    return await prove_again(attempt, tools, test, done)


def _warnings(plan: Blueprint, tested_on: Target, duration_ms: int, open_bugs: int) -> list[str]:
    warnings = plan.pace_warnings(duration_ms / 1000)
    if tested_on.reset and tested_on.base_url == plan.monitor.spec.start_url:
        warnings.append("it watches the target that tests use and reset, so its runs and theirs may upset each other")
    if open_bugs:
        warnings.append(f"the journey has {counted(open_bugs, 'open bug')}")
    return warnings
