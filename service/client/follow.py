"""Subscriptions that outlast their connection: they resume where they were, with no gap and no repeat."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing

from wayline.service.client.client import Client
from wayline.service.client.operation import Call, Reply
from wayline.service.client.operations.events import EVENTS, PING, EventsReply
from wayline.service.client.operations.jobs import JOB_LOG, JobLogReply
from wayline.service.core.errors import Broken

OnLoss = Callable[[Broken], None]
_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 3.0


async def follow_events(
    service: Client, after: str | None = None, on_loss: OnLoss | None = None
) -> AsyncGenerator[EventsReply]:
    """Event batches. Each connection starts with an empty one. Raises the code `CURSOR_PRUNED` if it cannot resume."""
    async with aclosing(follow(service, lambda: EVENTS(after=after), on_loss)) as batches:
        async for batch in batches:
            after = batch["cursor"]
            yield batch


async def follow_log(
    service: Client, job_id: str, after: int = 0, on_loss: OnLoss | None = None
) -> AsyncGenerator[JobLogReply]:
    """Batches of a job's log, until the job has ended."""
    async with aclosing(follow(service, lambda: JOB_LOG(id=job_id, after=after), on_loss)) as batches:
        async for batch in batches:
            if batch["lines"]:
                after = batch["lines"][-1]["number"]
            yield batch
            if batch["last"]:
                return


async def follow(
    client: Client, subscription: Callable[[], Call[Reply]], on_loss: OnLoss | None = None
) -> AsyncGenerator[Reply]:
    """The replies to a subscription, which is made anew whenever it ends. `on_loss` may raise to give up."""
    pause = _FIRST_PAUSE
    while True:
        try:
            # A WebSocket is only closed on a bad token, where HTTP says what is wrong with it.
            await client.get(PING())
            async with aclosing(client.stream(subscription())) as replies:
                async for reply in replies:
                    pause = _FIRST_PAUSE
                    yield reply
            loss = Broken("the service ended the subscription")
        except Broken as error:
            loss = error
        if on_loss:
            on_loss(loss)
        await asyncio.sleep(pause)
        pause = min(pause * 2, _LONGEST_PAUSE)


def resuming(
    service: Client, operation: str, variables: Callable[[], Mapping[str, object]], on_loss: OnLoss | None = None
) -> AsyncGenerator[object]:
    """`follow`, for a program that has its own subscription as text."""
    return follow(service, lambda: Call(operation, variables()), on_loss)
