"""Looks for silent monitors and for incidents that are due, and tells an outside service that it does."""

import asyncio
import logging
import time
from collections.abc import Awaitable
from contextlib import suppress
from datetime import datetime

from sqlalchemy import exc

from wayline.service.channels import webhook
from wayline.service.core.errors import Broken
from wayline.service.db.base import now
from wayline.service.db.database import OUT_OF_REACH, Database
from wayline.service.host import settings
from wayline.service.storage.store import EvidenceStore
from wayline.service.workflows import watch
from wayline.service.workflows.heartbeat import why_no_heartbeat

_ROUND_SECONDS = 2
_UPKEEP_SECONDS = 60
_HEARTBEAT_SECONDS = 60
_log = logging.getLogger(__name__)


class Watchman:
    def __init__(self, database: Database, evidence: EvidenceStore) -> None:
        self._database = database
        self._evidence = evidence
        self._round_done = asyncio.Event()
        self._next_upkeep = 0.0
        self._failing: set[str] = set()

    async def watch(self) -> None:
        watching_since = None
        while True:
            try:
                watching_since = watching_since or now()
                if await self._make_round(watching_since):
                    self._round_done.set()
                _show_life()
            except (*OUT_OF_REACH, exc.DBAPIError) as error:
                watching_since = None
                _log.warning("incidents will be assessed again after: %s", error.__cause__ or error)
            await asyncio.sleep(_ROUND_SECONDS)

    async def beat(self, url: str) -> None:
        """Calls the heartbeat address once a minute, but only while rounds succeed and an outage could page."""
        async with webhook.new_client() as client:
            while True:
                await self._round_done.wait()
                try:
                    if reason := await why_no_heartbeat(self._database):
                        _log.warning("no heartbeat is sent, as %s", reason)
                    else:
                        await webhook.call(client, "GET", url)
                except Broken as error:
                    _log.warning("the heartbeat failed: %s", error.message)
                await asyncio.sleep(_HEARTBEAT_SECONDS)
                self._round_done.clear()

    async def _make_round(self, watching_since: datetime) -> bool:
        """Gives whether every project was assessed."""
        assessed = [
            await self._try(f"assessing the project {project_id}", watch.assess_due(self._database, project_id, due))
            for project_id, due in (await watch.due_monitors(self._database, watching_since)).items()
        ]
        if time.monotonic() >= self._next_upkeep:
            self._next_upkeep = time.monotonic() + _UPKEEP_SECONDS
            await self._try("scheduling maintenance", watch.schedule_maintenance(self._database))
            await self._try("pruning incidents", watch.prune_incidents(self._database, self._evidence))
        return all(assessed)

    async def _try(self, doing: str, work: Awaitable[None]) -> bool:
        """Gives whether the work succeeded. A fault in one project must not keep the others from paging."""
        try:
            await work
        except OUT_OF_REACH:
            raise
        except Exception:
            if doing not in self._failing:
                _log.exception("%s failed, and will be tried again", doing)
            self._failing.add(doing)
            return False
        self._failing.discard(doing)
        return True


def _show_life() -> None:
    """Touches the file whose age a container's health check reads."""
    with suppress(OSError):
        (settings.home() / "worker.alive").touch()
