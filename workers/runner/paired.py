"""A runner that its user has lent for exploration. Its token lives only in this process."""

import asyncio
import logging
import socket
from collections.abc import Callable
from dataclasses import replace

from wayline.service.client.address import Address
from wayline.service.client.client import Client
from wayline.service.client.operations.runners import LEAVE
from wayline.service.core.errors import Refused, Unauthenticated, WaylineError
from wayline.service.core.exploration.protocol import Enrolled
from wayline.service.core.monitors.protocol import read_message
from wayline.workers.runner.calls import in_time
from wayline.workers.runner.engine import Engine
from wayline.workers.runner.enrolment import Enrolment
from wayline.workers.runner.folder import NoFolder
from wayline.workers.runner.runner import Offer, Runner

_LEAVE_SECONDS = 3


async def serve_paired(with_code: Address, engine: Engine, offer: Offer, on_ready: Callable[[Enrolled], None]) -> None:
    async with Client(with_code) as client:
        enrolled = read_message(Enrolled, await in_time(client.pair(socket.gethostname())), "the service's answer")
    enrolment = Enrolment(fingerprint="", name=enrolled.name, project=enrolled.project)
    async with Client(replace(with_code, token=enrolled.token, project=enrolled.project)) as client:
        try:
            await Runner(client, enrolment, NoFolder(), engine, offer).run(lambda: on_ready(enrolled))
        except* Unauthenticated:
            raise Refused(f"{enrolled.name} was removed; pair again with `wayline explore pair`") from None
        finally:
            await _leave(client)


async def _leave(client: Client) -> None:
    try:
        await asyncio.wait_for(client.mutate(LEAVE()), _LEAVE_SECONDS)
    except Unauthenticated:
        pass
    except (WaylineError, TimeoutError):
        logging.getLogger(__name__).warning("the service does not answer; it will remove this runner in an hour")
