"""What a worker lends to its jobs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from wayline.service.storage.store import EvidenceStore
from wayline.workers.browser.chromium import Browser

_KEPT_WARM = 20


class Tools:
    def __init__(self, evidence: EvidenceStore) -> None:
        self.evidence = evidence
        self._browser = Browser()
        self._users = 0
        self._closing: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def browser(self) -> AsyncIterator[Browser]:
        """Warm for the next job if that comes soon; an idle worker holds no browser."""
        if self._closing:
            self._closing.cancel()
        self._users += 1
        try:
            yield self._browser
        finally:
            self._users -= 1
            if not self._users:
                self._closing = asyncio.create_task(self._close_later())

    async def _close_later(self) -> None:
        await asyncio.sleep(_KEPT_WARM)
        await asyncio.shield(self._browser.close())

    async def close(self) -> None:
        if self._closing:
            self._closing.cancel()
        await self._browser.close()
