"""Which function does the work of each kind of job."""

from collections.abc import Awaitable, Callable

from wayline.service.core.errors import Broken
from wayline.service.core.kinds import jobs
from wayline.service.core.kinds.jobs import Arguments, JobKind
from wayline.service.domains.jobs.attempt import Attempt
from wayline.workers.tasks.kinds import (
    align_journey,
    discover_journeys,
    fix_bug,
    generate_test,
    promote_journey,
    refine_journey,
    repair_monitor,
    run_journey,
    verify_fix,
    write_monitor,
)
from wayline.workers.tasks.tools import Tools

Handler = Callable[[Attempt, Tools], Awaitable[None]]


def _entry(
    kind: JobKind[Arguments], run: Callable[[Attempt, Tools, Arguments], Awaitable[None]]
) -> tuple[str, Handler]:
    """Pairs a kind with a function, which the type checker holds to the kind's arguments."""
    return kind.name, lambda attempt, tools: run(attempt, tools, kind.read(attempt.job.arguments))


HANDLERS = dict(
    [
        _entry(jobs.ALIGN_JOURNEY, align_journey.run),
        _entry(jobs.DISCOVER_JOURNEYS, discover_journeys.run),
        _entry(jobs.FIX_BUG, fix_bug.run),
        _entry(jobs.GENERATE_TEST, generate_test.run),
        _entry(jobs.PROMOTE_JOURNEY, promote_journey.run),
        _entry(jobs.REFINE_JOURNEY, refine_journey.run),
        _entry(jobs.REPAIR_MONITOR, repair_monitor.run),
        _entry(jobs.RUN_JOURNEY, run_journey.run),
        _entry(jobs.VERIFY_FIX, verify_fix.run),
        _entry(jobs.WRITE_MONITOR, write_monitor.run),
    ]
)


async def dispatch(attempt: Attempt, tools: Tools) -> None:
    handler = HANDLERS.get(attempt.job.kind)
    if not handler:
        raise Broken(f"this worker does not know jobs of the kind {attempt.job.kind}; upgrade it")
    await handler(attempt, tools)
