"""Tests a channel, and waits for how that went."""

import asyncio

from wayline.service.client.client import Client
from wayline.service.client.operation import present
from wayline.service.client.operations.incidents import CHANNEL_TEST, NOTIFICATION, NotificationFate
from wayline.service.core.errors import Broken, Refused

_TIMEOUT_SECONDS = 45
_POLL_SECONDS = 0.2


async def try_channel(client: Client, name: str) -> NotificationFate:
    """Returns once the channel has taken a test message, and raises why it has not."""
    test = present((await client.mutate(CHANNEL_TEST(id=name)))["notification"])
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            while not (test["sentAt"] or test["error"]):
                await asyncio.sleep(_POLL_SECONDS)
                test = await client.get(NOTIFICATION(id=test["id"]))
    except TimeoutError:
        raise Broken(f"no worker sent the test within {_TIMEOUT_SECONDS} s; is `wayline worker` running?") from None
    if test["error"]:
        raise Refused(f"{test['channel']}: {test['error']}")
    return test
