import asyncio

import pytest
import sqlalchemy as sa

from wayline.service.db.batches import Batches


class Doubler:
    """Holds its first round until `go` is set."""

    def __init__(self, error=None):
        self.rounds, self.error, self.began, self.go = [], error, asyncio.Event(), asyncio.Event()
        self._batches = Batches()

    async def work(self, items):
        self.rounds.append(items)
        self.began.set()
        await self.go.wait()
        if 0 in items:
            raise self.error
        return [2 * item for item in items]

    async def behind_a_first(self, *items):
        calls = [asyncio.create_task(self._batches.join("key", self.work, 9))]
        await self.began.wait()
        calls += [asyncio.create_task(self._batches.join("key", self.work, item)) for item in items]
        asyncio.get_running_loop().call_soon(self.go.set)
        return calls


async def test_calls_that_come_during_a_round_share_the_next_even_if_one_gives_up():
    doubler = Doubler()
    first, *others = await doubler.behind_a_first(1, 2, 3)
    first.cancel()
    assert await asyncio.gather(*others) == [2, 4, 6]
    assert doubler.rounds == [[9], [1, 2, 3]]


@pytest.mark.parametrize("outage", [False, True])
async def test_a_bad_item_fails_alone_and_an_outage_fails_its_round_at_once(outage):
    error = sa.exc.OperationalError("", {}, OSError()) if outage else ValueError()
    doubler = Doubler(error)
    answers = await asyncio.gather(*await doubler.behind_a_first(1, 0, 3), return_exceptions=True)
    assert (answers, len(doubler.rounds)) == (([18, error, error, error], 2) if outage else ([18, 2, error, 6], 5))
