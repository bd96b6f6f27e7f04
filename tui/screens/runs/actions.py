"""Cancelling an execution."""

from wayline.service.client.operations.jobs import JOB_CANCEL
from wayline.tui.actions import action
from wayline.tui.screens.runs.view import RunsView


@action(
    RunsView,
    "x",
    "Cancel the run",
    writes=True,
    needs="cancel",
    offered=lambda runs: runs.shows_execution,
    confirm=lambda runs: f"Cancel this run of {runs.execution['journey']['name']}?",
)
async def cancel(runs: RunsView) -> None:
    await runs.client.mutate(JOB_CANCEL(id=runs.execution["job"]["id"]))
    runs.shell.say("Cancelled.")
