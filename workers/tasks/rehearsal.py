"""Compiles a journey's test into a monitor's script, and rehearses that within a job."""

from dataclasses import dataclass

from wayline.service.core.errors import Refused
from wayline.service.core.journeys.proof import Proof
from wayline.service.core.project.project_file import Target
from wayline.service.core.traces.effects import Effects
from wayline.service.domains.jobs.attempt import Attempt
from wayline.workers.browser.contexts import Site
from wayline.workers.tasks.executions import Runnable
from wayline.workers.tasks.leased_target import lease_target
from wayline.workers.tasks.tools import Tools
from wayline.workers.testing.local import MANUAL
from wayline.workers.testing.promotion.compile import Compiled, compile_monitor
from wayline.workers.testing.promotion.rehearse import Rehearsal


@dataclass(frozen=True)
class Rehearsed:
    effects: Effects
    duration_ms: int


async def compile_test(runnable: Runnable) -> Compiled:
    if runnable.manual:
        raise Refused(f"the scenario {runnable.manual[0].name!r} is tagged {MANUAL}, and nobody attends a monitor")
    return await compile_monitor(runnable.pickles, list(map(str, runnable.scenario_ids)), runnable.scripts)


async def rehearse(
    attempt: Attempt, tools: Tools, target: Target, compiled: Compiled, timeout: float, proof: Proof | None
) -> Rehearsed:
    """Raises `Refused` unless the script is fit to be a monitor. A scenario that `proof` faults is left to a waiver.

    The target is reset around the rehearsal. A refusal leaves the last reset to the target's next user.
    """
    site = Site(target.base_url, target.allow_hosts, env=target.env)
    judged = proof.scenarios if proof else []
    async with lease_target(attempt, tools, target, reset_first=True) as leased:
        await attempt.log(f"Rehearsing on {target.base_url}")
        async with leased.browser_between_resets() as browser:
            reset = leased.reset if target.reset else None
            return Rehearsed(*await Rehearsal(browser, site, compiled, timeout, attempt.log, reset).run(judged))
