"""Runs a deployed monitor on its runners, and follows them all at once."""

import asyncio
from contextlib import aclosing

from wayline.service.client.client import Client
from wayline.service.client.follow import follow
from wayline.service.client.json_fields import read_progress
from wayline.service.client.operations.monitors import MONITOR_RUN, RUN_PROGRESS, RunRequest
from wayline.service.client.operations.schema_types import Result
from wayline.service.core.results.verdicts import Verdict
from wayline.tui.cli.monitors import COLOURS, plain_run, show_outcome, show_step
from wayline.tui.cli.output import words
from wayline.tui.notation import short
from wayline.tui.printing import say

_VERDICTS: dict[Result, Verdict] = {"PASSED": "passed", "FAILED": "failed", "ERROR": "error"}


async def run_now(client: Client, name: str, runner: str | None, *, quiet: bool) -> list[RunRequest]:
    """Each runner's request, once it has ended."""
    requests = (await client.mutate(MONITOR_RUN(id=name, runner=runner)))["requests"]
    width = max(len(request["runner"]["name"]) for request in requests)

    async def show_until_ended(request: RunRequest) -> RunRequest:
        prefix = f"{request['runner']['name']:<{width}}  " if len(requests) > 1 else ""
        ended = await _until_ended(client, request, prefix)
        if not quiet:
            _show(ended, name)
        return ended

    return await asyncio.gather(*map(show_until_ended, requests))


def request_verdict(request: RunRequest) -> Verdict:
    """The result of a request's run. A request that has no run is an error."""
    return _VERDICTS[request["run"]["result"]] if request["run"] else "error"


def request_json(request: RunRequest) -> dict[str, object]:
    """The request's run, or else an `error`, with the request's `status`."""
    status = request["status"].lower()
    if request["run"]:
        return plain_run(request["run"]) | {"status": status}
    runner = request["runner"]["name"]
    return {"id": None, "result": "error", "runner": runner, "error": _why_no_run(request), "status": status}


async def _until_ended(client: Client, request: RunRequest, prefix: str) -> RunRequest:
    shown = 0
    async with aclosing(follow(client, lambda: RUN_PROGRESS(id=request["id"]), give_up=True)) as updates:
        while request["status"] in {"WAITING", "RUNNING"}:
            request = await anext(updates)
            steps = read_progress(request["progress"])
            for step in steps[shown:]:
                show_step(step.status, step.duration_ms, step.name, prefix)
            shown = len(steps)
    return request


def _why_no_run(request: RunRequest) -> str:
    return request["error"] or "newer runs have already displaced its run"


def _show(request: RunRequest, name: str) -> None:
    run = request["run"]
    if not run:
        state = words(request["status"])
        say(f"{name} on {request['runner']['name']}: {state}: {_why_no_run(request)}", COLOURS["error"])
        return
    show_outcome(run)
    if run["evidence"]:
        say(f"`wayline monitor evidence {short(run['id'])} --out DIR` saves its screenshot and snapshot.")
