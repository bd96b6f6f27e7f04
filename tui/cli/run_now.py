"""Runs a deployed monitor on its runners, and follows them all at once."""

import asyncio
from contextlib import aclosing

from wayline.service.client.client import Client
from wayline.service.client.follow import resuming
from wayline.service.client.operations.monitors import MONITOR_RUN, RUN_PROGRESS
from wayline.service.client.service import Data
from wayline.service.core.errors import Broken
from wayline.tui.cli.monitors import COLOURS, plain_run, show_outcome, show_step
from wayline.tui.notation import short
from wayline.tui.printing import say

_LOSSES_BORNE = 20


async def run_now(client: Client, name: str, runner: str | None, *, quiet: bool) -> list[Data]:
    """For each runner its run, or else an `error` with the request's `status`."""
    requests = (await client.mutate(MONITOR_RUN, id=name, runner=runner))["requests"]
    width = max(len(request["runner"]["name"]) for request in requests)

    async def follow(request: Data) -> Data:
        prefix = f"{request['runner']['name']:<{width}}  " if len(requests) > 1 else ""
        outcome = _outcome(await _until_ended(client, request, prefix))
        if not quiet:
            _show(outcome, name)
        return outcome

    return await asyncio.gather(*map(follow, requests))


async def _until_ended(client: Client, request: Data, prefix: str) -> Data:
    shown = losses = 0

    def on_loss(error: Broken) -> None:
        nonlocal losses
        losses += 1
        if losses > _LOSSES_BORNE:
            raise error

    async with aclosing(resuming(client, RUN_PROGRESS, lambda: {"id": request["id"]}, on_loss)) as updates:
        while request["status"] in {"WAITING", "RUNNING"}:
            request = await anext(updates)
            for step in request["progress"][shown:]:
                show_step(step["status"], step["durationMs"], step["name"], prefix)
            shown = len(request["progress"])
    return request


def _outcome(request: Data) -> Data:
    status = {"status": request["status"].lower()}
    if request["run"]:
        return plain_run(request["run"]) | status
    cause = request["error"] or "newer runs have already displaced its run"
    return {"id": None, "result": "error", "runner": request["runner"]["name"], "error": cause} | status


def _show(outcome: Data, name: str) -> None:
    if not outcome["id"]:
        say(
            f"{name} on {outcome['runner']}: {outcome['status'].replace('_', ' ')}: {outcome['error']}",
            COLOURS["error"],
        )
        return
    show_outcome(outcome)
    if outcome["evidence"]:
        say(f"`wayline monitor evidence {short(outcome['id'])} --out DIR` saves its screenshot and snapshot.")
