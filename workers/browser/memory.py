"""Bounds the memory of one Chromium, by ending the process that takes too much."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import psutil
from playwright import async_api as playwright

from wayline.service.core.errors import BadInput
from wayline.service.host import settings
from wayline.workers.browser.failure import Failure

DEFAULT_MEGABYTES = 1024
_LEAST_MEGABYTES = 256
_LOOK_SECONDS = 0.1
_LIST_SECONDS = 0.5


def page_megabytes() -> int:
    value = settings.get("PAGE_MEMORY_MB") or str(DEFAULT_MEGABYTES)
    if not value.isdecimal() or int(value) < _LEAST_MEGABYTES:
        raise BadInput(f"WAYLINE_PAGE_MEMORY_MB is {value!r}, but it must be a whole number from {_LEAST_MEGABYTES}")
    return int(value)


class MemoryWatch:
    """No process may pass the limit, and all together may take it once for each open context and once more.

    Ending a renderer crashes its pages alone. What a page logs, posts or keeps in blobs piles up in the browser's
    own process or in Playwright's, and then the whole browser is ended.
    """

    def __init__(self, session: playwright.CDPSession, main: list[psutil.Process], end_all: Callable[[], None]) -> None:
        """`main` are the processes of Playwright and of the browser itself."""
        self._megabytes = page_megabytes()
        self._session = session
        self._main = main
        self._end_all = end_all
        self._renderers: dict[int, psutil.Process] = {}
        self._faults: list[str] = []
        self._contexts = 0
        self._tasks: list[asyncio.Task[None]] = []

    def watch(self, contexts: int) -> None:
        """Tells how many contexts are open. With none, the watch sleeps."""
        self._contexts = contexts
        if contexts and not self._tasks:
            self._tasks = [asyncio.create_task(self._keep_looking()), asyncio.create_task(self._keep_listing())]
        while self._tasks and not contexts:
            self._tasks.pop().cancel()

    def faults_from_now(self) -> Callable[[], Failure | None]:
        """A function that gives the reason for the latest ending since now, if there has been one."""
        before = len(self._faults)
        advice = f"WAYLINE_PAGE_MEMORY_MB allows {self._megabytes:,} MiB"
        return lambda: Failure("bound", f"{self._faults[-1]}; {advice}") if self._faults[before:] else None

    async def _keep_listing(self) -> None:
        """Asking the browser for its processes costs far less than searching the machine's."""
        with suppress(Exception):
            while True:
                await asyncio.sleep(_LOOK_SECONDS)
                listed = (await self._session.send("SystemInfo.getProcessInfo"))["processInfo"]
                for pid in {process["id"] for process in listed if process["type"] == "renderer"}:
                    with suppress(psutil.Error):
                        self._renderers[pid] = self._renderers.get(pid) or psutil.Process(pid)
                await asyncio.sleep(_LIST_SECONDS - _LOOK_SECONDS)

    async def _keep_looking(self) -> None:
        limit = self._megabytes << 20
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            sizes = {process: _size_of(process) for process in [*self._main, *self._renderers.values()]}
            self._renderers = {pid: process for pid, process in self._renderers.items() if sizes[process]}
            if sizes and (max(sizes.values()) > limit or sum(sizes.values()) > limit * (self._contexts + 1)):
                self._end(max(sizes, key=sizes.__getitem__))

    def _end(self, process: psutil.Process) -> None:
        if self._renderers.pop(process.pid, None):
            self._faults.append("the page took too much memory, and was ended")
            with suppress(psutil.Error):
                process.kill()
        else:
            self._faults.append("this page or one beside it made the browser take too much memory, and it was ended")
            self._main = []
            self._end_all()


def _size_of(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return process.memory_info().rss
    return 0
