"""Health means that a result could be stored. That takes the database alone, so the other servers only add warnings."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable

import sqlalchemy as sa

from wayline.service.core.errors import Broken, WaylineError
from wayline.service.core.exposition import Family, label
from wayline.service.db import queue, storing
from wayline.service.db.database import Database
from wayline.service.host.deadline import deadline_seconds
from wayline.service.storage.store import EvidenceStore

_SECONDS_BETWEEN_TRIALS = 0.2
_SIDE_WAIT_SECONDS = 0.5
_SIDE_VALID_SECONDS = 120
_WARNINGS = {
    "evidence": "the evidence store cannot be written, so evidence waits in the database",
    "redis": "Redis cannot be used, so jobs wait",
}
_log = logging.getLogger(__name__)


class _SideCheck:
    """The check of a server that results do not need. It never holds an answer up for long."""

    def __init__(self, check: Callable[[], Awaitable[None]]) -> None:
        self._check = check
        self._fresh_seconds = deadline_seconds()
        self._running: asyncio.Task[None] | None = None
        self._ended = -math.inf
        self._passed = False

    async def passes(self) -> bool:
        """The latest verdict. A server that has given none of late does not pass."""
        if not self._running and time.monotonic() - self._ended > self._fresh_seconds:
            self._running = asyncio.create_task(self._run())
        if self._running:
            await asyncio.wait([self._running], timeout=_SIDE_WAIT_SECONDS)
        return self._passed and time.monotonic() - self._ended < _SIDE_VALID_SECONDS

    async def _run(self) -> None:
        passed = False
        try:
            await self._check()
            passed = True
        except WaylineError as error:
            _log.warning("%s", error.message)
        finally:
            self._passed = passed
            self._ended = time.monotonic()
            self._running = None


class Health:
    def __init__(self, database: Database, evidence: EvidenceStore) -> None:
        self._database = database
        self._sides = {
            "evidence": _SideCheck(evidence.check),
            "redis": _SideCheck(lambda: queue.check(database.redis)),
        }
        self._next_trial = 0.0

    async def report(self) -> str:
        """`ok`, and a line for each warning. Raises `Broken` unless a result could be stored."""
        problem, servers = await asyncio.gather(self._why_no_storing(), self._side_servers())
        if problem:
            raise Broken(problem)
        return "\n".join(["ok", *(f"warning: {_WARNINGS[name]}" for name, is_up in servers.items() if not is_up)])

    async def metrics(self) -> Family:
        """Each server's state as a Prometheus series."""
        problem, servers = await asyncio.gather(self._why_no_storing(), self._side_servers())
        family = Family("wayline_server_up", "Whether this replica can write to the server.")
        for name, is_up in {"postgres": not problem, **servers}.items():
            family.add(label("server", name), is_up)
        return family

    async def _side_servers(self) -> dict[str, bool]:
        verdicts = await asyncio.gather(*(side.passes() for side in self._sides.values()))
        return dict(zip(self._sides, verdicts, strict=True))

    async def _why_no_storing(self) -> str | None:
        """Each answer comes from a trial that began after the question, so none is a stale pass."""
        seconds = self._database.postgres.deadline
        try:
            async with asyncio.timeout(seconds + _SECONDS_BETWEEN_TRIALS):
                return await self._database.batched(self._try_storing, None, None)
        except TimeoutError:
            return f"the service cannot reach its database: a trial write has not finished in {seconds} s"

    async def _try_storing(self, database: Database, _: None, askers: list[None]) -> list[str | None]:
        """Anyone may ask for health, so trials are shared and spaced out."""
        await asyncio.sleep(self._next_trial - time.monotonic())
        self._next_trial = time.monotonic() + _SECONDS_BETWEEN_TRIALS
        problem = None
        try:
            async with database.transaction() as db:
                for statement in storing.TRIAL:
                    await db.execute(sa.text(statement))
        except sa.exc.SQLAlchemyError as error:
            _log.warning("a result could not be stored: %s", error.__cause__ or error)
            problem = storing.why_unusable(error)
        return [problem] * len(askers)
