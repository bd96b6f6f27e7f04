"""One monitor: how it does on each runner, and the run that the user has just asked for."""

from collections.abc import Iterator, Mapping

from textual.content import Content

from wayline.service.client.service import Data
from wayline.service.core.text import counted
from wayline.tui.cli.monitors import span
from wayline.tui.screens.monitors.health import facts, health, is_overdue, on_runner, overall, strip
from wayline.tui.text import BAD, MUTED, WARN, dotted, duration, heading, line, lines, sign, when, wrapped
from wayline.tui.widgets.document import Document

UNDER_WAY = {"WAITING", "RUNNING"}
_FRAME = 5


class MonitorPage(Document):
    def __init__(self) -> None:
        super().__init__()
        self.requests: dict[str, list[Data]] = {}
        """By monitor, what "run now" asked of each runner. They are forgotten once they have ended and been seen."""
        self._last = ""

    def is_asked(self, monitor_id: str) -> bool:
        return any(it["status"] in UNDER_WAY for it in self.requests.get(monitor_id, ()))

    async def describe(self, monitor: Data) -> Content:
        if monitor["id"] != self._last and not self.is_asked(self._last):
            self.requests.pop(self._last, None)
        self._last = monitor["id"]
        name = line(monitor["name"], "bold") + f" v{monitor['version']}"
        every = f"every {span(monitor['intervalSeconds'])} for up to {span(monitor['timeoutSeconds'])}"
        page = [dotted(name, health(overall(monitor)), every, monitor["owner"]), *_warnings(monitor)]
        width = self.app.size.width - _FRAME
        if requests := self.requests.get(monitor["id"]):
            page += [heading("Run now"), *(it for request in requests for it in _request(request, width))]
            page.append(heading("On schedule"))
        for state in sorted(monitor["states"], key=lambda it: not it["failingSince"]):
            page += _state(monitor, state, width)
        return lines([*page, Content(), *facts(_facts(monitor))])

    def links(self) -> Mapping[str, tuple[str, str]]:
        ran = [it for it in self.requests.get(self.current["id"], ()) if it["run"]]
        return {f"The run just now on {it['runner']['name']}": ("run", it["run"]["id"]) for it in ran}


def outcome_of(request: Data) -> str:
    return str(request["run"]["result"] if request["run"] else request["status"])


def _warnings(monitor: Data) -> Iterator[Content]:
    if monitor["status"] == "NO_RUNNER":
        yield line(f"? It runs nowhere: no runner has {monitor['selector']}. Press 7 for their labels.", WARN)
    if monitor["status"] == "REMOVED":
        yield line("Its file was removed. A rollback, in the palette, brings it back.", WARN)
    if monitor["source"] and monitor["source"]["outdated"]:
        yield line("! Outdated: its journey has changed or gone stale since it was promoted.", WARN)


def _state(monitor: Data, state: Data, width: int) -> Iterator[Content]:
    runner = state["runner"]
    yield dotted(
        health(on_runner(state)) + " on " + line(runner["name"], "bold"),
        strip([it for it in monitor["recentResults"] if it["runnerId"] == runner["id"]]),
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
    yield from (it for text, colour in troubles if text for it in wrapped(line(text, colour), width, 2))


def _request(request: Data, width: int) -> Iterator[Content]:
    run, runner = request["run"], line(request["runner"]["name"], "bold")
    yield dotted(health(outcome_of(request)) + " on " + runner, run and duration(run["durationMs"]))
    for step in run["steps"] if run else {it["number"]: it for it in request["progress"]}.values():
        state = step["result"] if run else step["status"]
        state, took = ("running", "") if state == "started" else (state, duration(step["durationMs"]))
        yield "  " + sign(state) + " " + line(step["name"]) + " " + line(took, MUTED)
    if error := run["error"] if run else request["error"]:
        yield from wrapped(line(error, BAD), width, 2)


def _facts(monitor: Data) -> dict[str, str | None]:
    source = monitor["source"]
    return {
        "Checks": monitor["description"],
        "Starts at": monitor["startUrl"],
        "Selects": monitor["selector"],
        "Journey": source and f"{source['journeyName']} v{source['journeyVersion']}",
        "File": monitor["path"],
    }
