"""Asks the assistant to write a monitor, or to repair one."""

import json

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput, Refused, WaylineError
from wayline.service.core.journeys.model_name import model_name_of
from wayline.service.core.kinds.jobs import REPAIR_MONITOR, WRITE_MONITOR, WriteMonitorArguments
from wayline.service.core.limits import name_of
from wayline.service.core.monitors.authoring import AssistantOptions, Brief
from wayline.service.core.monitors.protocol import read_message
from wayline.service.core.monitors.seen_run import SeenRun
from wayline.service.core.project.working_copy import MAX_FILE_BYTES, MONITORS
from wayline.service.db.lookup import Reference
from wayline.service.db.tables import monitors as tables
from wayline.service.db.tables.executions import Result
from wayline.service.db.tables.jobs import Job
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.files.queries import content_at
from wayline.service.domains.jobs.enqueue import enqueue
from wayline.service.domains.monitors.queries import find_monitor
from wayline.service.domains.runners.queries import find_runner
from wayline.service.workflows.propose_monitor import live_monitor

MAX_INTENT = 2000


def assistant_options(model: str | None, runner: str | None, look: bool, local_run: object) -> AssistantOptions:
    if len(json.dumps(local_run)) > MAX_FILE_BYTES:
        raise BadInput(f"localRun is larger than the limit of {MAX_FILE_BYTES >> 20} MiB", field="localRun")
    seen = None if local_run is None else read_message(SeenRun, local_run, "localRun")
    return AssistantOptions(model=model_name_of(model), runner=runner, look=look, local_run=seen)


async def request_writing(db: AsyncSession, actor: Actor, brief: Brief, options: AssistantOptions) -> Job:
    actor.require(Right.DRAFT)
    brief.intent = name_of(brief.intent, "intent", MAX_INTENT)
    brief.monitor("new", "", ";")
    if refusal := brief.name and await why_name_is_taken(db, actor, brief.name):
        raise refusal
    await _check_runner(db, actor, options)
    arguments = WriteMonitorArguments(**dict(brief), **dict(options))
    title = f"Write a monitor: {' '.join(brief.intent.split())[:200]}"
    return await enqueue(db, actor, WRITE_MONITOR, arguments, title)


async def why_name_is_taken(db: AsyncSession, actor: Actor, name: str) -> WaylineError | None:
    if await live_monitor(db, actor, name) or await content_at(db, actor.project_id, f"{MONITORS}/{name}.toml"):
        return Refused(f"there is a monitor {name} already; choose another name", field="name")
    return None


async def request_repair(db: AsyncSession, actor: Actor, reference: Reference, options: AssistantOptions) -> Job:
    """Queues the repair of a monitor. Only one repair is in flight per monitor."""
    actor.require(Right.DRAFT)
    monitor = await find_monitor(db, actor, reference)
    if monitor.removed_at:
        raise Refused(f"{monitor.name} was removed; `wayline monitor rollback {monitor.name}` brings it back")
    if not options.local_run:
        await failed_run(db, monitor)
    elif options.local_run.result.result == "passed":
        raise Refused("that local run passed, so it shows nothing to repair", field="localRun")
    await _check_runner(db, actor, options)
    return await enqueue(db, actor, REPAIR_MONITOR, options, f"Repair {monitor.name}", monitor.id)


async def _check_runner(db: AsyncSession, actor: Actor, options: AssistantOptions) -> None:
    if options.runner:
        await find_runner(db, actor, options.runner)


async def failed_run(db: AsyncSession, monitor: tables.Monitor) -> tables.Run:
    """The latest run of the monitor's current version that did not pass."""
    own = sa.select(tables.Run).filter_by(monitor_id=monitor.id, monitor_version=monitor.version)
    latest = own.where(tables.Run.result != Result.PASSED).order_by(tables.Run.started_at.desc()).limit(1)
    if run := await db.scalar(latest):
        return run
    nothing = f"version {monitor.version} of {monitor.name} has no failed run to start from"
    raise Refused(f"{nothing}; `wayline monitor run {monitor.name}` runs it now")


async def passes_since(db: AsyncSession, failed: tables.Run) -> int:
    """How often the run's monitor has passed on the same runner after it."""
    later = sa.select(sa.func.count()).select_from(tables.Run).where(tables.Run.started_at > failed.started_at)
    passed = later.filter_by(monitor_id=failed.monitor_id, runner_id=failed.runner_id, result=Result.PASSED)
    return await db.scalar(passed) or 0
