"""Runs a queued execution: its journey's scenarios in order, on one page."""

import asyncio
from uuid import UUID

from wayline.service.core.errors import Refused
from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import read_feature
from wayline.service.core.outcomes import ExecutionResult
from wayline.service.core.project_file import Target
from wayline.service.core.text import decode
from wayline.service.db.tables.executions import Execution
from wayline.service.domains.executions import record
from wayline.service.domains.executions.queries import find_execution
from wayline.service.domains.files.queries import contents
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.jobs.target_lease import hold_target
from wayline.workers.tasks.recorder import recording
from wayline.workers.tasks.tools import Tools
from wayline.workers.testing.executor import execute


async def run(attempt: Attempt, tools: Tools) -> None:
    async with attempt.database.read() as db:
        execution = await find_execution(db, attempt.agent, attempt.job.arguments["execution"])
        blobs = await contents(db, execution.files.values())
    files = {path: blobs[hash] for path, hash in execution.files.items()}
    scenario_ids, pickles = await asyncio.to_thread(_pickles, execution, files)
    scripts = [(path, decode(path, content)) for path, content in sorted(files.items()) if path.endswith(".js")]
    target = Target.model_validate(execution.target)
    async with (
        hold_target(attempt, target.base_url) as dirty,
        tools.browser() as browser,
        recording(attempt, tools.evidence, execution, scenario_ids) as listener,
    ):
        if dirty and target.reset:
            await attempt.log("The target's last run was cut short, so it is reset first.")
        done = await execute(browser, pickles, scripts, target, journey=True, listener=listener, reset_before=dirty)
    async with attempt.transaction() as db:
        await record.finish(db, execution, done.result)
        if (error := done.result.error) and not _in_a_step(done.result):
            await attempt.log(str(error), db)
        await attempt.log(f"{done.result.result.capitalize()} in {done.result.duration_ms / 1000:.1f} s.", db)
        await attempt.succeed(db, {"executionId": str(execution.id), "result": done.result.result})


def _pickles(execution: Execution, files: dict[str, bytes]) -> tuple[list[UUID], list[Pickle]]:
    paths = {scenario["path"] for scenario in execution.scenarios}
    compiled = {path: compile_pickles(read_feature(path, files[path])) for path in paths}
    ids, pickles = [], []
    for scenario in execution.scenarios:
        own = [pickle for pickle in compiled[scenario["path"]] if pickle.scenario.line == scenario["line"]]
        if not own or not own[0].steps:
            cause = "has no steps" if own else "has no rows of examples"
            raise Refused(f"{scenario['path']}:{scenario['line']}: this scenario {cause}, so it would check nothing")
        ids += [UUID(scenario["id"])] * len(own)
        pickles += own
    return ids, pickles


def _in_a_step(result: ExecutionResult) -> bool:
    return any(step.error == result.error for scenario in result.scenarios for step in scenario.steps + scenario.hooks)
