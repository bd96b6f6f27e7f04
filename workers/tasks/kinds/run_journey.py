"""Runs a queued execution: its journey's scenarios in order, on one page."""

from wayline.service.core.kinds.jobs import RunArguments
from wayline.service.core.kinds.outcomes import Executed
from wayline.service.domains.executions.queries import find_execution
from wayline.service.domains.jobs.attempt import Attempt
from wayline.workers.tasks.executions import run_execution
from wayline.workers.tasks.tools import Tools


async def run(attempt: Attempt, tools: Tools, arguments: RunArguments) -> None:
    async with attempt.database.read() as db:
        execution = await find_execution(db, attempt.agent, str(arguments.execution))
    # An attempt that died between the verdict and the job's end has left nothing to run.
    result = execution.verdict or (await run_execution(attempt, tools, execution)).result.result
    async with attempt.transaction() as db:
        await attempt.succeed(db, Executed.model_validate({"execution_id": execution.id, "result": str(result)}))
