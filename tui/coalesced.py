"""Work that is asked for more often than it needs doing."""

import asyncio
from collections.abc import Awaitable, Callable

from textual.dom import DOMNode


class Coalesced:
    """Runs at once, never twice at a time, and once more if it was asked for meanwhile."""

    def __init__(self, owner: DOMNode, work: Callable[[], Awaitable[None]]) -> None:
        self._owner, self._work = owner, work
        self._wanted = False
        self._idle = asyncio.Event()
        self._idle.set()

    @property
    def busy(self) -> bool:
        return not self._idle.is_set()

    def request(self) -> None:
        self._wanted = True
        if self._idle.is_set():
            self._idle.clear()
            self._owner.run_worker(self._drain)  # type: ignore[arg-type]

    async def done(self) -> None:
        await self._idle.wait()

    async def _drain(self) -> None:
        try:
            while self._wanted:
                self._wanted = False
                await self._work()
        finally:
            self._idle.set()
