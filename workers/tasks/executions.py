"""Runs an execution within a job, and records its steps, evidence and verdict."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Broken, Refused
from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import read_feature
from wayline.service.core.project.project_file import Target
from wayline.service.core.results.json_forms import execution_json
from wayline.service.core.results.model import ExecutionResult
from wayline.service.core.text import decode
from wayline.service.db.tables.evidence import EvidenceKind
from wayline.service.db.tables.executions import Execution, Purpose
from wayline.service.domains.evidence import records
from wayline.service.domains.executions import record
from wayline.service.domains.files.queries import contents
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.workflows.run_journey import RunPlan, add_execution
from wayline.workers.engine_api.scenarios import Execution as Executed
from wayline.workers.engine_api.scenarios import ExecutionOptions, Scenarios
from wayline.workers.tasks.leased_target import lease_target
from wayline.workers.tasks.recorder import recording
from wayline.workers.tasks.tools import Tools
from wayline.workers.tasks.traces import keep_traces
from wayline.workers.testing.local import MANUAL

_PROVEN = {Purpose.GENERATION, Purpose.FULL}
"""The purposes of the executions that a proof may follow."""


@dataclass(frozen=True)
class Runnable:
    """The scenarios and scripts in the stored files of an execution or a test."""

    pickles: list[Pickle]
    """The pickles to run, which leaves out those tagged @manual."""
    scenario_ids: list[UUID]
    """The id of each pickle's scenario."""
    manual: list[Pickle]
    scripts: dict[str, str]

    def on(self, target: Target) -> Scenarios:
        """The scenarios as one journey against `target`."""
        return Scenarios(self.pickles, list(self.scripts.items()), target, journey=True)


async def run_and_record(attempt: Attempt, tools: Tools, plan: RunPlan) -> tuple[Execution, Executed]:
    """Adds an execution to the job and runs it. It takes the target's lease, so the caller must not hold that."""
    async with attempt.transaction() as db:
        await record.close_unfinished(db, attempt.job.id)
        execution = await add_execution(db, attempt.job.id, plan)
    return execution, await run_execution(attempt, tools, execution)


async def run_execution(attempt: Attempt, tools: Tools, execution: Execution) -> Executed:
    async with attempt.database.read() as db:
        runnable = await read_runnable(db, execution.files, execution.scenarios)
    target = Target.model_validate(execution.target)
    async with (
        lease_target(attempt, tools, target, reset_first=execution.purpose != Purpose.MANUAL) as leased,
        recording(attempt, tools.evidence, execution, runnable.scenario_ids) as listener,
    ):
        for name in dict.fromkeys(pickle.name for pickle in runnable.manual):
            await attempt.log(f"? Left out, as it is tagged {MANUAL}: {name}")
        if leased.was_cut_short and target.reset:
            await attempt.log("The target's last run was cut short, so it is reset first.")
        options = ExecutionOptions(listener=listener, trace=execution.traced, watch=execution.purpose in _PROVEN)
        done = await leased.execute(runnable.on(target), options)
    await keep_traces(attempt, tools.evidence, execution, done.traces)
    if execution.test_id:
        await _keep_result(attempt, tools, execution, done.result)
    async with attempt.transaction() as db:
        await record.finish(db, execution, done.result)
        if done.result.error in done.result.outside_errors:
            await attempt.log(str(done.result.error), db)
        await attempt.log(f"{done.result.result.capitalize()} in {done.result.duration_ms / 1000:.1f} s.", db)
    return done


async def read_runnable(db: AsyncSession, hashes: Mapping[str, str], scenarios: Sequence[dict[str, Any]]) -> Runnable:
    """Reads the `files` and `scenarios` of an execution or a test."""
    blobs = await contents(db, hashes.values())
    return await asyncio.to_thread(runnable_of, {path: blobs[hash] for path, hash in hashes.items()}, scenarios)


def runnable_of(files: dict[str, bytes], scenarios: Sequence[dict[str, Any]]) -> Runnable:
    languages = {scenario["path"]: scenario.get("language", "en") for scenario in scenarios}
    features = {path: read_feature(path, files[path], language=language) for path, language in languages.items()}
    compiled = {path: compile_pickles(feature) for path, feature in features.items()}
    ids: list[UUID] = []
    pickles: list[Pickle] = []
    manual: list[Pickle] = []
    for scenario in scenarios:
        path, line = scenario["path"], scenario["line"]
        written = next(candidate for candidate in features[path].scenarios if candidate.line == line)
        if written.emptiness:
            raise Refused(f"{path}:{line}: {written.emptiness}")
        own = [pickle for pickle in compiled[path] if pickle.scenario.line == line]
        automatic = [pickle for pickle in own if MANUAL not in pickle.tags]
        manual += [pickle for pickle in own if MANUAL in pickle.tags]
        ids += [UUID(scenario["id"])] * len(automatic)
        pickles += automatic
    if not pickles:
        raise Refused(f"every scenario is tagged {MANUAL}, so there is nothing to run")
    scripts = {path: decode(path, content) for path, content in sorted(files.items()) if path.endswith(".js")}
    return Runnable(pickles, ids, manual, scripts)


async def _keep_result(attempt: Attempt, tools: Tools, execution: Execution, result: ExecutionResult) -> None:
    content = json.dumps(execution_json(result), indent=2).encode()
    file = (EvidenceKind.REPORT, f"{str(execution.id)[:8]}-result.json", "application/json", content)
    try:
        row = await records.upload(attempt.database, tools.evidence, execution.project_id, execution.id, *file)
    except Broken as error:
        await attempt.log(f"The report was lost: {error.message}")
        return
    async with attempt.transaction() as db:
        db.add(row)
