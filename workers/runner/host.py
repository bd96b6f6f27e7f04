"""A runner's process: one runner, or one for each project of a home, around one browser."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from wayline.service.client.address import Address
from wayline.service.client.client import Client
from wayline.service.client.operations.access import PROJECTS
from wayline.service.core.errors import Broken, Unauthenticated
from wayline.workers.runner.calls import in_time
from wayline.workers.runner.engine import Engine
from wayline.workers.runner.enrolment import Enrolment, enrol
from wayline.workers.runner.folder import ENROLMENT
from wayline.workers.runner.runner import Offer, Runner

_NEW_PROJECTS_SECONDS = 1
_STOP_SECONDS = 6
if sys.platform == "win32":
    # Windows sends no SIGTERM. Ctrl+Break is how one program asks another to stop.
    _STOP_SIGNALS = (signal.SIGINT, signal.SIGBREAK)
else:
    _STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


@dataclass(frozen=True)
class Host:
    home: Path
    name: str | None
    offer: Offer
    engine: Engine

    async def serve(self, address: Address, on_ready: Callable[[Enrolment], None]) -> None:
        enrolment, folder = await enrol(self.home, address, self.name)
        try:
            async with Client(enrolment.address(address)) as client:
                await Runner(client, enrolment, folder, self.engine, self.offer).run(lambda: on_ready(enrolment))
        except* Unauthenticated:
            folder.remove(ENROLMENT)
            raise

    async def serve_every_project(self, address: Address, on_ready: Callable[[Enrolment], None]) -> None:
        served: set[str] = set()
        async with Client(address) as client, asyncio.TaskGroup() as runners:
            while True:
                with suppress(Broken):
                    projects = await in_time(client.all(PROJECTS()))
                    for name in {project["name"] for project in projects} - served:
                        served.add(name)
                        runners.create_task(self._serve_among_others(replace(address, project=name), on_ready))
                await asyncio.sleep(_NEW_PROJECTS_SECONDS)

    async def _serve_among_others(self, address: Address, on_ready: Callable[[Enrolment], None]) -> None:
        """A project that has revoked its runner's token goes without, until the next start."""
        try:
            await self.serve(address, on_ready)
        except* Unauthenticated:
            logging.getLogger(__name__).warning("left the project %s, which revoked the token", address.project)

    async def until_stopped(self, work: Coroutine[object, None, None], *more_signals: int) -> None:
        """Does the work until a signal comes. A run that is cut short is missed; finished runs are in the spool."""
        loop = asyncio.get_running_loop()
        stopped = asyncio.Event()
        for number in (*_STOP_SIGNALS, *more_signals):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
        working = asyncio.create_task(work)
        working.add_done_callback(lambda _: stopped.set())
        await stopped.wait()
        failed = working.done()
        working.cancel()
        await asyncio.wait([working], timeout=_STOP_SECONDS)
        await self.engine.close()
        if failed:
            working.result()
