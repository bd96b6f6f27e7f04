"""Running a journey on the service, and showing how it went."""

from pathlib import Path
from typing import TYPE_CHECKING

from wayline.service.client.failures import from_job
from wayline.service.client.operations.executions import EXECUTION, JOURNEY_RUN
from wayline.service.core.errors import Broken
from wayline.tui.cli.jobs import follow_job
from wayline.tui.cli.remote import Data
from wayline.tui.notation import short
from wayline.tui.printing import progress

if TYPE_CHECKING:
    from wayline.service.client.client import Client


async def run_journey(client: "Client", id: str, target: str | None, *, wait: bool, as_json: bool) -> Data:
    queued = await client.mutate(JOURNEY_RUN, id=id, target=target)
    if wait:
        job = await follow_job(client, queued["job"], as_json=as_json)
        if job["status"] == "FAILED" and not isinstance(refusal := from_job(job), Broken):
            raise refusal
    return await read_execution(client, queued["execution"]["id"])


async def read_execution(client: "Client", id: str) -> Data:
    """Results and statuses are in lower case, as in every local result."""
    execution: Data = await client.get(EXECUTION, id=id)
    for step in execution["steps"]:
        step["status"] = step["status"].lower()
    return lower_result(execution)


def lower_result(execution: Data) -> Data:
    return execution | {"result": execution["result"] and execution["result"].lower()}


async def hand_over_evidence(client: "Client", execution: Data, out: Path | None) -> None:
    pieces = [piece for holder in (execution, *execution["steps"]) for piece in holder["evidence"]]
    if pieces and not out:
        progress(f"To save the evidence: wayline execution show {short(execution['id'])} --out DIR")
    for piece in pieces if out else ():
        assert out
        out.mkdir(parents=True, exist_ok=True)
        file = out / Path(piece["name"]).name
        file.write_bytes(await client.download(piece["url"]))
        progress(f"Saved {file}")


def exit_status(execution: Data) -> int:
    return 1 if execution["status"] == "CANCELLED" else {"failed": 1, "error": 3}.get(execution["result"], 0)
