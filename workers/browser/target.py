"""The element that an action is for: waits until there is exactly one and it is ready, or says why not."""

import time
from dataclasses import dataclass, field
from typing import Any

from wayline.workers.browser.documents import Document, Prepared, Purpose, find
from wayline.workers.browser.driver import NAVIGATION_SECONDS, Driver
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.misses import instead, several
from wayline.workers.browser.polling import Deadline, click_point, poll
from wayline.workers.browser.selectors import Selector

# An element that came at the last moment still gets this long to become ready.
_READYING_SECONDS = 2
# What moves for longer than this is pulsing, and a person would click it as it moves.
_MOVING_SECONDS = 1
_LEAST_NAVIGATION_SECONDS = 10


@dataclass
class Target:
    driver: Driver
    selector: Selector
    deadline: Deadline
    hurried: bool = False
    """Whether the script gave its own timeout, which then also shortens the wait for a navigation."""
    _found_at: float | None = field(default=None, init=False)

    @property
    def navigation_seconds(self) -> float:
        return max(self.deadline.seconds, _LEAST_NAVIGATION_SECONDS if self.hurried else NAVIGATION_SECONDS)

    def failure(self, message: str) -> Failure:
        return Failure("action", f"{self.selector}: {message}")

    async def ready(
        self, preparation: str, *, purpose: Purpose = "act", direct: bool = True, **how: object
    ) -> tuple[Document, Prepared]:
        """Waits until one of `PREPARATIONS` in `page/calls.js` has succeeded on the only match."""
        document: Document | None = None
        prepared = Prepared(count=0)

        async def is_ready() -> bool:
            nonlocal document, prepared
            may_move = self._found_at is not None and time.monotonic() - self._found_at > _MOVING_SECONDS
            matches = await find(self.driver, self.selector, purpose, direct=direct)
            document, prepared = await matches.prepare(preparation, {**how, "mayMove": may_move})
            if prepared.count == 1 and self._found_at is None:
                self._found_at = time.monotonic()
                self.deadline.allow(_READYING_SECONDS)
            if prepared.fault:
                raise Failure("script", f"{self.selector}: {prepared.fault}")
            if prepared.why_not and prepared.point:
                with self.driver.translated():
                    await self.driver.tab.page.mouse.move(prepared.point.x, prepared.point.y)
            return prepared.count == 1 and not prepared.why_not

        if await poll(self.driver, is_ready, self.deadline) and document:
            return document, prepared
        if prepared.count > 1:
            raise Failure("script", await several(self.driver, self.selector, purpose, prepared.count))
        if prepared.why_not:
            raise self.failure(prepared.why_not)
        nearest = await instead(self.driver, self.selector)
        raise Failure("action", f"nothing matched {self.selector} within {self.deadline.seconds:g}s{nearest}")

    async def click(self, keys: tuple[str, ...] = (), **how: Any) -> None:
        await self.click_when_ready("point", {}, keys, **how)

    async def click_when_ready(
        self, preparation: str, wanted: dict[str, Any], keys: tuple[str, ...] = (), **how: Any
    ) -> Document | None:
        """Clicks once, however many tries are swallowed. Gives None if the preparation finds no click needed."""
        while True:
            document, prepared = await self.ready(preparation, **wanted)
            if not prepared.point:
                return None
            if await click_point(document, prepared.point, self.navigation_seconds, keys, **how):
                return document
            if not self.deadline.left:
                raise self.failure("another element intercepts pointer events")
