"""Keeps each project's status page for a few seconds, so that a crowd asks the database no more than one visitor."""

import asyncio
import time
from collections import OrderedDict
from dataclasses import dataclass

from wayline.service.api.status.render import Rendered, render
from wayline.service.db.database import Database
from wayline.service.views.status_page import status_page

FRESH_SECONDS = 5
_LONGEST_SECONDS = 60
_FAILURE_SECONDS = 1
_MOST_NAMES = 1000
_KEPT_FOR_BUILD_TIMES = 10


@dataclass
class _Entry:
    building: asyncio.Task[Rendered | None]
    expires: float = float("inf")


class StatusCache:
    """A missing page and a failure are kept as well. A page is never served once it has expired."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._entries: OrderedDict[str, _Entry] = OrderedDict()

    async def get(self, project: str) -> Rendered | None:
        entry = self._entries.get(project)
        if not entry or entry.expires < time.monotonic():
            entry = self._entries[project] = self._start(project)
        self._entries.move_to_end(project)
        if len(self._entries) > _MOST_NAMES:
            self._entries.popitem(last=False)
        return await asyncio.shield(entry.building)

    def _start(self, project: str) -> _Entry:
        began = time.monotonic()
        entry = _Entry(asyncio.create_task(self._build(project)))

        def set_expiry(built: asyncio.Task[Rendered | None]) -> None:
            """A page that is slow to build is kept longer, so that building takes little of the service's time."""
            ended = time.monotonic()
            kept_for = min(max(FRESH_SECONDS, _KEPT_FOR_BUILD_TIMES * (ended - began)), _LONGEST_SECONDS)
            has_failed = built.cancelled() or built.exception()
            entry.expires = ended + (_FAILURE_SECONDS if has_failed else kept_for)

        entry.building.add_done_callback(set_expiry)
        return entry

    async def _build(self, project: str) -> Rendered | None:
        async with self._database.read() as db:
            page = await status_page(db, project)
        return await asyncio.to_thread(render, project, page) if page else None
