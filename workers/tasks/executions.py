"""Runs an execution in a job's browser, and records its steps, evidence and verdict."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.results.json_forms import execution_json
from wayline.service.core.errors import Broken, Refused
from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import read_feature
from wayline.service.core.results.model import ExecutionResult
from wayline.service.core.project.project_file import Target
from wayline.service.core.text import decode
from wayline.service.db.tables.evidence import EvidenceKind
from wayline.service.db.tables.executions import Execution, Purpose
from wayline.service.domains.evidence import records
from wayline.service.domains.executions import record
from wayline.service.domains.files.queries import contents
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.jobs.target_lease import hold_target
from wayline.service.workflows.run_journey import RunPlan, add_execution
from wayline.workers.tasks.recorder import recording
from wayline.workers.tasks.tools import Tools
from wayline.workers.tasks.traces import keep_traces
from wayline.workers.testing import executor
from wayline.workers.testing.local import MANUAL


@dataclass(frozen=True)
class Runnable:
    """What the stored files of an execution or a test come to."""

    pickles: list[Pickle]
    """Without those tagged @manual."""
    scenario_ids: list[UUID]
    """One for each pickle."""
    manual: list[Pickle]
    scripts: dict[str, str]


async def run_and_record(attempt: Attempt, tools: Tools, plan: RunPlan) -> tuple[Execution, executor.Execution]:
    """A new execution within the attempt's job. It takes the target's lease, so do not hold that."""
    async with attempt.transaction() as db:
        await record.close_unfinished(db, attempt.job.id)
        execution = await add_execution(db, attempt.job.id, plan)
    return execution, await run_execution(attempt, tools, execution)


async def run_execution(attempt: Attempt, tools: Tools, execution: Execution) -> executor.Execution:
    async with attempt.database.read() as db:
        runnable = await read_runnable(db, execution.files, execution.scenarios)
    target = Target.model_validate(execution.target)
    async with (
        hold_target(attempt, target.base_url) as dirty,
        tools.browser() as browser,
        recording(attempt, tools.evidence, execution, runnable.scenario_ids) as listener,
    ):
        for name in dict.fromkeys(pickle.name for pickle in runnable.manual):
            await attempt.log(f"? Left out, as it is tagged {MANUAL}: {name}")
        if dirty and target.reset:
            await attempt.log("The target's last run was cut short, so it is reset first.")
        done = await executor.execute(
            browser,
            runnable.pickles,
            runnable.scripts.items(),
            target,
            journey=True,
            listener=listener,
            reset_before=dirty or execution.purpose != Purpose.MANUAL,
            trace=execution.traced,
        )
    await keep_traces(attempt, tools.evidence, execution, done.traces)
    if execution.test_id:
        await _keep_report(attempt, tools, execution, done.result)
    async with attempt.transaction() as db:
        await record.finish(db, execution, done.result)
        if done.result.error in done.result.outside_errors:
            await attempt.log(str(done.result.error), db)
        await attempt.log(f"{done.result.result.capitalize()} in {done.result.duration_ms / 1000:.1f} s.", db)
    return done


async def read_runnable(db: AsyncSession, hashes: Mapping[str, str], scenarios: Sequence[dict[str, Any]]) -> Runnable:
    """From the `files` and `scenarios` of an execution or a test."""
    blobs = await contents(db, hashes.values())
    return await asyncio.to_thread(runnable_of, {path: blobs[hash] for path, hash in hashes.items()}, scenarios)


def runnable_of(files: dict[str, bytes], scenarios: Sequence[dict[str, Any]]) -> Runnable:
    paths = {scenario["path"] for scenario in scenarios}
    features = {path: read_feature(path, files[path]) for path in paths}
    compiled = {path: compile_pickles(feature) for path, feature in features.items()}
    ids, pickles, manual = [], [], []
    for scenario in scenarios:
        path, line = scenario["path"], scenario["line"]
        if emptiness := next(it for it in features[path].scenarios if it.line == line).emptiness:
            raise Refused(f"{path}:{line}: {emptiness}")
        own = [pickle for pickle in compiled[path] if pickle.scenario.line == line]
        automatic = [pickle for pickle in own if MANUAL not in pickle.tags]
        manual += [pickle for pickle in own if MANUAL in pickle.tags]
        ids += [UUID(scenario["id"])] * len(automatic)
        pickles += automatic
    if not pickles:
        raise Refused(f"every scenario is tagged {MANUAL}, so there is nothing to run")
    scripts = {path: decode(path, content) for path, content in sorted(files.items()) if path.endswith(".js")}
    return Runnable(pickles, ids, manual, scripts)


async def _keep_report(attempt: Attempt, tools: Tools, execution: Execution, result: ExecutionResult) -> None:
    content = json.dumps(execution_json(result), indent=2).encode()
    report = (EvidenceKind.REPORT, f"{str(execution.id)[:8]}-result.json", "application/json", content)
    try:
        row = await records.upload(attempt.database, tools.evidence, execution.project_id, execution.id, *report)
    except Broken as error:
        await attempt.log(f"The report was lost: {error.message}")
        return
    async with attempt.transaction() as db:
        db.add(row)
