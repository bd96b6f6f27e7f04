"""Calls to the service that give up soon, since a runner will try again."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from wayline.service.client.failures import Unreachable

T = TypeVar("T")
RETRY_SECONDS = 2
_TIMEOUT_SECONDS = 60


async def in_time(call: Awaitable[T]) -> T:
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            return await call
    except TimeoutError:
        raise Unreachable(f"the service did not answer within {_TIMEOUT_SECONDS} s") from None
