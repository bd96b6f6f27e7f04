"""Tools that take a journey to a proven test, and on to a proposed monitor. A docstring is what the agent reads."""

import asyncio
from contextlib import aclosing, suppress
from importlib import resources
from typing import Annotated

from pydantic import Field

from wayline.service.client.follow import follow_log
from wayline.service.client.operation import present, without
from wayline.service.client.operations.assistant import JOURNEY_PROPOSE_PROMOTION, JOURNEY_SUBMIT
from wayline.service.client.operations.jobs import JOB
from wayline.service.client.operations.tests import JOURNEY_TEST
from wayline.tui.mcp.calls import Result, connected, get, mutate, result
from wayline.tui.mcp.paging import first_page

Wait = Annotated[int, Field(ge=0, le=600, description="Seconds to wait for the job. read_job waits on.")]
_USUAL_WAIT = 45
_LAST_LINES = 60


async def read_definitions_guide() -> Result:
    """How to write step definitions that pass the gates, and the script API. Read it before you submit any."""
    rules = resources.files("wayline.prompts").joinpath("steps_rules.md").read_text("utf-8")
    api = resources.files("wayline.workers").joinpath("browser/api.d.ts").read_text("utf-8")
    return [first_page(f"# Writing step definitions\n\n{rules}\n```ts\n{api}```", is_data=False)]


async def read_test(journey: str) -> Result:
    """A journey's latest test: its gates, its proof with each gap, its aligned feature and the submitted code."""
    test = (await get(JOURNEY_TEST(id=journey)))["test"]
    return result(test and without(test, "files"))


async def submit_definitions(
    journey: str, definitions: list[str], target: str | None = None, wait: Wait = _USUAL_WAIT
) -> Result:
    """Takes an approved journey's step definitions through the gates: a run, the proof, a second pass with no reset.

    Each is one whole call of Given, When or Then. Steps that the project or Wayline defines need none, and earlier
    submissions are kept. The definitions enter the project only if the test is accepted; read_test says why not.
    """
    queued = await mutate(JOURNEY_SUBMIT(id=journey, definitions=definitions, target=target))
    return await read_job(present(queued["job"])["id"], wait)


async def propose_promotion(
    journey: str,
    target: str | None = None,
    name: str | None = None,
    interval: str | None = None,
    owner: str | None = None,
    labels: dict[str, str] | None = None,
    wait: Wait = _USUAL_WAIT,
) -> Result:
    """Compiles a journey's accepted test into a monitor of `target`, rehearses it, and proposes it to a person.

    `labels` choose its runners. The outcome has `proposalId`, or else the `cause` of the refusal.
    """
    selector = {"matchLabels": labels} if labels else None
    queued = await mutate(
        JOURNEY_PROPOSE_PROMOTION(
            id=journey, target=target, name=name, interval=interval, owner=owner, selector=selector
        )
    )
    return await read_job(present(queued["job"])["id"], wait)


async def read_job(job: str, wait: Wait = _USUAL_WAIT) -> Result:
    """Waits for a job to end, and gives its status, its outcome and the end of its log."""
    lines: list[str] = []
    async with connected() as client:
        id = (await client.get(JOB(id=job)))["id"]
        with suppress(TimeoutError):
            async with asyncio.timeout(wait), aclosing(follow_log(client, id)) as batches:
                async for batch in batches:
                    lines += [line["text"] for line in batch["lines"]]
        found = await client.get(JOB(id=id))
    facts = {"job": id, "status": found["status"], "outcome": found["outcome"], "error": found["error"]}
    return result(facts, "\n".join(lines[-_LAST_LINES:]))


READING = (read_definitions_guide, read_test, read_job)
RUNNING = (submit_definitions, propose_promotion)
