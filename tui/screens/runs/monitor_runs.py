"""The preview of a monitor's run."""

from collections.abc import Mapping
from dataclasses import replace

from textual.content import Content

from wayline.service.client.operations.tui.monitors import RunPreviewReplyOrigin
from wayline.service.core.results.page_log import PageLog
from wayline.service.core.results.runs import Vitals
from wayline.service.core.text import counted
from wayline.tui.screens.monitors.script import ScriptPane
from wayline.tui.screens.runs.evidence import EvidencePane
from wayline.tui.screens.runs.replay import RetryReplayTab
from wayline.tui.screens.runs.sources import FullRun
from wayline.tui.screens.runs.waterfall import Waterfall, WaterfallStep
from wayline.tui.text import BAD, MUTED, WARN, dotted, duration, heading, line, lines, plain, status, when
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.tabs import Tabs
from wayline.tui.widgets.view import Link


class StepsTab(Waterfall[FullRun]):
    def steps_of(self, run: FullRun) -> list[WaterfallStep]:
        steps = [
            WaterfallStep(step["name"], step["result"], step["durationMs"], output=Vitals.model_validate(step).summary)
            for step in run["steps"]
        ]
        if run["error"] and steps:
            first = next((at for at, step in enumerate(steps) if step.status != "PASSED"), -1)
            steps[first] = replace(
                steps[first],
                error=run["error"],
                path=run["version"]["path"],
                line=run["fileLine"],
                snippet=_failing_line(run),
                scenario_id=run["origin"]["scenarioId"] if run["origin"] else None,
            )
        return steps


def _failing_line(run: FullRun) -> str:
    number = run["scriptLine"]
    if not number:
        return ""
    script = run["version"]["script"].split("\n")
    return line("".join(script[number - 1 : number])).plain


class OutputTab(Document[FullRun]):
    async def describe(self, run: FullRun) -> Content:
        page = [plain(run["output"].rstrip()) or plain("It printed nothing.", MUTED)]
        if run["blocked"]:
            page += [heading("Blocked hosts"), *(line(host, WARN) for host in run["blocked"])]
            page.append(plain("The page or the script tried these. `allowHosts` in its file lets one through.", MUTED))
        if run["page"]:
            page += [heading("The page at the failure"), *map(plain, PageLog.model_validate(run["page"]).lines())]
        elif run["pageUrl"]:
            page += [heading("Last page"), line(run["pageUrl"])]
        return lines(page)


RUN_TABS: Tabs[FullRun] = Tabs()
RUN_TABS.add("Steps", StepsTab, order=10)
RUN_TABS.add("Script", ScriptPane, order=20)
RUN_TABS.add("Output", OutputTab, order=30)
RUN_TABS.add("Evidence", EvidencePane, order=40)
RUN_TABS.add("Replay", RetryReplayTab, order=50)


def run_heading(run: FullRun) -> Content:
    name = line(run["monitor"]["name"], "bold") + f" v{run['monitorVersion']} on " + line(run["runner"]["name"])
    asked = run["triggeredBy"] and f"asked by {run['triggeredBy']}"
    blocked = line(counted(len(run["blocked"]), "host") + " blocked", WARN) if run["blocked"] else None
    return lines(
        [
            dotted(name, line(when(run["startedAt"]), MUTED), asked),
            dotted(status(run["result"]), duration(run["durationMs"]), blocked, _why_no_evidence(run)),
            *_attempts(run),
            line(f"degraded: {run['degradedReason']}", WARN) if run["degradedReason"] else None,
            _origin(run["origin"]) if run["origin"] else None,
            plain(run["error"], BAD) if run["error"] and not run["steps"] else None,
        ]
    )


def _attempts(run: FullRun) -> list[Content]:
    """A line for each attempt before the last."""
    word = "flaky" if run["flaky"] else "retried"
    return [
        line(f"{word}: attempt {number} ended at {attempt['step'] or 'its start'}: {attempt['error']}", WARN)
        for number, attempt in enumerate(run["attempts"][:-1], 1)
    ]


def _origin(origin: RunPreviewReplyOrigin) -> Content:
    promises = ", ".join(origin["promiseIds"])
    scenario = dotted(line("in ", MUTED) + " " + line(origin["scenarioName"]), promises and f"promises {promises}")
    return lines([line("at", MUTED) + " " + line(origin["gherkinStep"], "bold"), scenario])


def _why_no_evidence(run: FullRun) -> Content | None:
    if run["evidenceError"]:
        return line(f"no evidence: {run['evidenceError']}", WARN)
    withheld = run["error"] and not run["evidence"] and not run["monitor"]["keepsEvidence"]
    return line("its file turns evidence off", MUTED) if withheld else None


def run_links(run: FullRun) -> Mapping[str, Link]:
    links, source = {}, run["monitor"]["source"]
    if origin := run["origin"]:
        links[f"The failing step's scenario: {origin['scenarioName']}"] = ("scenario", origin["scenarioId"])
    if source and source["journey"]:
        links[f"Its journey: {source['journey']['name']}"] = ("journey", source["journey"]["id"])
    return links | {"Its monitor": ("monitor", run["monitor"]["id"]), "Its runner": ("runner", run["runner"]["id"])}
