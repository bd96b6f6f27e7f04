"""The page of an exploration session."""

import asyncio
import time
from dataclasses import dataclass, field

from wayline.service.core.exploration.protocol import Page
from wayline.service.core.results.runs import RunError
from wayline.service.host.secret_values import hosts_by_secret
from wayline.workers.browser.budget import Budget
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.session import FRAGMENT_SECONDS, Session
from wayline.workers.runner.evidence import for_a_look

_NO_SNAPSHOT = "(the page does not answer, so there is no snapshot)"


@dataclass
class OpenPage:
    session: Session
    used_at: float = field(default_factory=time.monotonic)
    working: asyncio.Task[object] | None = None

    async def run(self, fragment: str, *, look: bool = False) -> Page:
        budget = Budget(FRAGMENT_SECONDS)
        outcome = await self.session.run(fragment, budget)
        error = outcome.error
        page = Page(
            result=outcome.result,
            duration_ms=round(budget.elapsed * 1000),
            error=RunError(message=error.message, line=error.line) if error else None,
            output=outcome.output,
            blocked=self.session.blocked,
            secrets=list(hosts_by_secret()),
        )
        seen = None if error else await self.session.capture(screenshot=look)
        if error or (seen and seen.snapshot is None):
            try:
                page.output += await self.session.revive()
            except Failure:
                page.browser_lost = True
                return page
            seen = await self.session.capture(screenshot=look)
        if seen:
            page.url, page.snapshot = seen.url[:2000], _NO_SNAPSHOT if seen.snapshot is None else seen.snapshot
            if seen.screenshot:
                page.screenshot = await asyncio.to_thread(for_a_look, seen.screenshot)
        return page
