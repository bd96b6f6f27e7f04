"""The engines of one process, and the choice between them. A new engine is added here, not in the callers."""

from collections.abc import Mapping
from pathlib import Path
from typing import Self

from wayline.service.core.monitors.model import Spec
from wayline.workers.browser.warm import WarmBrowser
from wayline.workers.engine_api.monitors import MonitorEngine, MonitorRun, RunOptions
from wayline.workers.engine_api.scenarios import Execution, ExecutionOptions, ScenarioEngine, Scenarios
from wayline.workers.engines.browser import BrowserEngine
from wayline.workers.engines.http import HttpEngine
from wayline.workers.engines.paused_run import excuse_pause, watch_for


class Engines:
    """Hands each monitor and each set of scenarios to its engine. Use it as a context manager, or `close` it."""

    def __init__(
        self,
        *,
        headed: bool = False,
        warm_seconds: float = 20,
        suites: Mapping[str, Path] | None = None,
        checkout: Path | None = None,
    ) -> None:
        """A team's suite runs only if `suites` has its folder, or in the `checkout` where a person gave a command."""
        self.suites = suites or {}
        self._checkout = checkout
        self.browser = WarmBrowser(warm_seconds, headed=headed)
        self._in_browser = BrowserEngine(self.browser.borrow)
        self._over_http = HttpEngine()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def run(self, spec: Spec, options: RunOptions) -> MonitorRun:
        """Makes one attempt at a monitor. `retries.run_with_retries` makes as many as the monitor allows."""
        pauses = watch_for(spec)
        run = await self._engine_for(spec).run(spec, options)
        if options.excuses_pauses:
            excuse_pause(run, spec, pauses)
        run.result.degraded = run.result.why_degraded(spec.degraded_after_seconds)
        return run

    def _engine_for(self, spec: Spec) -> MonitorEngine:
        if spec.suite:
            from wayline.workers.engines.suite import SuiteEngine

            return SuiteEngine(spec.suite, self.suites.get(spec.suite, self._checkout))
        return self._over_http if spec.http else self._in_browser

    async def execute(self, scenarios: Scenarios, options: ExecutionOptions) -> Execution:
        engine: ScenarioEngine = self._in_browser
        return await engine.execute(scenarios, options)

    async def close(self) -> None:
        await self._over_http.close()
        await self.browser.close()
