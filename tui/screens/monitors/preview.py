"""One monitor: how it does on each runner, and the run that the user has just asked for."""

from collections.abc import Iterator, Mapping

from textual.content import Content

from wayline.service.client.json_fields import read_progress
from wayline.service.client.operations.monitors import RunRequest
from wayline.service.client.operations.tui.monitors import MonitorPreviewReply, StateOnRunner
from wayline.service.core.text import counted, percentage
from wayline.tui.notation import span
from wayline.tui.screens.monitors.health import facts, failing_first, health, is_overdue, on_runner, overall, strip
from wayline.tui.text import BAD, MUTED, WARN, dotted, duration, heading, line, lines, sign, when, wrapped
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.view import Link

UNDER_WAY = {"WAITING", "RUNNING"}
_FRAME = 5


class MonitorPage(Document[MonitorPreviewReply]):
    def __init__(self) -> None:
        super().__init__()
        self.requests: dict[str, list[RunRequest]] = {}
        """By monitor, what "run now" asked of each runner. They are forgotten once they have ended and been seen."""
        self._last = ""

    def is_asked(self, monitor_id: str) -> bool:
        return any(request["status"] in UNDER_WAY for request in self.requests.get(monitor_id, ()))

    async def describe(self, monitor: MonitorPreviewReply) -> Content:
        if monitor["id"] != self._last and not self.is_asked(self._last):
            self.requests.pop(self._last, None)
        self._last = monitor["id"]
        name = line(monitor["name"], "bold") + f" v{monitor['version']}"
        every = f"every {span(monitor['intervalSeconds'])} for up to {span(monitor['timeoutSeconds'])}"
        page = [dotted(name, health(overall(monitor)), every, monitor["owner"]), *_warnings(monitor)]
        width = self.app.size.width - _FRAME
        if requests := self.requests.get(monitor["id"]):
            page += [heading("Run now"), *(text for request in requests for text in _request(request, width))]
            page.append(heading("On schedule"))
        for state in failing_first(monitor["states"]):
            page += _state(monitor, state, width)
        return lines([*page, Content(), *facts(_facts(monitor))])

    def links(self) -> Mapping[str, Link]:
        requests = self.requests.get(self.subject["id"], [])
        runs = {request["runner"]["name"]: request["run"] for request in requests}
        return {f"The run just now on {runner}": ("run", run["id"]) for runner, run in runs.items() if run}


def outcome_of(request: RunRequest) -> str:
    return str(request["run"]["result"] if request["run"] else request["status"])


def _warnings(monitor: MonitorPreviewReply) -> Iterator[Content]:
    if monitor["status"] == "NO_RUNNER":
        yield line(f"? It runs nowhere: no runner has {monitor['selector']}. Press 7 for their labels.", WARN)
    if monitor["status"] == "PAUSED":
        yield line("It is paused, and runs nowhere. The palette resumes it.", WARN)
    if until := monitor["maintenanceUntil"]:
        yield line(f"In maintenance until {when(until)}: it runs, but pages nobody.", WARN)
    if monitor["status"] == "REMOVED":
        yield line("Its file was removed. A rollback, in the palette, brings it back.", WARN)
    if monitor["source"] and monitor["source"]["outdated"]:
        yield line(f"! Outdated, as {monitor['source']['outdatedBecause']}.", WARN)


def _state(monitor: MonitorPreviewReply, state: StateOnRunner, width: int) -> Iterator[Content]:
    runner = state["runner"]
    yield dotted(
        health(on_runner(state)) + " on " + line(runner["name"], "bold"),
        strip([run for run in monitor["recentResults"] if run["runnerId"] == runner["id"]]),
        state["startedAt"] and line(f"{duration(state['durationMs'])} at {when(state['startedAt'])}", MUTED),
        state["failingSince"] and line(f"failing since {when(state['failingSince'])}", BAD),
    )
    troubles = [(state["error"], BAD)]
    if runner["status"] == "SILENT":
        troubles.append((f"The runner has not checked in since {when(runner['seenAt'])}.", WARN))
    elif is_overdue(state):
        troubles.append(("It has not reported for three intervals.", WARN))
    if runner["overloaded"]:
        troubles.append((f"The runner is overloaded (load {runner['load']:.2f}), and may skip runs.", WARN))
    if state["skippedRuns"]:
        troubles.append(
            (f"{counted(state['skippedRuns'], 'run')} skipped in all, as the one before had not ended.", MUTED)
        )
    yield from (part for text, colour in troubles if text for part in wrapped(line(text, colour), width, 2))


def _request(request: RunRequest, width: int) -> Iterator[Content]:
    run, runner = request["run"], line(request["runner"]["name"], "bold")
    yield dotted(health(outcome_of(request)) + " on " + runner, duration(run["durationMs"]) if run else None)
    if run:
        yield from (_step(step["name"], step["result"], step["durationMs"]) for step in run["steps"])
    else:
        latest = {step.number: step for step in read_progress(request["progress"])}
        yield from (_step(step.name, step.status, step.duration_ms) for step in latest.values())
    if error := run["error"] if run else request["error"]:
        yield from wrapped(line(error, BAD), width, 2)


def _step(name: str, state: str, duration_ms: int) -> Content:
    is_running = state == "started"
    took = "" if is_running else duration(duration_ms)
    return "  " + sign("running" if is_running else state) + " " + line(name) + " " + line(took, MUTED)


def _facts(monitor: MonitorPreviewReply) -> dict[str, str | None]:
    source = monitor["source"]
    slow = monitor["degradedAfterSeconds"]
    return {
        "Checks": monitor["description"],
        "Uptime": f"{percentage(monitor['uptime']['uptime'])} in 30 days; u charts it",
        "Retries": str(monitor["retries"] or ""),
        "Degraded": f"after {span(slow)}" if slow else None,
        "Starts at": monitor["startUrl"],
        "Selects": monitor["selector"],
        "Journey": f"{source['journeyName']} v{source['journeyVersion']}" if source else None,
        "File": monitor["path"],
    }
