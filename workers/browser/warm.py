"""The one browser of a process. Playwright is loaded, and Chromium kept, only while there is use for them."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wayline.workers.browser.chromium import Browser

_LONGEST_WARM_GAP_SECONDS = 120


class WarmBrowser:
    """Lends one browser to any number of users at once, and closes it `warm_seconds` after the last has left."""

    def __init__(self, warm_seconds: float, *, headed: bool = False) -> None:
        self.version: str | None = None
        """Chromium's version, once it has been used."""
        self.sandboxed: bool | None = None
        """Whether Chromium's own sandbox is on, once it has been used."""
        self._warm_seconds = warm_seconds
        self._headed = headed
        self._browser: Browser | None = None
        self._users = 0
        self._warm_until = 0.0
        self._closing: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def borrow(self, again_in: float = 0) -> AsyncIterator["Browser"]:
        """The browser also stays warm for a user who will be back in `again_in` seconds, up to two minutes."""
        from wayline.workers.browser.chromium import Browser

        browser = self._browser = self._browser or Browser(headed=self._headed)
        if self._closing:
            self._closing.cancel()
        self._users += 1
        try:
            yield browser
        finally:
            self._users -= 1
            self.version = browser.version
            self.sandboxed = browser.sandboxed
            gap = again_in if again_in <= _LONGEST_WARM_GAP_SECONDS else 0
            self._warm_until = max(self._warm_until, time.monotonic() + gap + self._warm_seconds)
            if not self._users:
                self._closing = asyncio.create_task(self._close_later(browser))

    async def close(self) -> None:
        if self._closing:
            self._closing.cancel()
        if self._browser:
            await self._browser.close()

    async def _close_later(self, browser: "Browser") -> None:
        await asyncio.sleep(self._warm_until - time.monotonic())
        await asyncio.shield(browser.close())
