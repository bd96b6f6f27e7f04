"""Subscriptions that outlast their connection: they resume where they were, with no gap and no repeat."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from wayline.service.client.operations.events import EVENTS, PING
from wayline.service.client.operations.jobs import JOB_LOG
from wayline.service.client.service import Data, Service
from wayline.service.core.errors import Broken

OnLoss = Callable[[Broken], None]
_LONGEST_PAUSE = 3.0


async def follow_events(
    service: Service, after: str | None = None, on_loss: OnLoss | None = None
) -> AsyncGenerator[Data]:
    """Event batches. Each connection starts with an empty one. Raises the code `CURSOR_PRUNED` if it cannot resume."""
    async with aclosing(resuming(service, EVENTS, lambda: {"after": after}, on_loss)) as batches:
        async for batch in batches:
            after = batch["cursor"]
            yield batch


async def follow_log(
    service: Service, job_id: str, after: int = 0, on_loss: OnLoss | None = None
) -> AsyncGenerator[Data]:
    """Log batches, until the job has ended."""
    async with aclosing(resuming(service, JOB_LOG, lambda: {"id": job_id, "after": after}, on_loss)) as batches:
        async for batch in batches:
            after = batch["lines"][-1]["number"] if batch["lines"] else after
            yield batch
            if batch["last"]:
                return


async def resuming(
    service: Service, operation: str, variables: Callable[[], Data], on_loss: OnLoss | None = None
) -> AsyncGenerator[Data]:
    """The values of a subscription's only field, subscribing anew whenever it ends. `on_loss` may raise to give up."""
    pause = 0.1
    while True:
        try:
            # A WebSocket is only closed on a bad token, where HTTP says what is wrong with it.
            await service.query(PING)
            async with aclosing(service.subscribe(operation, **variables())) as results:
                async for data in results:
                    pause = 0.1
                    (value,) = data.values()
                    yield value
            loss = Broken("the service ended the subscription")
        except Broken as error:
            loss = error
        if on_loss:
            on_loss(loss)
        await asyncio.sleep(pause)
        pause = min(pause * 2, _LONGEST_PAUSE)
