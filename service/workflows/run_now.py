from datetime import timedelta

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Refused
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.kinds.requests import RUN_MONITOR, RunMonitorArguments
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.runners import RunnerRequest
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.monitors.queries import find_monitor, states_of
from wayline.service.domains.monitors.rules import why_not_run
from wayline.service.domains.monitors.runs import OLDEST_RESULT
from wayline.service.domains.runners import requests
from wayline.service.domains.runners.queries import find_runner


async def run_now(db: AsyncSession, actor: Actor, reference: Reference, only: Reference | None) -> list[RunnerRequest]:
    """Asks all of a monitor's runners, or one, for a run that leaves its state and metrics alone."""
    actor.require(Right.READ)
    monitor = await find_monitor(db, actor, reference)
    runners = [state.runner for state in (await states_of(db, [monitor.id]))[monitor.id]]
    if only and runners:
        chosen = await find_runner(db, actor, only)
        if chosen not in runners:
            names = ", ".join(runner.name for runner in runners)
            elsewhere = Refused(f"{monitor.name} does not run on {chosen.name}, but on {names}", field="runner")
            raise why_not_run(actor, monitor, runners) or elsewhere
        runners = [chosen]
    if refusal := why_not_run(actor, monitor, runners):
        raise refusal
    summary = f"Ran {monitor.name} on {', '.join(runner.name for runner in runners)}"
    actor.did(db, EventKind.MONITOR_RUN_REQUESTED, monitor.id, summary)
    arguments = RunMonitorArguments(monitor_id=monitor.id)
    timeout = timedelta(seconds=monitor.longest_run_seconds, minutes=1)
    # A result may wait in a spool for a day, and its request says who asked for it.
    return [
        await requests.send(
            db, actor, runner, RUN_MONITOR, arguments, answer_within=timeout, kept_for=2 * OLDEST_RESULT
        )
        for runner in runners
    ]
