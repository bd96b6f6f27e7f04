"""Runs the selected monitor outside its schedule, and shows its steps as they happen."""

import asyncio
from contextlib import aclosing

from wayline.service.client.follow import resuming
from wayline.service.client.operations.monitors import MONITOR_RUN, RUN_PROGRESS
from wayline.service.client.service import Data
from wayline.tui.actions import action, refusal_of
from wayline.tui.screens.monitors.board import MonitorsView
from wayline.tui.screens.monitors.health import on_runner
from wayline.tui.screens.monitors.preview import UNDER_WAY, outcome_of
from wayline.tui.text import words
from wayline.tui.widgets.dialogs import Choice, choose


def _busy(board: MonitorsView) -> str | None:
    return "the run that you asked for has not ended" if board.preview.is_asked(board.current["id"]) else None


def _why_not_on_one(board: MonitorsView) -> str | None:
    """`run` is about all of its runners, and a grant may cover just some."""
    return _busy(board) if board.current["states"] else refusal_of(board.current, "run")


@action("monitors", "r", "Run it now on all of its runners", writes=True, needs="run", why_not=_busy, label="run now")
async def run_everywhere(board: MonitorsView) -> None:
    await _run(board, board.current, None)


@action("monitors", "R", "Run it now on one runner", writes=True, why_not=_why_not_on_one, label="run on one")
async def run_on_one(board: MonitorsView) -> None:
    monitor = board.current
    runners = [Choice(it["runner"]["id"], it["runner"]["name"], words(on_runner(it))) for it in monitor["states"]]
    if runner_id := await choose(board.shell, f"Run {monitor['name']} on", runners):
        await _run(board, monitor, runner_id)


async def _run(board: MonitorsView, monitor: Data, runner_id: str | None) -> None:
    requests = (await board.client.mutate(MONITOR_RUN, id=monitor["id"], runner=runner_id))["requests"]
    board.preview.requests[monitor["id"]] = requests
    if board.display and board.current.get("id") == monitor["id"]:
        board.focus_preview()
    try:
        await asyncio.gather(*(_follow(board, request) for request in requests))
    except BaseException:
        board.preview.requests.pop(monitor["id"], None)
        raise
    outcomes = ", ".join(f"{words(outcome_of(it))} on {it['runner']['name']}" for it in requests)
    tell = board.shell.say if all(outcome_of(it) == "PASSED" for it in requests) else board.shell.complain
    tell(f"{monitor['name']}: {outcomes}")


async def _follow(board: MonitorsView, request: Data) -> None:
    async with aclosing(resuming(board.client, RUN_PROGRESS, lambda: {"id": request["id"]})) as updates:
        while request["status"] in UNDER_WAY:
            request.update(await anext(updates))
            if board.current:
                await board.preview.present(board.current)
