"""Running a journey on the service, and showing how it went."""

from pathlib import Path
from typing import TYPE_CHECKING

from wayline.service.client.failures import from_job
from wayline.service.client.operation import present
from wayline.service.client.operations.executions import EXECUTION, JOURNEY_RUN, ExecutionRow, ExecutionWithSteps
from wayline.service.core.errors import Broken
from wayline.tui.cli.jobs import follow_job
from wayline.tui.notation import short
from wayline.tui.printing import progress

if TYPE_CHECKING:
    from wayline.service.client.client import Client


async def run_journey(
    client: "Client", id: str, target: str | None, *, wait: bool, as_json: bool
) -> ExecutionWithSteps:
    queued = await client.mutate(JOURNEY_RUN(id=id, target=target))
    if wait:
        job = await follow_job(client, present(queued["job"]), as_json=as_json)
        if job["status"] == "FAILED" and not isinstance(refusal := from_job(job), Broken):
            raise refusal
    return await client.get(EXECUTION(id=present(queued["execution"])["id"]))


def execution_row_json(execution: ExecutionRow) -> dict[str, object]:
    """An execution for `--json`, with its result in lower case, as in every local result."""
    result = execution["result"]
    return {**execution, "result": result and result.lower()}


def execution_json(execution: ExecutionWithSteps) -> dict[str, object]:
    steps = [{**step, "status": step["status"].lower()} for step in execution["steps"]]
    return execution_row_json(execution) | {"steps": steps}


async def hand_over_evidence(client: "Client", execution: ExecutionWithSteps, out: Path | None) -> None:
    """Saves the execution's evidence in `out`, or else says how to."""
    of_steps = [piece for step in execution["steps"] for piece in step["evidence"]]
    pieces = [*execution["evidence"], *of_steps]
    if not pieces:
        return
    if not out:
        progress(f"To save the evidence: wayline execution show {short(execution['id'])} --out DIR")
        return
    out.mkdir(parents=True, exist_ok=True)
    for piece in pieces:
        file = out / Path(piece["name"]).name
        file.write_bytes(await client.download(piece["url"]))
        progress(f"Saved {file}")


def exit_status(execution: ExecutionRow) -> int:
    if execution["status"] == "CANCELLED" or execution["result"] == "FAILED":
        return 1
    return 3 if execution["result"] == "ERROR" else 0
