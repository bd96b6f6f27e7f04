"""Runs a deployed monitor now, after its run in progress."""

import asyncio
from contextlib import AsyncExitStack
from uuid import UUID

from wayline.service.core.errors import Refused
from wayline.workers.engine_api.monitors import StepEvent
from wayline.workers.runner.requests import Request
from wayline.workers.runner.runner import Runner


async def answer(request: Request, runner: Runner) -> None:
    entry = runner.scheduler.monitors.get(UUID(request.arguments["monitorId"]))
    if not entry:
        raise Refused("the monitor is not in this runner's configuration")

    async def on_step(step: StepEvent) -> None:
        request.tell({"number": step.number, "name": step.name, "status": step.status, "durationMs": step.duration_ms})

    spec = entry.monitor.spec
    async with AsyncExitStack() as held:
        try:
            async with asyncio.timeout(spec.interval_seconds):
                await held.enter_async_context(entry.turn)
        except TimeoutError:
            raise Refused(f"its run in progress did not end within the interval of {spec.interval}") from None
        async with runner.engine.slots:
            report = await runner.scheduler.run(entry, on_step=on_step)
    report.request_id = UUID(request.id)
    await request.flush()
    runner.keep(report)
