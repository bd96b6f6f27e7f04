"""Looks for silent monitors and for incidents that are due, and tells an outside service that it does."""

import asyncio
import logging
import time
from contextlib import suppress
from datetime import datetime

from sqlalchemy import exc

from wayline.service.channels import webhook
from wayline.service.core.errors import Broken
from wayline.service.db.base import now
from wayline.service.db.database import Database
from wayline.service.host import settings
from wayline.service.storage.store import EvidenceStore
from wayline.service.workflows import watch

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

    async def watch(self) -> None:
        watching_since = None
        while True:
            try:
                watching_since = watching_since or now()
                await self._make_round(watching_since)
                self._round_done.set()
                _show_life()
            except (exc.DBAPIError, exc.TimeoutError) as error:
                watching_since = None
                _log.warning("incidents will be assessed again after: %s", error.__cause__ or error)
            await asyncio.sleep(_ROUND_SECONDS)

    async def beat(self, url: str) -> None:
        """Calls the heartbeat address once a minute, but only while rounds succeed."""
        async with webhook.new_client() as client:
            while True:
                await self._round_done.wait()
                try:
                    await webhook.call(client, "GET", url)
                except Broken as error:
                    _log.warning("the heartbeat failed: %s", error.message)
                await asyncio.sleep(_HEARTBEAT_SECONDS)
                self._round_done.clear()

    async def _make_round(self, watching_since: datetime) -> None:
        for project_id, due in (await watch.due_monitors(self._database, watching_since)).items():
            await watch.assess_due(self._database, project_id, due)
        if time.monotonic() >= self._next_upkeep:
            self._next_upkeep = time.monotonic() + _UPKEEP_SECONDS
            await watch.schedule_maintenance(self._database)
            await watch.prune_incidents(self._database, self._evidence)


def _show_life() -> None:
    """Touches the file whose age a container's health check reads."""
    with suppress(OSError):
        (settings.home() / "worker.alive").touch()
