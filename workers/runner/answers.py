"""How a runner answers each kind of request."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING
from uuid import UUID

from wayline.service.core.errors import Refused
from wayline.service.core.kinds.requests import OPEN_SESSION, RUN_FRAGMENT, RUN_MONITOR, TRY_MONITOR
from wayline.service.core.monitors.protocol import StepProgress
from wayline.service.core.shape import Shape
from wayline.workers.engine_api.monitors import StepEvent
from wayline.workers.runner.requests import Request

if TYPE_CHECKING:
    from wayline.workers.runner.runner import Runner


async def answer(runner: "Runner", request: Request) -> Shape | None:
    """Carries a request out. None means that the answer takes another way, as a run's does through the spool."""
    handler = _HANDLERS.get(request.kind)
    if not handler:
        raise Refused(f"this runner does not know requests of the kind {request.kind}; upgrade it")
    return await handler(runner, request)


async def _run_monitor(runner: "Runner", request: Request) -> None:
    """Runs a deployed monitor now, after its run in progress."""
    entry = runner.scheduler.monitors.get(RUN_MONITOR.read(request.arguments).monitor_id)
    if not entry:
        raise Refused("the monitor is not in this runner's configuration")

    async def on_step(step: StepEvent) -> None:
        request.tell(StepProgress(number=step.number, name=step.name, status=step.status, duration_ms=step.duration_ms))

    spec = entry.monitor.spec
    async with AsyncExitStack() as held:
        try:
            async with asyncio.timeout(spec.interval_seconds):
                await held.enter_async_context(entry.turn)
        except TimeoutError:
            raise Refused(f"its run in progress did not end within the interval of {spec.interval}") from None
        async with runner.engine.slots_for(spec):
            delivery = await runner.scheduler.run(entry, on_step=on_step)
    delivery.request_id = UUID(request.id)
    await request.flush()
    runner.keep(delivery)


async def _open_session(runner: "Runner", request: Request) -> Shape:
    from wayline.workers.runner.exploring import open_session

    return await open_session(runner, OPEN_SESSION.read(request.arguments))


async def _run_fragment(runner: "Runner", request: Request) -> Shape:
    from wayline.workers.runner.exploring import run_fragment

    return await run_fragment(runner, RUN_FRAGMENT.read(request.arguments))


async def _try_monitor(runner: "Runner", request: Request) -> Shape:
    from wayline.workers.runner.exploring import try_monitor

    return await try_monitor(runner, TRY_MONITOR.read(request.arguments))


_HANDLERS: dict[str, Callable[["Runner", Request], Awaitable[Shape | None]]] = {
    RUN_MONITOR.name: _run_monitor,
    OPEN_SESSION.name: _open_session,
    RUN_FRAGMENT.name: _run_fragment,
    TRY_MONITOR.name: _try_monitor,
}
