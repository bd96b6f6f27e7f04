"""A runner's slots for sessions and trials. A taken slot is a task, so ending the task frees all that it holds."""

import asyncio
import time
from collections.abc import Callable, Collection, Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from wayline.service.core.errors import Refused
from wayline.service.core.exploration.protocol import IDLE_LIMIT, TOTAL_LIMIT

if TYPE_CHECKING:
    from wayline.workers.runner.open_page import OpenPage

T = TypeVar("T")
_ENDED = "the session has ended; start another with `wayline explore start URL`"


class ExplorationSlots:
    def __init__(self, count: int) -> None:
        self.count = count
        self.pages: dict[str, OpenPage] = {}
        self._held: dict[str, asyncio.Task[object]] = {}
        self._open: Collection[str] = ()

    def keep_only(self, ids: Collection[str]) -> None:
        """Ends every exploration but these. The service names those that are open, so a stop is never missed."""
        self._open = ids
        for id in self._held.keys() - ids:
            self._held.pop(id).cancel()

    def take(self, id: str, work: Callable[[], Coroutine[object, None, T]]) -> asyncio.Task[T]:
        if not self.count:
            raise Refused("it does not allow exploration; start it with --explore")
        if id not in self._open:
            raise Refused(_ENDED)
        if len(self._held) >= self.count:
            raise Refused(f"it is full, with {self.count} sessions and trial runs; stop one, or wait")
        self._held[id] = task = asyncio.create_task(work())
        task.add_done_callback(lambda _: self._held.pop(id, None))
        return task

    async def within(self, id: str, work: Callable[["OpenPage"], Coroutine[object, None, T]]) -> T:
        """Does work on a session's page. The session's end cuts the work short."""
        page = self.pages.get(id)
        if not page or id not in self._held:
            raise Refused(_ENDED)
        if page.working and not page.working.done():
            raise Refused("the session is still running an earlier fragment; wait for its answer")
        page.used_at = time.monotonic()
        page.working = task = asyncio.create_task(work(page))
        return await outcome_of(task)

    async def hold(self, id: str, page: "OpenPage") -> None:
        """Keeps a page open until a time limit, which the runner watches in case the service is out of reach."""
        self.pages[id] = page
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(TOTAL_LIMIT.total_seconds()):
                    while (left := page.used_at + IDLE_LIMIT.total_seconds() - time.monotonic()) > 0:
                        await asyncio.sleep(left)
        finally:
            del self.pages[id]
            if page.working:
                page.working.cancel()
                await asyncio.wait([page.working])

    async def aclose(self) -> None:
        tasks = list(self._held.values())
        self.keep_only(())
        await asyncio.gather(*tasks, return_exceptions=True)


async def outcome_of(task: asyncio.Task[T]) -> T:
    await asyncio.wait([task])
    if task.cancelled():
        raise Refused(_ENDED)
    return task.result()
