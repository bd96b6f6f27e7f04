"""The preview of a journey's execution."""

from collections.abc import Mapping

from textual.content import Content

from wayline.tui.screens.runs.evidence import EvidencePane
from wayline.tui.screens.runs.replay import ReplayTab
from wayline.tui.screens.runs.sources import FullExecution
from wayline.tui.screens.runs.waterfall import Waterfall, WaterfallStep
from wayline.tui.text import BAD, MUTED, dotted, duration, line, lines, plain, status
from wayline.tui.widgets.tabs import Tabs
from wayline.tui.widgets.tail import Tail
from wayline.tui.widgets.view import Link


class ExecutionSteps(Waterfall[FullExecution]):
    def steps_of(self, execution: FullExecution) -> list[WaterfallStep]:
        return [
            WaterfallStep(
                step["keyword"] + step["text"],
                step["status"],
                step["durationMs"],
                error=step["error"],
                path=step["path"],
                line=step["line"],
                snippet=step["snippet"],
                output=step["output"],
                scenario_id=step["scenarioId"],
                scenario_position=step["scenarioPosition"],
                scenario_name=step["scenarioName"],
            )
            for step in execution["steps"]
        ]


EXECUTION_TABS: Tabs[FullExecution] = Tabs()
EXECUTION_TABS.add("Steps", ExecutionSteps, order=10)
EXECUTION_TABS.add("Log", lambda: Tail(lambda execution: execution["job"]), order=20)
EXECUTION_TABS.add("Evidence", EvidencePane, order=30)
EXECUTION_TABS.add("Replay", ReplayTab, order=40)


def execution_heading(execution: FullExecution) -> Content:
    passed = sum(step["status"] == "PASSED" for step in execution["steps"])
    progress = f"{passed} of {len(execution['steps'])} steps passed" if execution["steps"] else None
    a_step_shows_it = any(step["error"] for step in execution["steps"])
    name = line(execution["journey"]["name"], "bold").truncate(120, ellipsis=True)
    return lines(
        [
            dotted(name + f" v{execution['journeyVersion']}", line(execution["baseUrl"], MUTED)),
            dotted(status(execution["result"] or execution["status"]), progress, duration(execution["durationMs"])),
            plain(execution["error"], BAD) if execution["error"] and not a_step_shows_it else None,
        ]
    )


def execution_links(execution: FullExecution) -> Mapping[str, Link]:
    return {"Its journey": ("journey", execution["journey"]["id"]), "Its job": ("job", execution["job"]["id"])}
