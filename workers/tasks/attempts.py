"""One attempt at a job: claim it, do the work under a heartbeat, and see that it ends."""

import asyncio
import logging
import time
from collections.abc import Collection
from contextlib import suppress
from uuid import UUID

from wayline.service.core.errors import Broken, WaylineError
from wayline.service.db.database import OUT_OF_REACH, Database
from wayline.service.domains.jobs.attempt import HEARTBEAT, LEASE, Attempt, Superseded, claim
from wayline.workers.tasks.dispatch import dispatch
from wayline.workers.tasks.tools import Tools


async def attempt_job(database: Database, tools: Tools, job_id: UUID) -> None:
    # Without the database nothing can be recorded: the lease runs out, and the sweeper gives the job to the next.
    with suppress(Superseded, *OUT_OF_REACH):
        if attempt := await claim(database, job_id):
            await _see_through(attempt, tools)


async def _see_through(attempt: Attempt, tools: Tools) -> None:
    tasks = [asyncio.create_task(_work(attempt, tools)), asyncio.create_task(_beat(attempt))]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    except asyncio.CancelledError:
        await stop(tasks)
        with suppress(Superseded, *OUT_OF_REACH):
            await attempt.hand_back()
        raise
    await stop(tasks)
    for task in done:
        task.result()


async def _work(attempt: Attempt, tools: Tools) -> None:
    try:
        await dispatch(attempt, tools)
    except Exception as raised:
        error: BaseException = raised
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, (Superseded, *OUT_OF_REACH)):
            raise error from None
        if not isinstance(error, WaylineError):
            logging.getLogger(__name__).exception("job %s", attempt.job.id)
        await attempt.fail(error if isinstance(error, WaylineError) else Broken(f"unexpected {error!r}"))


async def _beat(attempt: Attempt) -> None:
    """Renews the attempt's lease. It ends when the job is no longer this attempt's."""
    renewed = time.monotonic()
    while time.monotonic() - renewed < LEASE.total_seconds():
        await asyncio.sleep(HEARTBEAT.total_seconds())
        with suppress(*OUT_OF_REACH):
            await attempt.heartbeat()
            renewed = time.monotonic()


async def stop(tasks: Collection[asyncio.Task[None]], repeat_after: float = 10) -> None:
    """Cancels the tasks until they end, since a library that is just timing out can swallow a cancellation."""
    pending = set(tasks)
    while pending:
        for task in pending:
            task.cancel()
        _, pending = await asyncio.wait(pending, timeout=repeat_after)
