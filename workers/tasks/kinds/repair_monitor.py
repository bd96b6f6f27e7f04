"""Has the assistant repair a monitor from a failed run's evidence, and propose that."""

import asyncio

from wayline.service.core.errors import Broken, NotFound, Refused
from wayline.service.core.monitors.authoring import AssistantOptions
from wayline.service.core.monitors.read import MonitorFile, read_monitor
from wayline.service.core.monitors.seen_run import SeenPage, SeenRun
from wayline.service.core.results.runs import RunResult
from wayline.service.core.text import counted
from wayline.service.db.tables.evidence import EvidenceKind
from wayline.service.db.tables.monitors import Monitor, Run
from wayline.service.domains.evidence.records import download, evidence_of
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.monitors.queries import version_with_content
from wayline.service.workflows.assist import failed_run, passes_since
from wayline.workers.agents.assistant.repairing import Repair
from wayline.workers.agents.llm import model_for, needs_a_model
from wayline.workers.runner.evidence import for_a_look
from wayline.workers.tasks.promoted_origin import PromotedOrigin
from wayline.workers.tasks.tools import Tools


async def run(attempt: Attempt, tools: Tools, options: AssistantOptions) -> None:
    if not (model := await model_for(attempt)):
        raise needs_a_model("Repairing a monitor")
    async with attempt.database.read() as db:
        monitor = await db.get_one(Monitor, attempt.job.subject_id)
        _, content = await version_with_content(db, monitor, monitor.version)
        failed = options.local_run or await failed_run(db, monitor)
    file = MonitorFile(monitor.path, content.decode(), read_monitor(monitor.path, content).monitor)
    seen = failed if isinstance(failed, SeenRun) else await _seen(attempt, tools, failed, options.look)
    seen.script = seen.script or file.monitor.spec.script
    cautions = [] if isinstance(failed, SeenRun) else await _if_it_passes_again(attempt, monitor, failed)
    origin = None
    if monitor.journey_id:
        try:
            origin = await PromotedOrigin.of(attempt, tools, file.monitor, monitor.journey_id)
        except Refused as refusal:
            cautions.append(f"The repair is not proven, and the next promotion undoes it: {refusal.message}.")
    for caution in cautions:
        await attempt.log(f"? {caution}")
    await Repair(file, monitor.version, seen, origin, cautions).run(model, options)


async def _if_it_passes_again(attempt: Attempt, monitor: Monitor, failed: Run) -> list[str]:
    async with attempt.database.read() as db:
        passes = await passes_since(db, failed)
    if not passes:
        return []
    since = f"{monitor.name} has passed {counted(passes, 'time')} on {failed.runner.name} since"
    return [f"The failure is old: it is from {failed.started_at:%Y-%m-%d %H:%M %Z}, and {since}."]


async def _seen(attempt: Attempt, tools: Tools, run: Run, look: bool) -> SeenRun:
    await attempt.log(f"Starting from the run {str(run.id)[:8]} on {run.runner.name}: {run.error}")
    facts = {"result": str(run.result), "durationMs": run.duration_ms, "steps": run.steps, "output": run.output}
    error = {"message": run.error or "", "line": run.script_line}
    seen = SeenRun(result=RunResult.model_validate(facts | {"blocked": run.blocked, "error": error}))
    async with attempt.database.read() as db:
        kept = (await evidence_of(db, [run.id]))[run.id]
    wanted = [evidence for evidence in kept if look or evidence.kind == EvidenceKind.SNAPSHOT]
    for evidence in wanted:
        try:
            _, content = await download(attempt.database, tools.evidence, attempt.agent, evidence.id)
        except (NotFound, Broken) as failure:
            await attempt.log(f"? Its {evidence.kind} cannot be read: {failure.message}")
            continue
        if evidence.kind == EvidenceKind.SNAPSHOT:
            step = seen.result.failed_step or ""
            seen.pages = [SeenPage(name=step, url=run.page_url or "", snapshot=content.decode())]
        else:
            seen.screenshot = await asyncio.to_thread(for_a_look, content)
    return seen
