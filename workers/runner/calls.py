"""Calls to the service that give up soon, since a runner will try again."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from wayline.service.client.failures import Unreachable

T = TypeVar("T")
RETRY_SECONDS = 2
TIMEOUT_SECONDS = 60


async def in_time(call: Awaitable[T], seconds: float = TIMEOUT_SECONDS) -> T:
    try:
        async with asyncio.timeout(seconds):
            return await call
    except TimeoutError:
        raise Unreachable(f"the service did not answer within {seconds:g} s") from None
