"""Deliveries on their way to the service, oldest first. Each is a file, or stays in memory while the disk is full.

A delivery leaves the spool only once the service has said what became of it.
"""

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import islice

from wayline.service.core.monitors.protocol import RunReport
from wayline.workers.runner.folder import REFUSED, SPOOL, Folder

MAX_RESULTS = 10_000
MAX_BYTES = 256 * 1024 * 1024
MAX_BYTES_IN_MEMORY = 32 * 1024 * 1024
MAX_REFUSED = 100
_DELIVERIES_AT_ONCE = 16
_SHARE_WITH_EVIDENCE = 0.75
"""In a spool that is fuller than this, new results leave their evidence out, so that it pushes no result out."""


@dataclass(frozen=True, slots=True)
class _Entry:
    size: int
    number: int
    unwritten: str | None = None
    inherited: bool = False
    clock: float = field(default_factory=time.time)
    monotonic: float = field(default_factory=time.monotonic)


@dataclass(frozen=True, slots=True)
class Spooled:
    """A delivery as it waits. It stays JSON, since a newer or an older runner may have written it."""

    name: str
    delivery: dict[str, object]
    _entry: _Entry

    @property
    def number(self) -> int:
        return self._entry.number

    @property
    def inherited(self) -> bool:
        return self._entry.inherited

    @property
    def waited_seconds(self) -> float:
        return time.monotonic() - self._entry.monotonic

    def date_by_the_clock_now(self) -> dict[str, object]:
        """The run's start, if the clock was set back meanwhile. A leap forward may be a suspension, so it stands."""
        set_back = self.waited_seconds - (time.time() - self._entry.clock)
        if set_back > 1:
            with suppress(ValueError, LookupError, OverflowError):
                started_at = datetime.fromisoformat(str(self.delivery["startedAt"])) - timedelta(seconds=set_back)
                return {"startedAt": started_at.isoformat()}
        return {}


class Spool:
    def __init__(
        self, folder: Folder, max_results: int = MAX_RESULTS, max_bytes: int = MAX_BYTES, place: str = SPOOL
    ) -> None:
        self.dropped = 0
        self._folder = folder
        self._place = place
        self._max_results = max_results
        self._max_bytes = max_bytes
        self._entries = {
            file.name: _Entry(file.stat().st_size, number, inherited=True)
            for number, file in enumerate(folder.files(place))
        }
        last_named = max((int(name[:12]) for name in self._entries if name[:12].isdecimal()), default=0)
        self._number = max(last_named, len(self._entries))
        self._filled = asyncio.Event()

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, delivery: RunReport) -> None:
        if not (delivery.evidence and self._put_if_room(delivery.id, delivery.model_dump_json())):
            self._put(delivery.id, delivery.model_dump_json(exclude={"evidence"}))
        while surplus := self._surplus():
            self.remove(surplus)
            self.dropped += 1

    def add_if_room(self, delivery: dict[str, object]) -> None:
        self._put_if_room(delivery["id"], json.dumps(delivery))

    def _put_if_room(self, run_id: object, text: str) -> bool:
        name = self._put(run_id, text)
        if self._surplus(_SHARE_WITH_EVIDENCE):
            self.remove(name)
        return name in self._entries

    def _put(self, run_id: object, text: str) -> str:
        # Numbered, because the clock may be set back.
        self._number += 1
        name = f"{self._number:012}-{run_id}.json"
        written = self._folder.write(f"{self._place}/{name}", text)
        self._entries[name] = _Entry(len(text.encode()), self._number, None if written else text)
        self._filled.set()
        return name

    def _surplus(self, share: float = 1) -> str | None:
        """The oldest delivery, if the spool is beyond that share of a limit."""
        size = sum(entry.size for entry in self._entries.values())
        if len(self) > self._max_results * share or size > self._max_bytes * share:
            return next(iter(self._entries))
        held = {name: entry.size for name, entry in self._entries.items() if entry.unwritten}
        return next(iter(held)) if sum(held.values()) > MAX_BYTES_IN_MEMORY * share else None

    async def oldest(self, most: int = _DELIVERIES_AT_ONCE) -> list[Spooled]:
        """The oldest deliveries, as soon as there is one. Each stays until it is removed.

        They may travel together. No two are of one monitor, so a monitor's runs arrive in their order.
        """
        while True:
            while not self._entries:
                self._filled.clear()
                await self._filled.wait()
            if front := self._front(most):
                return front

    def _front(self, most: int) -> list[Spooled]:
        found: dict[str, Spooled] = {}
        for name, entry in list(islice(self._entries.items(), most)):
            try:
                delivery = json.loads(entry.unwritten or (self._folder.path / self._place / name).read_bytes())
                monitor_id = str(delivery["monitorId"])
            except (OSError, ValueError, LookupError, TypeError):
                self.set_aside(name)
                continue
            if monitor_id in found:
                break
            found[monitor_id] = Spooled(name, delivery, entry)
        return list(found.values())

    def remove(self, name: str) -> None:
        self._entries.pop(name, None)
        self._folder.remove(f"{self._place}/{name}")

    def put_last(self, name: str) -> None:
        if name in self._entries:
            self._entries[name] = self._entries.pop(name)

    def set_aside(self, name: str) -> None:
        with suppress(OSError):
            (self._folder.path / REFUSED).mkdir(exist_ok=True)
            (self._folder.path / self._place / name).replace(self._folder.path / REFUSED / name)
            for old in sorted(self._folder.files(REFUSED), key=lambda file: file.stat().st_mtime)[:-MAX_REFUSED]:
                old.unlink()
        self.remove(name)
