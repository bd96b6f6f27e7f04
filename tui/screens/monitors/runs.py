"""The keys that narrow the Runs view to one monitor or one runner."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from wayline.service.client.operations.tui.monitors import MONITOR_SEARCH
from wayline.service.client.operations.tui.runners import RUNNER_LIST
from wayline.tui.actions import action
from wayline.tui.replies import Named
from wayline.tui.screens.monitors.board import MonitorsView
from wayline.tui.screens.runs.sources import TITLES
from wayline.tui.screens.runs.view import RunsView
from wayline.tui.widgets.dialogs import Choice, pick

if TYPE_CHECKING:
    from wayline.tui.app import Shell

Owner = Literal["monitor", "runner"]


async def open_runs(shell: "Shell", kind: Owner, subject: Named) -> None:
    """Lists the runs of a monitor or of a runner."""
    await shell.open("runs", subject["id"])
    assert isinstance(shell.view, RunsView)
    shell.view.chosen = {}
    _narrow(shell.view, kind, subject)


def _narrow(runs: RunsView, kind: Owner, subject: Named) -> None:
    replaced = {f"{kind}Id", "kind", "journeyId"}
    runs.chosen = {label: facet for label, facet in runs.chosen.items() if replaced.isdisjoint(facet)}
    id = subject["id"]
    runs.chosen[f"{kind} {subject['name']}"] = {"monitorId": id} if kind == "monitor" else {"runnerId": id}
    if "monitorId" not in runs.filter:
        runs.chosen[TITLES["run"]] = {"kind": "run"}
    runs.restart()
    runs.focus_list()


async def _ask_and_narrow(runs: RunsView, kind: Owner) -> None:
    async def find(typed: str) -> list[Choice[Named]]:
        found: Sequence[Named]
        if kind == "monitor":
            found = (await runs.client.get(MONITOR_SEARCH(search=typed)))["nodes"]
        else:
            found = (await runs.client.get(RUNNER_LIST(search=typed)))["nodes"]
        return [Choice(owner, owner["name"]) for owner in found]

    if subject := await pick(runs.shell, f"Show only the runs of the {kind}", find):
        _narrow(runs, kind, subject)


def _in_list(runs: RunsView) -> bool:
    return not runs.in_preview


@action(RunsView, "m", "Show only one monitor's runs", selection=False, offered=_in_list, label="monitor")
async def of_monitor(runs: RunsView) -> None:
    await _ask_and_narrow(runs, "monitor")


@action(RunsView, "n", "Show only one runner's runs", selection=False, offered=_in_list, label="runner")
async def of_runner(runs: RunsView) -> None:
    await _ask_and_narrow(runs, "runner")


@action(MonitorsView, "enter", "List its runs", label="runs")
async def list_runs(board: MonitorsView) -> None:
    await open_runs(board.shell, "monitor", board.subject)
