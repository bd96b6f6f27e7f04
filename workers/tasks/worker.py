"""A worker: an arq consumer for each of its queues, and the upkeep and alerting that every worker shares."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import Any
from uuid import UUID

import arq
from arq.utils import poll
from redis.exceptions import RedisError
from sqlalchemy import exc
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Broken
from wayline.service.db import events, queue
from wayline.service.db.database import Database
from wayline.service.db.queue import Queue
from wayline.service.domains.jobs.pages import prune_pages
from wayline.service.domains.jobs.sweep import sweep
from wayline.service.host import settings
from wayline.service.storage.store import EvidenceStore
from wayline.service.workflows.pair import tidy_explorations
from wayline.workers.engines.choice import Engines
from wayline.workers.tasks.attempts import attempt_job, stop
from wayline.workers.tasks.courier import Courier
from wayline.workers.tasks.evidence_mover import keep_moving_evidence
from wayline.workers.tasks.pruner import keep_pruning
from wayline.workers.tasks.tools import Tools
from wayline.workers.tasks.watchman import Watchman

_LONGEST_JOB = 24 * 3600
_UPKEEP: list[tuple[float, Callable[[AsyncSession], Awaitable[None]]]] = [
    (2, sweep),
    (60, tidy_explorations),
    (60, prune_pages),
    (600, events.prune),
]
_log = logging.getLogger(__name__)


class _Consumer(arq.Worker):
    async def main(self) -> None:
        """arq's own begins by logging `INFO`, which a user without `@dangerous` may not ask for."""
        async for _ in poll(self.poll_delay_s):
            await self._poll_iteration()

    async def _poll_iteration(self) -> None:
        """Looks at the queue often only while it has jobs in hand. An idle worker waits to be woken."""
        await super()._poll_iteration()
        if not self.tasks:
            await queue.wait_for_work(self.pool, self.queue_name)

    async def run_job(self, job_id: str, score: int) -> None:
        """Removes a wake-up from the queue as soon as it is taken.

        arq would keep that of a killed worker for a day, and look at no others once there are 100 of them.
        """
        with suppress(RedisError, OSError):
            await self.pool.zrem(self.queue_name, job_id)
            await super().run_job(job_id, score)


class Worker:
    def __init__(self, database: Database, evidence: EvidenceStore) -> None:
        self._database = database
        self._tools = Tools(evidence, Engines())
        self._courier = Courier(database)
        self._watchman = Watchman(database, evidence)
        self._attempts: set[asyncio.Task[None]] = set()

    async def run(self, queues: Collection[Queue], concurrency: int) -> None:
        """Works on jobs until it is cancelled, and then hands the unfinished ones back."""
        loops = [asyncio.create_task(self._consume(name, concurrency)) for name in queues]
        loops += [asyncio.create_task(self._repeat(seconds, chore)) for seconds, chore in _UPKEEP]
        loops += [asyncio.create_task(self._courier.run()), asyncio.create_task(self._watchman.watch())]
        loops.append(asyncio.create_task(keep_moving_evidence(self._database, self._tools.evidence)))
        loops.append(asyncio.create_task(keep_pruning(self._database, self._tools.evidence)))
        if heartbeat_url := settings.get("HEARTBEAT_URL"):
            loops.append(asyncio.create_task(self._watchman.beat(heartbeat_url)))
        try:
            broken, _ = await asyncio.wait(loops, return_when=asyncio.FIRST_COMPLETED)
            broken.pop().result()
        finally:
            await stop(loops, repeat_after=0.2)
            await asyncio.gather(stop(self._attempts), self._courier.close())
            await self._tools.engines.close()

    async def _consume(self, name: Queue, concurrency: int) -> None:
        """Takes jobs from a queue. arq gives up when Redis restarts, so a new consumer takes over; jobs go on."""
        slots = asyncio.Semaphore(concurrency)
        logged = None
        while True:
            consumer = _Consumer(
                [arq.func(self._attempt, name=queue.FUNCTION)],  # type: ignore[arg-type]
                ctx={"slots": slots},
                queue_name=name.key,
                redis_pool=self._database.redis,
                handle_signals=False,
                max_jobs=concurrency,
                job_timeout=_LONGEST_JOB,
                max_tries=1,
                retry_jobs=False,
                keep_result=0,
                poll_delay=0.05,
                job_serializer=queue.serialize,
                job_deserializer=json.loads,
            )
            try:
                await queue.check(self._database.redis)
                logged = None
                await consumer.main()
            except (Broken, RedisError, OSError) as error:
                reason = error.message if isinstance(error, Broken) else queue.why_unusable(error)
                if reason != logged:
                    _log.warning("no %s job can start, as %s", name, reason)
                logged = reason
                await asyncio.sleep(1)

    async def _attempt(self, context: dict[str, Any], job_id: str) -> None:
        async def in_turn() -> None:
            async with context["slots"]:
                await attempt_job(self._database, self._tools, UUID(job_id))

        attempt = asyncio.create_task(in_turn())
        self._attempts.add(attempt)
        attempt.add_done_callback(self._attempts.discard)
        with suppress(asyncio.CancelledError):  # arq would log a job that was handed back as a failure
            await attempt

    async def _repeat(self, seconds: float, chore: Callable[[AsyncSession], Awaitable[None]]) -> None:
        while True:
            try:
                async with self._database.transaction() as db:
                    await chore(db)
            except (exc.DBAPIError, exc.TimeoutError) as error:
                _log.warning("%s will be tried again after: %s", chore.__name__, error.__cause__ or error)
            await asyncio.sleep(seconds)
