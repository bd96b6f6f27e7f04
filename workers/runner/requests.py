"""Carries out what users ask of this runner, by the module in `kinds` that is named after the request's kind."""

import asyncio
import importlib
import logging
import pkgutil
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from wayline.service.client.client import Client
from wayline.service.client.operations.runners import REQUEST_ANSWER, REQUEST_CLAIM, REQUEST_PROGRESS
from wayline.service.client.service import Data
from wayline.service.core.errors import Broken, Refused, WaylineError
from wayline.workers.runner import kinds
from wayline.workers.runner.calls import RETRY_SECONDS, in_time

if TYPE_CHECKING:
    from wayline.workers.runner.runner import Runner

_ANSWER_TRIES = 15
_FLUSH_SECONDS = 5
_log = logging.getLogger(__name__)


@dataclass
class Request:
    client: Client
    id: str
    kind: str
    arguments: Data
    _untold: list[Data] = field(default_factory=list)
    _telling: asyncio.Task[None] | None = None

    def tell(self, entry: Data) -> None:
        """Adds to its progress. That is only for show, so it never holds the work up, and may get lost."""
        self._untold.append(entry)
        if not self._telling or self._telling.done():
            self._telling = asyncio.create_task(self._send_progress())

    async def flush(self) -> None:
        if self._telling:
            await asyncio.wait([self._telling], timeout=_FLUSH_SECONDS)

    async def _send_progress(self) -> None:
        while self._untold:
            entries, self._untold = self._untold, []
            with suppress(WaylineError):
                await in_time(self.client.mutate(REQUEST_PROGRESS, id=self.id, entries=entries))


async def serve(request: Request, runner: "Runner") -> None:
    try:
        await in_time(request.client.mutate(REQUEST_CLAIM, id=request.id))
    except WaylineError as error:
        _log.warning("left the request %s alone: %s", request.id, error)
        return
    answer = refusal = None
    try:
        answer = await _carry_out(request, runner)
    except WaylineError as error:
        refusal = error.message
    except Exception as error:
        _log.exception("the request %s broke", request.id)
        refusal = f"the runner could not carry it out ({type(error).__name__}); its log has the details"
    if answer is not None or refusal is not None:
        await request.flush()
        await _reply(request, answer, refusal)


async def _carry_out(request: Request, runner: "Runner") -> Data | None:
    """None from a kind whose answer takes another way, as a run's does through the spool."""
    if request.kind not in {module.name for module in pkgutil.iter_modules(kinds.__path__)}:
        raise Refused(f"this runner does not know requests of the kind {request.kind}; upgrade it")
    answer: Data | None = await importlib.import_module(f"{kinds.__name__}.{request.kind}").answer(request, runner)
    return answer


async def _reply(request: Request, answer: Data | None, refusal: str | None) -> None:
    for _ in range(_ANSWER_TRIES):
        try:
            await in_time(request.client.mutate(REQUEST_ANSWER, id=request.id, answer=answer, refusal=refusal))
            return
        except Broken:
            await asyncio.sleep(RETRY_SECONDS)
        except WaylineError as error:
            _log.warning("the service refused the answer to the request %s: %s", request.id, error)
            return
