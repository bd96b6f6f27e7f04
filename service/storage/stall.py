"""Keeps callers from waiting for a store that does not answer."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine

from wayline.service.core.errors import Broken

GRACE_SECONDS = 1.0
_SHUNNED_SECONDS = 30


class Stall:
    """A call gets a moment. After one has taken longer, nobody waits for the store for a while."""

    def __init__(self) -> None:
        self._until = 0.0
        self._going_on: set[asyncio.Task[None]] = set()

    async def attempt(self, call: Callable[[], Awaitable[None]]) -> bool:
        """Whether the call succeeded in time. During a stall it is not made."""
        if time.monotonic() < self._until:
            return False
        try:
            async with asyncio.timeout(GRACE_SECONDS):
                await call()
        except TimeoutError:
            self._until = time.monotonic() + _SHUNNED_SECONDS
            return False
        except Broken:
            return False
        return True

    async def start(self, call: Coroutine[object, None, None]) -> None:
        """Makes a call that goes on by itself if it does not end in time."""
        task = asyncio.create_task(call)
        self._going_on.add(task)
        task.add_done_callback(self._going_on.discard)
        await self.attempt(lambda: asyncio.shield(task))
