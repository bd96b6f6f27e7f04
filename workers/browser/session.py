"""A guarded browser context and a script sandbox, which keep their state from one fragment to the next."""

import asyncio
import uuid
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, Self

from wayline.service.sandbox.pool import SandboxPool
from wayline.service.sandbox.protocol import Source
from wayline.service.sandbox.sandbox import Host, Sandbox
from wayline.workers.browser.app import CALLS
from wayline.workers.browser.budget import Budget
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Contexts, Site
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.stretch import Mark, Outcome, Stretch
from wayline.workers.browser.watcher import Watcher
from wayline.workers.engine_api.evidence import Evidence

FRAGMENT_SECONDS = 30
_APP = Path(__file__).with_name("app.js").read_text("utf-8")


class Session:
    """`async with Session(browser, site) as session`. The first fragment, even an empty one, loads the start page."""

    def __init__(
        self,
        browser: Browser | None,
        site: Site,
        *,
        run_id: str | None = None,
        evidence: bool = True,
        trace: bool = False,
        prepare: Callable[[Sandbox], Awaitable[None]] | None = None,
        watcher: Watcher | None = None,
        sandboxes: SandboxPool | None = None,
    ) -> None:
        """`prepare` loads code into the sandbox, and again into its successor if a script gets it killed.

        Without a browser, only the calls that need no page work.
        """
        self.contexts = Contexts(browser, site, trace=trace, watcher=watcher)
        self._watcher = watcher
        self._run_id = run_id or uuid.uuid4().hex[:12]
        self._evidence = evidence
        self._prepare = prepare
        self._sandboxes = sandboxes or SandboxPool(most_idle=0)
        self._sandbox: Sandbox | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def blocked(self) -> list[str]:
        return [self.contexts.secrets.mask(host) for host in self.contexts.guard.blocked]

    async def run(self, script: str, budget: Budget | None = None, *, marks: dict[str, Mark] | None = None) -> Outcome:
        """Runs a fragment. Its own declarations end with it; what it puts on `globalThis` stays."""
        source = Source("script", script)
        return await self._run_stretch(lambda sandbox, host: sandbox.run(source, host), budget, marks)

    async def call(self, function: str, *arguments: object, budget: Budget) -> Outcome:
        """Call a function that `prepare` defined."""
        return await self._run_stretch(
            lambda sandbox, host: sandbox.call(function, *arguments, host=host), budget, None
        )

    async def capture(self, *, screenshot: bool = True) -> Evidence | None:
        """The page as it is now; None when no page is open."""
        return await self.contexts.capture(screenshot=screenshot)

    async def revive(self) -> str:
        """For a session that goes on after a failure. Replaces a page that has stopped, and gives a line that says so.

        Raises `Failure` if the browser itself is gone.
        """
        try:
            note = await self.contexts.revive()
        except Exception as error:
            # When Playwright's own process has died, its errors have no type.
            raise Failure("runner", f"the browser stopped: {error}") from None
        return f"{note}\n" if note else ""

    async def sandbox(self) -> Sandbox:
        if not self._sandbox or not self._sandbox.alive:
            self._sandbox = await self._sandboxes.take(_APP)
            await self._sandbox.call("__install", list(CALLS), self._run_id)
            if self._prepare:
                await self._prepare(self._sandbox)
        return self._sandbox

    async def close(self) -> None:
        await asyncio.shield(self._close())

    async def _close(self) -> None:
        if self._sandbox:
            await self._sandboxes.give_back(self._sandbox)
            self._sandbox = None
        await self.contexts.discard(keep_traces=False)
        await self.contexts.guard.close()

    async def _run_stretch(
        self, work: Callable[[Sandbox, Host], Awaitable[Any]], budget: Budget | None, marks: dict[str, Mark] | None
    ) -> Outcome:
        budget = budget or Budget(FRAGMENT_SECONDS)

        async def script(host: Host) -> Any:
            return await work(await self.sandbox(), self._watcher.around(host, budget) if self._watcher else host)

        return await Stretch(self.contexts, budget, evidence=self._evidence, marks=marks or {}).run(script)
