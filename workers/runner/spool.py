"""Deliveries on their way to the service, oldest first. Each is a file, or stays in memory while the disk is full.

A delivery leaves the spool only once the service has said what became of it.
"""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice

from wayline.service.client.client import Client
from wayline.service.client.failures import Unreachable
from wayline.service.client.operations.runners import RUN_REPORT
from wayline.service.core.errors import BadInput, Broken, Conflict, NotFound
from wayline.service.core.monitors.protocol import RunReport
from wayline.workers.runner.calls import RETRY_SECONDS, in_time
from wayline.workers.runner.folder import REFUSED, SPOOL, Folder

MAX_RESULTS = 10_000
MAX_BYTES = 256 * 1024 * 1024
MAX_BYTES_IN_MEMORY = 32 * 1024 * 1024
MAX_REFUSED = 100
_DELIVERIES_AT_ONCE = 16
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Entry:
    size: int
    unwritten: str | None = None


class Spool:
    def __init__(self, folder: Folder, max_results: int = MAX_RESULTS, max_bytes: int = MAX_BYTES) -> None:
        self.dropped = 0
        self._folder = folder
        self._max_results = max_results
        self._max_bytes = max_bytes
        self._entries = {file.name: _Entry(file.stat().st_size) for file in folder.files(SPOOL)}
        self._number = max((int(name[:12]) for name in self._entries if name[:12].isdecimal()), default=0)
        self._filled = asyncio.Event()

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, delivery: RunReport) -> None:
        # Numbered, because the clock may be set back.
        self._number += 1
        name = f"{self._number:012}-{delivery.id}.json"
        text = delivery.model_dump_json()
        written = self._folder.write(f"{SPOOL}/{name}", text)
        self._entries[name] = _Entry(len(text.encode()), None if written else text)
        while surplus := self._surplus():
            self.remove(surplus)
            self.dropped += 1
        self._filled.set()

    def _surplus(self) -> str | None:
        if len(self) > self._max_results or sum(entry.size for entry in self._entries.values()) > self._max_bytes:
            return next(iter(self._entries))
        held = {name: entry.size for name, entry in self._entries.items() if entry.unwritten}
        return next(iter(held)) if sum(held.values()) > MAX_BYTES_IN_MEMORY else None

    async def oldest(self) -> list[tuple[str, object]]:
        """The name and JSON of the oldest deliveries, as soon as there is one. Each stays until it is removed.

        They may travel together. No two are of one monitor, so a monitor's runs arrive in their order.
        """
        while True:
            while not self._entries:
                self._filled.clear()
                await self._filled.wait()
            if front := self._front():
                return front

    def _front(self) -> list[tuple[str, object]]:
        found: dict[str, tuple[str, object]] = {}
        for name, entry in list(islice(self._entries.items(), _DELIVERIES_AT_ONCE)):
            try:
                delivery = json.loads(entry.unwritten or (self._folder.path / SPOOL / name).read_bytes())
                monitor_id = str(delivery["monitorId"])
            except (OSError, ValueError, LookupError, TypeError):
                self.set_aside(name)
                continue
            if monitor_id in found:
                break
            found[monitor_id] = (name, delivery)
        return list(found.values())

    def remove(self, name: str) -> None:
        self._entries.pop(name, None)
        self._folder.remove(f"{SPOOL}/{name}")

    def put_last(self, name: str) -> None:
        if name in self._entries:
            self._entries[name] = self._entries.pop(name)

    def set_aside(self, name: str) -> None:
        with suppress(OSError):
            (self._folder.path / REFUSED).mkdir(exist_ok=True)
            (self._folder.path / SPOOL / name).replace(self._folder.path / REFUSED / name)
            for old in sorted(self._folder.files(REFUSED), key=lambda file: file.stat().st_mtime)[:-MAX_REFUSED]:
                old.unlink()
        self.remove(name)


async def deliver(client: Client, spool: Spool, on_change: Callable[[], None]) -> None:
    """Delivers until cancelled, or until the service no longer takes this runner's token."""
    while True:
        deliveries = [_deliver_one(client, spool, name, delivery) for name, delivery in await spool.oldest()]
        for outcome in await asyncio.gather(*deliveries, return_exceptions=True):
            if outcome:
                raise outcome
        on_change()


async def _deliver_one(client: Client, spool: Spool, name: str, delivery: object) -> None:
    call = RUN_REPORT(report=delivery, sentAt=datetime.now(UTC).isoformat())
    try:
        payload = await in_time(client.mutate(call))
    except Broken as error:
        if not isinstance(error, Unreachable):
            spool.put_last(name)  # the service may be stumbling over this very result
        await asyncio.sleep(RETRY_SECONDS)
    except (BadInput, NotFound, Conflict) as error:
        _log.warning("the service refused %s, which is set aside: %s", name, error)
        spool.set_aside(name)
    else:
        if payload["receipt"] == "TOO_OLD":
            _log.warning("the service dropped %s, which is more than 24 hours old", name)
        spool.remove(name)
