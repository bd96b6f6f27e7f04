"""Empties the spool into the service. A result leaves it only once the service has said what became of it."""

import asyncio
import logging
from collections.abc import Callable
from datetime import UTC, datetime

from wayline.service.client.client import Client
from wayline.service.client.failures import Unreachable
from wayline.service.client.operations.runners import RUN_REPORT
from wayline.service.core.errors import BadInput, Broken, Conflict, NotFound
from wayline.workers.runner.calls import RETRY_SECONDS, in_time
from wayline.workers.runner.spool import Spool

_log = logging.getLogger(__name__)


async def deliver(client: Client, spool: Spool, on_change: Callable[[], None]) -> None:
    """Delivers until cancelled, or until the service no longer takes this runner's token."""
    while True:
        name, delivery = await spool.oldest()
        call = RUN_REPORT(report=delivery, sentAt=datetime.now(UTC).isoformat())
        try:
            payload = await in_time(client.mutate(call))
        except Broken as error:
            if not isinstance(error, Unreachable):
                spool.put_last(name)  # the service may be stumbling over this very result
            await asyncio.sleep(RETRY_SECONDS)
        except (BadInput, NotFound, Conflict) as error:
            _log.warning("the service refused %s, which is set aside: %s", name, error)
            spool.set_aside(name)
        else:
            if payload["receipt"] == "TOO_OLD":
                _log.warning("the service dropped %s, which is more than 24 hours old", name)
            spool.remove(name)
        on_change()
