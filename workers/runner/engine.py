"""A runner's use of its engines: how many runs go at once, and what it tells the service about its browser."""

import asyncio
import logging
import re
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import UUID

from wayline.service.core.monitors.model import Spec
from wayline.service.core.monitors.protocol import PageEvidence
from wayline.service.core.results.runs import RunError, RunResult
from wayline.service.host.browser_path import find_browser
from wayline.workers.engine_api.monitors import OnStep, RunOptions
from wayline.workers.engines.choice import Engines
from wayline.workers.engines.retries import run_with_retries
from wayline.workers.runner.evidence import evidence_of

if TYPE_CHECKING:
    from wayline.workers.browser.chromium import Browser

__all__ = ["Engine", "OnStep"]

_WARM_SECONDS = 10
# Beyond a run's own timeout: starting a browser, taking evidence, and closing the context.
_OVERHEAD_SECONDS = 120
# A check holds one connection, and a script also a process.
_HTTP_CHECKS_AT_ONCE = 512
_HTTP_SCRIPTS_AT_ONCE = 32


class Engine:
    def __init__(self, concurrency: int, suites: Mapping[str, Path] | None = None) -> None:
        self.concurrency = concurrency
        self._slots = asyncio.Semaphore(concurrency)
        self._http_slots = asyncio.Semaphore(_HTTP_CHECKS_AT_ONCE)
        self._http_script_slots = asyncio.Semaphore(_HTTP_SCRIPTS_AT_ONCE)
        self.engines = Engines(warm_seconds=_WARM_SECONDS, suites=suites)
        self.problem: str | None = None
        """Why the browser did not start for the latest run, if it did not."""
        self._installed_version = _installed_version()

    @property
    def browser_version(self) -> str | None:
        return self.engines.browser.version or self._installed_version

    @property
    def browser_sandboxed(self) -> bool | None:
        return self.engines.browser.sandboxed

    def slots_for(self, spec: Spec) -> asyncio.Semaphore:
        """The slots of which a run needs one. Monitors without a browser never wait for those with one."""
        if not spec.http:
            return self._slots
        return self._http_script_slots if spec.script.strip() else self._http_slots

    def browser(self) -> AbstractAsyncContextManager["Browser"]:
        """Lends the browser itself, for an exploration's session."""
        return self.engines.browser.borrow()

    async def run(
        self,
        spec: Spec,
        run_id: UUID,
        *,
        again_in: float = 0,
        on_step: OnStep | None = None,
        excuses_pauses: bool = True,
    ) -> tuple[RunResult, PageEvidence | None]:
        """Runs a monitor, and gives a result whatever happens. The caller holds one of its slots."""
        began = time.monotonic()
        options = RunOptions(
            evidence="failure" if spec.evidence else "none",
            on_step=on_step,
            run_id=run_id.hex[:12],
            again_in=again_in,
            excuses_pauses=excuses_pauses,
        )
        try:
            async with asyncio.timeout((spec.timeout_seconds + _OVERHEAD_SECONDS) * (1 + spec.retries)):
                run = await run_with_retries(self.engines, spec, options)
                evidence = await asyncio.to_thread(evidence_of, run) if run.evidence or run.traces else None
        except Exception as error:
            logging.getLogger(__name__).error("a run broke the runner's engine: %s", type(error).__name__)
            fault = RunError(message=f"the runner could not finish the run ({type(error).__name__})")
            duration_ms = round((time.monotonic() - began) * 1000)
            return RunResult(result="error", duration_ms=duration_ms, error=fault), None
        if spec.browser:
            self.problem = _launch_problem(run.result)
        return run.result, evidence

    async def close(self) -> None:
        await self.engines.close()


def _launch_problem(result: RunResult) -> str | None:
    if result.result == "error" and result.error and result.error.message.startswith("the browser did not start"):
        return result.error.message
    return None


def _installed_version() -> str | None:
    """Chromium's version, found without starting it, so that an idle runner can still say what it has."""
    program = find_browser()
    if not program:
        return None
    try:
        if sys.platform == "win32":
            # There `--version` opens a window. The installer names a folder beside the program after the version.
            printed = " ".join(folder.name for folder in program.parent.glob("*.*.*.*"))
        else:
            printed = subprocess.run([program, "--version"], capture_output=True, encoding="utf-8", timeout=5).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    version = re.search(r"\d+(\.\d+)+", printed)
    return version[0] if version else None
