"""Calls that arrive while others of their kind are being served share the next round of queries, and its commit.

A lone call starts at once, so nothing waits for company. A round starts after all its calls, so it reads nothing stale.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Any, TypeVar

import sqlalchemy as sa

T = TypeVar("T")
R = TypeVar("R")
Work = Callable[[list[T]], Awaitable[Sequence[R]]]
_Call = tuple[Any, asyncio.Future[Any]]
MAX_BATCH = 200


class Batches:
    def __init__(self) -> None:
        self._lines: dict[Hashable, tuple[list[_Call], asyncio.Task[None]]] = {}

    async def join(self, key: Hashable, work: Work[T, R], item: T) -> R:
        """Gives the answer for one item, from a batch.

        `work` gives an answer for each item, in order. The calls of one key must bring the same work.
        """
        if key not in self._lines:
            calls: list[_Call] = []
            self._lines[key] = calls, asyncio.create_task(self._drain(key, work, calls))
        answer: asyncio.Future[R] = asyncio.get_running_loop().create_future()
        self._lines[key][0].append((item, answer))
        return await answer

    async def _drain(self, key: Hashable, work: Work[Any, Any], calls: list[_Call]) -> None:
        try:
            while calls:
                await _serve(work, batch := calls[:MAX_BATCH])
                del calls[: len(batch)]
        finally:
            del self._lines[key]
            for _, answer in calls:
                answer.cancel()


async def _serve(work: Work[Any, Any], calls: list[_Call]) -> None:
    try:
        for (_, answer), value in zip(calls, await work([item for item, _ in calls]), strict=True):
            if not answer.done():
                answer.set_result(value)
    except Exception as error:
        if len(calls) > 1 and not _is_outage(error):
            for call in calls:  # One bad item must not fail the others.
                await _serve(work, [call])
        for _, answer in calls:
            if not answer.done():
                answer.set_exception(error)


def _is_outage(error: Exception) -> bool:
    """Whether the database is out of reach. Trying each item alone would then wait as long again for each."""
    return isinstance(error, sa.exc.OperationalError | sa.exc.TimeoutError)
