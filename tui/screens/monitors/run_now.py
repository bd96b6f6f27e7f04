"""Runs the selected monitor outside its schedule, and shows its steps as they happen."""

import asyncio
from contextlib import aclosing

from wayline.service.client.follow import follow
from wayline.service.client.operations.monitors import MONITOR_RUN, RUN_PROGRESS, RunRequest
from wayline.tui.actions import action, refusal_of
from wayline.tui.replies import Named
from wayline.tui.screens.monitors.board import MonitorsView
from wayline.tui.screens.monitors.health import on_runner
from wayline.tui.screens.monitors.preview import UNDER_WAY, outcome_of
from wayline.tui.text import words
from wayline.tui.widgets.dialogs import Choice, choose


def _busy(board: MonitorsView) -> str | None:
    return "the run that you asked for has not ended" if board.preview.is_asked(board.subject["id"]) else None


def _why_not_on_one(board: MonitorsView) -> str | None:
    """`run` is about all of its runners, and a grant may cover just some."""
    return _busy(board) if board.subject["states"] else refusal_of(board.subject, "run")


@action(MonitorsView, "r", "Run it now on all of its runners", writes=True, needs="run", why_not=_busy, label="run now")
async def run_everywhere(board: MonitorsView) -> None:
    await _run(board, board.subject, None)


@action(MonitorsView, "R", "Run it now on one runner", writes=True, why_not=_why_not_on_one, label="run on one")
async def run_on_one(board: MonitorsView) -> None:
    monitor = board.subject
    runners = [
        Choice(state["runner"]["id"], state["runner"]["name"], words(on_runner(state))) for state in monitor["states"]
    ]
    if runner_id := await choose(board.shell, f"Run {monitor['name']} on", runners):
        await _run(board, monitor, runner_id)


async def _run(board: MonitorsView, monitor: Named, runner_id: str | None) -> None:
    asked = await board.client.mutate(MONITOR_RUN(id=monitor["id"], runner=runner_id))
    requests = list(asked["requests"] or ())
    board.preview.requests[monitor["id"]] = requests
    if board.display and board.current_id == monitor["id"]:
        board.focus_preview()
    try:
        await asyncio.gather(*(_follow(board, requests, index) for index in range(len(requests))))
    except BaseException:
        board.preview.requests.pop(monitor["id"], None)
        raise
    outcomes = ", ".join(f"{words(outcome_of(request))} on {request['runner']['name']}" for request in requests)
    tell = board.shell.say if all(outcome_of(request) == "PASSED" for request in requests) else board.shell.complain
    tell(f"{monitor['name']}: {outcomes}")


async def _follow(board: MonitorsView, requests: list[RunRequest], index: int) -> None:
    """Keeps one of the requests up to date until it has ended."""
    id = requests[index]["id"]
    async with aclosing(follow(board.client, lambda: RUN_PROGRESS(id=id))) as updates:
        while requests[index]["status"] in UNDER_WAY:
            requests[index] = await anext(updates)
            if board.current:
                await board.preview.present(board.current)
