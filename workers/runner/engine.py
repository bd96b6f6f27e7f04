"""The one browser of a runner's process. Playwright is loaded, and Chromium kept, only while there is use for them."""

import asyncio
import logging
import re
import subprocess
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING
from uuid import UUID

from wayline.service.core.monitors.model import Spec
from wayline.service.core.monitors.protocol import PageEvidence
from wayline.service.core.results.runs import RunError, RunResult
from wayline.service.host.browser_path import find_browser

if TYPE_CHECKING:
    from wayline.workers.browser.chromium import Browser
    from wayline.workers.browser.script_run import StepEvent

OnStep = Callable[["StepEvent"], Awaitable[None]]
_KEPT_WARM = 10
_LONGEST_WARM_GAP = 120
# Beyond a run's own timeout: starting a browser, taking evidence, and closing the context.
_OVERHEAD_SECONDS = 120


class Engine:
    def __init__(self, concurrency: int) -> None:
        self.concurrency = concurrency
        self.slots = asyncio.Semaphore(concurrency)
        self.browser_version = _installed_version()
        self.browser_sandboxed: bool | None = None
        self.problem: str | None = None
        self._browser: Browser | None = None
        self._users = 0
        self._warm_until = 0.0
        self._closing: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def browser(self, again_in: float = 0) -> AsyncIterator["Browser"]:
        """It stays warm for a caller that will be back within two minutes."""
        from wayline.workers.browser.chromium import Browser

        browser = self._browser = self._browser or Browser()
        if self._closing:
            self._closing.cancel()
        self._users += 1
        try:
            yield browser
        finally:
            self._users -= 1
            self.browser_version, self.browser_sandboxed = browser.version or self.browser_version, browser.sandboxed
            gap = again_in if again_in <= _LONGEST_WARM_GAP else 0
            self._warm_until = max(self._warm_until, time.monotonic() + gap + _KEPT_WARM)
            if not self._users:
                self._closing = asyncio.create_task(self._close_later(browser))

    async def run(
        self, spec: Spec, run_id: UUID, *, again_in: float = 0, on_step: OnStep | None = None
    ) -> tuple[RunResult, PageEvidence | None]:
        """Whatever happens, there is a result. The caller holds one of the `slots`."""
        began = time.monotonic()
        try:
            async with asyncio.timeout(spec.timeout_seconds + _OVERHEAD_SECONDS), self.browser(again_in) as browser:
                result, evidence = await _run_in(browser, spec, run_id, on_step)
        except Exception as error:
            logging.getLogger(__name__).error("a run broke the runner's engine: %s", type(error).__name__)
            fault = RunError(message=f"the runner could not finish the run ({type(error).__name__})")
            return RunResult(result="error", duration_ms=round((time.monotonic() - began) * 1000), error=fault), None
        message = result.error.message if result.error and result.result == "error" else ""
        self.problem = message if message.startswith("the browser did not start") else None
        return result, evidence

    async def _close_later(self, browser: "Browser") -> None:
        await asyncio.sleep(self._warm_until - time.monotonic())
        await asyncio.shield(browser.close())

    async def close(self) -> None:
        if self._closing:
            self._closing.cancel()
        if self._browser:
            await self._browser.close()


async def _run_in(
    browser: "Browser", spec: Spec, run_id: UUID, on_step: OnStep | None
) -> tuple[RunResult, PageEvidence | None]:
    from wayline.workers.browser.script_run import run_script
    from wayline.workers.runner.evidence import fitted
    from wayline.workers.runner.sites import site_of

    run = await run_script(
        browser,
        site_of(spec),
        spec.script,
        timeout=spec.timeout_seconds,
        evidence="failure" if spec.evidence else "none",
        on_step=on_step,
        run_id=run_id.hex[:12],
    )
    return run.result, await asyncio.to_thread(fitted, run.evidence[-1].evidence) if run.evidence else None


def _installed_version() -> str | None:
    """Without starting it, so that a runner with nothing to run can still say what it has."""
    if program := find_browser():
        with suppress(OSError, subprocess.TimeoutExpired):
            said = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=5).stdout
            return found[0] if (found := re.search(r"\d+(\.\d+)+", said)) else None
    return None
