"""Runs of journeys, as a kind of run."""

from textual.content import Content

from wayline.service.client.operations.jobs import JOB_CANCEL
from wayline.service.client.operations.tui.executions import EXECUTION_LIST, EXECUTION_PREVIEW
from wayline.service.client.service import Data
from wayline.tui.actions import action
from wayline.tui.screens.runs.evidence import EvidencePane
from wayline.tui.screens.runs.sources import SOURCES, RunSource, Summary, of_kind
from wayline.tui.screens.runs.waterfall import Waterfall
from wayline.tui.text import BAD, MUTED, dotted, duration, line, lines, plain, status
from wayline.tui.widgets.tabs import Tabbed, tab
from wayline.tui.widgets.tail import Tail
from wayline.tui.widgets.view import Part

tab("execution", "Steps", order=10)(Waterfall)
tab("execution", "Log", order=20)(Tail)
tab("execution", "Evidence", order=30)(EvidencePane)


def _summary(it: Data) -> Summary:
    return Summary(it["journey"]["name"], it["result"] or it["status"], it["createdAt"], it["durationMs"])


def _heading(it: Data) -> Content:
    passed = sum(step["status"] == "PASSED" for step in it["steps"])
    progress = it["steps"] and f"{passed} of {len(it['steps'])} steps passed"
    unplaced = it["error"] and not any(step["error"] for step in it["steps"])
    name = line(it["journey"]["name"], "bold").truncate(120, ellipsis=True)
    return lines(
        [
            dotted(name + f" v{it['journeyVersion']}", line(it["baseUrl"], MUTED)),
            dotted(status(it["result"] or it["status"]), progress, duration(it["durationMs"])),
            plain(it["error"], BAD) if unplaced else None,
        ]
    )


SOURCES["execution"] = RunSource(
    "journey runs",
    EXECUTION_LIST,
    EXECUTION_PREVIEW,
    _summary,
    lambda: Tabbed("execution", _heading),
    owner="journeyId",
    watches=("execution.", "job."),
    links=lambda it: {"Its journey": ("journey", it["journey"]["id"]), "Its job": ("job", it["job"]["id"])},
)


@action(
    "runs",
    "x",
    "Cancel the run",
    writes=True,
    needs="cancel",
    offered=of_kind("execution"),
    confirm=lambda it: f"Cancel this run of {it.current['journey']['name']}?",
)
async def cancel(runs: Part) -> None:
    await runs.client.mutate(JOB_CANCEL, id=runs.current["job"]["id"])
    runs.shell.say("Cancelled.")
