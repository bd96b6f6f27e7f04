"""Sends what is in the spool. Evidence travels with its result only while that costs the result little time."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from wayline.service.client.client import Client
from wayline.service.client.failures import Unreachable
from wayline.service.client.operations.runners import RUN_REPORT
from wayline.service.core.errors import BadInput, Broken, Conflict, NotFound, WaylineError
from wayline.service.core.monitors.protocol import Sending
from wayline.workers.runner.calls import RETRY_SECONDS, TIMEOUT_SECONDS, in_time
from wayline.workers.runner.folder import EVIDENCE, Folder
from wayline.workers.runner.spool import Spool, Spooled

_WITH_EVIDENCE_SECONDS = 3
_BACKLOG = 16
"""While more results than this wait, the line and the service are left to them."""
_EVIDENCE_SECONDS = 300
_EVIDENCE_RETRY_SECONDS = 15
_EVIDENCE_TRIED_SECONDS = 24 * 3600
_REFUSALS = (BadInput, NotFound, Conflict)
_log = logging.getLogger(__name__)


class Deliveries:
    """Both loops go on until they are cancelled, or until the service no longer takes this runner's token."""

    def __init__(self, client: Client, spool: Spool, folder: Folder, instance: str) -> None:
        self._client = client
        self._spool = spool
        self._evidence = Spool(folder, place=EVIDENCE)
        self._instance = instance
        self._service_epoch: float | None = None
        self._suspects: set[str] = set()

    def note_time(self, at_the_service: datetime) -> None:
        self._service_epoch = at_the_service.timestamp() - time.monotonic()

    async def send_results(self, on_change: Callable[[], None]) -> None:
        while True:
            deliveries = [self._deliver(spooled) for spooled in await self._spool.oldest()]
            for outcome in await asyncio.gather(*deliveries, return_exceptions=True):
                if outcome:
                    raise outcome
            on_change()

    async def send_evidence(self) -> None:
        """Sends each delivery again whose result went ahead alone. The service adds the evidence to its run."""
        while True:
            (spooled,) = await self._evidence.oldest(1)
            if len(self._spool) > _BACKLOG:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            try:
                await self._send(spooled, spooled.delivery, _EVIDENCE_SECONDS)
            except _REFUSALS as error:
                _log.warning("the service refused the evidence of %s: %s", spooled.name, error)
            except Broken as error:
                if spooled.waited_seconds < _EVIDENCE_TRIED_SECONDS:
                    self._evidence.put_last(spooled.name)
                    await asyncio.sleep(_EVIDENCE_RETRY_SECONDS)
                    continue
                _log.warning("the evidence of %s is given up: %s", spooled.name, error)
            self._evidence.remove(spooled.name)

    async def _deliver(self, spooled: Spooled) -> None:
        """A result that a healthy service stumbles over twice lets the others past. An outage keeps their order."""
        was_suspect = spooled.name in self._suspects
        self._suspects.discard(spooled.name)
        try:
            await self._send_result(spooled)
        except Broken as error:
            if not isinstance(error, Unreachable) and not await self._service_is_unhealthy():
                if was_suspect:
                    self._spool.put_last(spooled.name)
                else:
                    self._suspects.add(spooled.name)
            await asyncio.sleep(RETRY_SECONDS)
        except _REFUSALS as error:
            _log.warning("the service refused %s, which is set aside: %s", spooled.name, error)
            self._spool.set_aside(spooled.name)
        else:
            self._spool.remove(spooled.name)

    async def _service_is_unhealthy(self) -> bool:
        """Whether the service itself says that it can store no result. A proxy may keep that from us."""
        try:
            await in_time(self._client.download("/healthz"))
        except WaylineError as error:
            return isinstance(error, Broken) and not isinstance(error, Unreachable)
        return False

    async def _send_result(self, spooled: Spooled) -> None:
        delivery = spooled.delivery
        has_evidence = bool(delivery.get("evidence"))
        if has_evidence and not self._evidence:
            with suppress(Broken, BadInput):
                await self._send(spooled, delivery, _WITH_EVIDENCE_SECONDS)
                return
        await self._send(spooled, delivery | {"evidence": None}, TIMEOUT_SECONDS)
        if has_evidence:
            self._evidence.add_if_room(delivery)

    async def _send(self, spooled: Spooled, delivery: dict[str, object], seconds: float) -> None:
        sending = Sending(instance=self._instance, number=spooled.number, inherited=spooled.inherited)
        if self._service_epoch is not None:
            sending.clock_ahead_seconds = time.time() - (self._service_epoch + time.monotonic())
        report = delivery | spooled.date_by_the_clock_now() | {"sending": sending.model_dump()}
        call = RUN_REPORT(report=report, sentAt=datetime.now(UTC).isoformat())
        payload = await in_time(self._client.mutate(call), seconds)
        if payload["receipt"] == "TOO_OLD":
            _log.warning("the service dropped %s, which is more than 24 hours old", spooled.name)
