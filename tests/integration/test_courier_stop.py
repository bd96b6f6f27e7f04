"""A courier that missed its cancellation would keep a worker from stopping."""

import asyncio

from wayline.service.db.feeds import Feeds
from wayline.workers.tasks.courier import Courier


async def test_a_courier_stops_when_it_is_cancelled_just_as_it_is_woken(database, monkeypatch):
    class CancellingSignal:
        async def wait(self):
            assert not sending.cancelling(), "the courier went on after its cancellation"
            sending.cancel()

    monkeypatch.setattr(Feeds, "signal", lambda *_: CancellingSignal())
    courier = Courier(database)
    sending = asyncio.create_task(courier.run())
    await asyncio.wait([sending])
    await courier.close()
    assert sending.cancelled(), sending.exception()
