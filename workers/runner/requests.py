"""A request's exchange with the service: the claim, the progress and the answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

from wayline.service.client.client import Client
from wayline.service.client.operations.runners import REQUEST_ANSWER, REQUEST_CLAIM, REQUEST_PROGRESS
from wayline.service.core.errors import Broken, WaylineError
from wayline.service.core.shape import Shape
from wayline.workers.runner.calls import RETRY_SECONDS, in_time

_ANSWER_TRIES = 15
_FLUSH_SECONDS = 5
_log = logging.getLogger(__name__)


@dataclass
class Request:
    client: Client
    id: str
    kind: str
    arguments: object
    """JSON, which the request's kind reads."""
    _untold: list[Shape] = field(default_factory=list)
    _telling: asyncio.Task[None] | None = None

    def tell(self, entry: Shape) -> None:
        """Adds to the request's progress. Progress is only for show: it never holds the work up, and may get lost."""
        self._untold.append(entry)
        if not self._telling or self._telling.done():
            self._telling = asyncio.create_task(self._send_progress())

    async def flush(self) -> None:
        if self._telling:
            await asyncio.wait([self._telling], timeout=_FLUSH_SECONDS)

    async def _send_progress(self) -> None:
        while self._untold:
            entries = [entry.model_dump(mode="json") for entry in self._untold]
            self._untold = []
            with suppress(WaylineError):
                await in_time(self.client.mutate(REQUEST_PROGRESS(id=self.id, entries=entries)))


async def serve(request: Request, carry_out: Callable[[], Awaitable[Shape | None]]) -> None:
    """Claims a request, carries it out, and sends its answer or the reason why there is none."""
    try:
        await in_time(request.client.mutate(REQUEST_CLAIM(id=request.id)))
    except WaylineError as error:
        _log.warning("left the request %s alone: %s", request.id, error)
        return
    answer = refusal = None
    try:
        outcome = await carry_out()
        answer = outcome.model_dump(mode="json") if outcome else None
    except WaylineError as error:
        refusal = error.message
    except Exception as error:
        _log.exception("the request %s broke", request.id)
        refusal = f"the runner could not carry it out ({type(error).__name__}); its log has the details"
    if answer is not None or refusal is not None:
        await request.flush()
        await _reply(request, answer, refusal)


async def _reply(request: Request, answer: object, refusal: str | None) -> None:
    for _ in range(_ANSWER_TRIES):
        try:
            await in_time(request.client.mutate(REQUEST_ANSWER(id=request.id, answer=answer, refusal=refusal)))
            return
        except Broken:
            await asyncio.sleep(RETRY_SECONDS)
        except WaylineError as error:
            _log.warning("the service refused the answer to the request %s: %s", request.id, error)
            return
