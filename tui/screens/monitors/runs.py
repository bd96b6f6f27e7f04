"""Runs of monitors, as a kind of run, and the keys that narrow Runs to them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from textual.content import Content

from wayline.service.client.operations.tui.monitors import MONITOR_SEARCH, RUN_LIST, RUN_PREVIEW
from wayline.service.client.operations.tui.runners import RUNNER_LIST
from wayline.service.client.service import Data
from wayline.service.core.text import counted
from wayline.tui.actions import action
from wayline.tui.screens.monitors.script import ScriptPane
from wayline.tui.screens.runs.evidence import EvidencePane
from wayline.tui.screens.runs.sources import SOURCES, RunSource, Summary
from wayline.tui.screens.runs.view import RunsView
from wayline.tui.screens.runs.waterfall import Waterfall
from wayline.tui.text import BAD, MUTED, WARN, dotted, duration, heading, line, lines, plain, status, when
from wayline.tui.widgets.dialogs import Choice, pick
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.tabs import Tabbed, tab
from wayline.tui.widgets.view import Part

if TYPE_CHECKING:
    from wayline.tui.app import Shell

_NAMES = {"monitor": MONITOR_SEARCH, "runner": RUNNER_LIST}


@tab("run", "Steps", order=10)
class StepsTab(Waterfall):
    async def show(self, run: Data) -> None:
        steps = run["steps"]
        if run["error"] and steps:
            failing = run["version"]["script"].split("\n")[run["scriptLine"] - 1 :] if run["scriptLine"] else []
            place = {
                "path": run["version"]["path"],
                "line": run["fileLine"],
                "snippet": line("".join(failing[:1])).plain,
            }
            scenario = run["origin"] and run["origin"]["scenarioId"]
            steps = [*steps[:-1], steps[-1] | place | {"error": run["error"], "scenarioId": scenario}]
        await super().show(run | {"steps": steps})


tab("run", "Script", order=20)(ScriptPane)


@tab("run", "Output", order=30)
class OutputTab(Document):
    async def describe(self, run: Data) -> Content:
        page = [plain(run["output"].rstrip()) or plain("It printed nothing.", MUTED)]
        if run["blocked"]:
            page += [heading("Blocked hosts"), *(line(host, WARN) for host in run["blocked"])]
            page.append(plain("The page or the script tried these. `allowHosts` in its file lets one through.", MUTED))
        if run["pageUrl"]:
            page += [heading("Last page"), line(run["pageUrl"])]
        return lines(page)


tab("run", "Evidence", order=40)(EvidencePane)


def _summary(run: Data) -> Summary:
    return Summary(
        f"{run['monitor']['name']} · {run['runner']['name']}", run["result"], run["startedAt"], run["durationMs"]
    )


def _heading(run: Data) -> Content:
    name = line(run["monitor"]["name"], "bold") + f" v{run['monitorVersion']} on " + line(run["runner"]["name"])
    asked = run["triggeredBy"] and f"asked by {run['triggeredBy']}"
    blocked = line(counted(len(run["blocked"]), "host") + " blocked", WARN) if run["blocked"] else None
    return lines(
        [
            dotted(name, line(when(run["startedAt"]), MUTED), asked),
            dotted(status(run["result"]), duration(run["durationMs"]), blocked, _why_no_evidence(run)),
            run["origin"] and _origin(run["origin"]),
            plain(run["error"], BAD) if run["error"] and not run["steps"] else None,
        ]
    )


def _origin(origin: Data) -> Content:
    promises = ", ".join(origin["promiseIds"])
    scenario = dotted(line("in ", MUTED) + " " + line(origin["scenarioName"]), promises and f"promises {promises}")
    return lines([line("at", MUTED) + " " + line(origin["gherkinStep"], "bold"), scenario])


def _why_no_evidence(run: Data) -> Content | None:
    if run["evidenceError"]:
        return line(f"no evidence: {run['evidenceError']}", WARN)
    withheld = run["error"] and not run["evidence"] and not run["monitor"]["keepsEvidence"]
    return line("its file turns evidence off", MUTED) if withheld else None


def _links(run: Data) -> Mapping[str, tuple[str, str]]:
    links, source = {}, run["monitor"]["source"]
    if origin := run["origin"]:
        links[f"The failing step's scenario: {origin['scenarioName']}"] = ("scenario", origin["scenarioId"])
    if source and source["journey"]:
        links[f"Its journey: {source['journey']['name']}"] = ("journey", source["journey"]["id"])
    return links | {"Its monitor": ("monitor", run["monitor"]["id"]), "Its runner": ("runner", run["runner"]["id"])}


SOURCES["run"] = RunSource(
    "monitor runs",
    RUN_LIST,
    RUN_PREVIEW,
    _summary,
    lambda: Tabbed("run", _heading),
    owner="monitorId",
    watches=("monitor.ran",),
    links=_links,
)


async def open_runs(shell: "Shell", kind: str, subject: Data) -> None:
    """Those of a monitor or of a runner."""
    await shell.open("runs", subject["id"])
    assert isinstance(shell.view, RunsView)
    shell.view.chosen = {}
    _narrow(shell.view, kind, subject)


def _narrow(runs: RunsView, kind: str, subject: Data) -> None:
    replaced = {f"{kind}Id", "kind", "journeyId"}
    runs.chosen = {label: facet for label, facet in runs.chosen.items() if facet[0] not in replaced}
    runs.chosen[f"{kind} {subject['name']}"] = (f"{kind}Id", subject["id"])
    if "monitorId" not in runs.variables:
        runs.chosen[SOURCES["run"].title] = ("kind", "run")
    runs.restart()
    runs.focus_list()


async def _ask_and_narrow(runs: RunsView, kind: str) -> None:
    async def find(typed: str) -> list[Choice[Data]]:
        return [Choice(it, it["name"]) for it in (await runs.client.get(_NAMES[kind], search=typed))["nodes"]]

    if subject := await pick(runs.shell, f"Show only the runs of the {kind}", find):
        _narrow(runs, kind, subject)


def _in_list(runs: RunsView) -> bool:
    return not runs.in_preview


@action("runs", "m", "Show only one monitor's runs", selection=False, offered=_in_list, label="monitor")
async def of_monitor(runs: RunsView) -> None:
    await _ask_and_narrow(runs, "monitor")


@action("runs", "n", "Show only one runner's runs", selection=False, offered=_in_list, label="runner")
async def of_runner(runs: RunsView) -> None:
    await _ask_and_narrow(runs, "runner")


@action("monitors", "enter", "List its runs", label="runs")
async def list_runs(board: Part) -> None:
    await open_runs(board.shell, "monitor", board.current)
