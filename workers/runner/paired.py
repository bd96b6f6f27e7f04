"""A runner that its user has lent for exploration. Its token lives only in this process."""

import asyncio
import logging
import socket
from collections.abc import Callable
from dataclasses import replace

from wayline.service.client.address import Address
from wayline.service.client.operations.runners import LEAVE
from wayline.service.client.service import Service
from wayline.service.core.errors import Refused, Unauthenticated, WaylineError
from wayline.service.core.exploration import Enrolled
from wayline.service.core.monitors.protocol import read_message
from wayline.workers.runner.calls import in_time
from wayline.workers.runner.engine import Engine
from wayline.workers.runner.enrolment import Enrolment
from wayline.workers.runner.folder import NoFolder
from wayline.workers.runner.runner import Offer, Runner

_LEAVE_SECONDS = 3


async def serve_paired(with_code: Address, engine: Engine, offer: Offer, on_ready: Callable[[Enrolled], None]) -> None:
    async with Service(with_code) as service:
        enrolled = read_message(Enrolled, await in_time(service.pair(socket.gethostname())), "the service's answer")
    enrolment = Enrolment(fingerprint="", name=enrolled.name, project=enrolled.project)
    async with Service(replace(with_code, token=enrolled.token, project=enrolled.project)) as service:
        try:
            await Runner(service, enrolment, NoFolder(), engine, offer).run(lambda: on_ready(enrolled))
        except* Unauthenticated:
            raise Refused(f"{enrolled.name} was removed; pair again with `wayline explore pair`") from None
        finally:
            await _leave(service)


async def _leave(service: Service) -> None:
    try:
        await asyncio.wait_for(service.mutate(LEAVE), _LEAVE_SECONDS)
    except Unauthenticated:
        pass
    except (WaylineError, TimeoutError):
        logging.getLogger(__name__).warning("the service does not answer; it will remove this runner in an hour")
