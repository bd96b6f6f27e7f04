"""Subscriptions that outlast their connection: they resume where they were, with no gap and no repeat."""

import asyncio
import math
import time
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing

from wayline.service.client.client import Client
from wayline.service.client.operation import Call, Reply
from wayline.service.client.operations.events import EVENTS, PING, EventsReply
from wayline.service.client.operations.jobs import JOB_LOG, JobLogReply
from wayline.service.core.errors import Broken
from wayline.service.host.deadline import deadline_seconds

OnLoss = Callable[[Broken], None]
_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 3.0
_STOOD_DEADLINES = 3
_OUTAGE_DEADLINES = 6


async def follow_events(
    service: Client, after: str | None = None, on_loss: OnLoss | None = None
) -> AsyncGenerator[EventsReply]:
    """Event batches. Each connection starts with an empty one. Raises the code `CURSOR_PRUNED` if it cannot resume."""
    async with aclosing(follow(service, lambda: EVENTS(after=after), on_loss)) as batches:
        async for batch in batches:
            after = batch["cursor"]
            yield batch


async def follow_log(
    service: Client, job_id: str, after: int = 0, on_loss: OnLoss | None = None, give_up: bool = False
) -> AsyncGenerator[JobLogReply]:
    """Batches of a job's log, until the job has ended."""
    async with aclosing(follow(service, lambda: JOB_LOG(id=job_id, after=after), on_loss, give_up)) as batches:
        async for batch in batches:
            if batch["lines"]:
                after = batch["lines"][-1]["number"]
            yield batch
            if batch["last"]:
                return


async def follow(
    client: Client, subscription: Callable[[], Call[Reply]], on_loss: OnLoss | None = None, give_up: bool = False
) -> AsyncGenerator[Reply]:
    """The replies to a subscription, which is made anew whenever it ends.

    With `give_up`, an outage that lasts is raised. `on_loss` may raise too.
    """
    deadline = deadline_seconds()
    pause = _FIRST_PAUSE
    lost_at = math.inf
    while True:
        subscribed_at = math.inf
        try:
            # A WebSocket is only closed on a bad token, where HTTP says what is wrong with it.
            await client.get(PING())
            subscribed_at = time.monotonic()
            async with aclosing(client.stream(subscription())) as replies:
                async for reply in replies:
                    pause = _FIRST_PAUSE
                    lost_at = math.inf
                    yield reply
            loss = Broken("the service ended the subscription")
        except Broken as error:
            loss = error
        now = time.monotonic()
        has_stood = now - subscribed_at > _STOOD_DEADLINES * deadline
        lost_at = now if has_stood else min(lost_at, now)
        if give_up and now - lost_at >= _OUTAGE_DEADLINES * deadline:
            raise loss
        if on_loss:
            on_loss(loss)
        await asyncio.sleep(pause)
        pause = min(pause * 2, _LONGEST_PAUSE)


def resuming(
    service: Client, operation: str, variables: Callable[[], Mapping[str, object]], on_loss: OnLoss | None = None
) -> AsyncGenerator[object]:
    """`follow`, for a program that has its own subscription as text."""
    return follow(service, lambda: Call(operation, variables()), on_loss)
