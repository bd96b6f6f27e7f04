"""The engine that runs monitors and scenarios in Chromium. It loads Playwright only when it first has work."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from wayline.service.core.monitors.model import Spec
from wayline.workers.engine_api.monitors import MonitorRun, RunOptions
from wayline.workers.engine_api.scenarios import Execution, ExecutionOptions, Scenarios

if TYPE_CHECKING:
    from wayline.workers.browser.chromium import Browser


@dataclass(frozen=True)
class BrowserEngine:
    borrow: Callable[[float], AbstractAsyncContextManager["Browser"]]
    """Lends a browser, given in how many seconds it will be wanted again."""

    async def run(self, spec: Spec, options: RunOptions) -> MonitorRun:
        from wayline.workers.browser.script_run import run_script
        from wayline.workers.browser.sites import site_at

        async with self.borrow(options.again_in) as browser:
            run = await run_script(
                browser,
                replace(site_at(spec.in_browser), env=spec.env),
                spec.script,
                timeout=spec.timeout_seconds,
                evidence=options.evidence,
                stop_after=options.stop_after,
                on_step=options.on_step,
                run_id=options.run_id,
                trace=options.attempt > 1 and options.evidence != "none",
            )
        if run.result.page and not spec.evidence:
            run.result.page = run.result.page.without_entries()
        return run

    async def execute(self, scenarios: Scenarios, options: ExecutionOptions) -> Execution:
        from wayline.workers.testing.executor import execute

        async with self.borrow(0) as browser:
            return await execute(
                browser,
                scenarios.pickles,
                scenarios.sources,
                scenarios.target,
                journey=scenarios.journey,
                listener=options.listener,
                reset_before=options.reset_before,
                trace=options.trace,
                watch=options.watch,
                probe=options.probe,
                attendant=options.attendant,
            )
