"""The hosts that run monitors."""

from collections.abc import Iterator, Mapping, Sequence

from textual.content import Content

from wayline.service.client.operation import present
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.runners import RUNNER_REMOVE
from wayline.service.client.operations.tui.runners import (
    RUNNER_LIST,
    RUNNER_PREVIEW,
    MonitorOfRunner,
    RunnerFacts,
    RunnerLine,
)
from wayline.service.core.kinds.events import events_about
from wayline.service.core.text import counted
from wayline.tui.actions import action, refusal_of
from wayline.tui.labels import show_labels
from wayline.tui.notation import short
from wayline.tui.screens.exploration.actions import explore
from wayline.tui.screens.monitors.health import facts, health, on_runner
from wayline.tui.screens.monitors.runs import open_runs
from wayline.tui.text import BAD, MUTED, WARN, dotted, fit, heading, line, lines, when
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.filtering import NoFilter
from wayline.tui.widgets.paced import PacedView
from wayline.tui.widgets.pages import Page, read_page
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.view import Link, view


class RunnerWithMonitors(RunnerFacts):
    monitors: Sequence[MonitorOfRunner]
    """Some of the runner's monitors, the failing ones first."""


class RunnerPage(Document[RunnerWithMonitors]):
    async def describe(self, runner: RunnerWithMonitors) -> Content:
        seen = line(f"checked in {when(runner['seenAt'])}", MUTED)
        top = dotted(line(runner["name"], "bold"), health(runner["status"]), seen)
        return lines([top, *_troubles(runner), Content(), *facts(_facts(runner)), *_monitors(runner)])


@view
class RunnersView(PacedView[RunnerLine, RunnerWithMonitors, NoFilter]):
    scope, title, key = "runners", "Runners", "7"
    kinds = ("runner",)
    watches = events_about("runner", "monitor", "exploration")
    list_width = "45%"
    columns = (
        Column("Runner"),
        Column("Health", 10),
        Column("Load", 7),
        Column("Monitors", 8),
        Column("Labels", 30, 72),
    )
    empty = "No runner has checked in. `wayline runner` starts one, on any host."

    def cells(self, row: RunnerLine) -> Sequence[Content | str]:
        load = line(f"{row['load']:.2f} !", WARN) if row["overloaded"] else f"{row['load']:.2f}"
        return row["name"], health(row["status"]), load, f"{row['monitorCount']:,}", show_labels(row["labels"])

    def make_preview(self) -> RunnerPage:
        return RunnerPage()

    async def first_page(self) -> Page[RunnerLine]:
        return await read_page(self.client, lambda: RUNNER_LIST(search=self.search))

    async def fetch(self, kind: str, id: str) -> RunnerWithMonitors:
        found = await self.client.get(RUNNER_PREVIEW(id=id))
        return {**found["runner"], "monitors": [*found["failing"]["nodes"], *found["others"]["nodes"]]}

    def permissions(self) -> Sequence[ActionState]:
        return self.subject["actions"]

    def links(self) -> Mapping[str, Link]:
        return {f"Monitor {monitor['name']}": ("monitor", monitor["id"]) for monitor in self.subject["monitors"]}


def _troubles(runner: RunnerWithMonitors) -> Iterator[Content]:
    if runner["status"] == "SILENT":
        yield line("✗ It no longer checks in. On its host, `wayline runner status` tells why.", BAD)
    yield from (line(f"! {problem}", WARN) for problem in runner["problems"])
    for secret in runner["missingSecrets"]:
        yield line(f"! It lacks the secret {secret['name']} for {', '.join(secret['monitors'])}", WARN)
    if runner["overloaded"]:
        remedy = "Shorten timeouts, lengthen intervals, or raise its concurrency."
        yield line(f"! Overloaded, so it may skip runs. {remedy}", WARN)


def _facts(runner: RunnerWithMonitors) -> dict[str, Content | str | None]:
    sandbox = {True: line("sandbox on"), False: line("sandbox off", WARN), None: None}[runner["browserSandboxed"]]
    applied = short(runner["appliedHash"] or "none")
    behind = line(f"has yet to apply {short(runner['desiredHash'])}", WARN)
    return {
        "Labels": ", ".join(f"{key}={value}" for key, value in sorted(runner["labels"].items())) or "none",
        "Load": f"{runner['load']:.2f}, with {counted(runner['concurrency'], 'run')} at a time",
        "Browser": dotted(runner["browserVersion"] or "not started yet", sandbox),
        "Platform": runner["platform"],
        "Configuration": dotted(applied, "up to date" if runner["upToDate"] else behind),
        "Undelivered": line(counted(runner["spooled"], "result"), WARN) if runner["spooled"] else None,
        "Exploration": _sessions(runner) if runner["explore"] else "not allowed",
        "Paired": f"only for {runner['pairedBy']}; it runs no monitors" if runner["pairedBy"] else None,
    }


def _sessions(runner: RunnerWithMonitors) -> str:
    return f"allowed, with {runner['openSessions']} of {counted(runner['exploreSessions'], 'session')} open"


def _monitors(runner: RunnerWithMonitors) -> Iterator[Content]:
    yield heading("Monitors")
    for monitor in runner["monitors"]:
        here = (state for state in monitor["states"] if state["runner"]["id"] == runner["id"])
        yield from (fit(health(on_runner(state)), 10) + line(monitor["name"]) for state in here)
    if not runner["monitors"]:
        yield line("No monitor selects it.", MUTED)
    elif (more := runner["monitorCount"] - len(runner["monitors"])) > 0:
        yield line(f"And {more:,} more. Press m for all of them.", MUTED)


@action(
    RunnersView,
    "enter",
    "Explore a page on it",
    writes=True,
    offered=lambda runners: runners.current and runners.current["explore"],
    why_not=lambda runners: None if runners.subject["openSessions"] else refusal_of(runners.subject, "explore"),
)
async def explore_on(runners: RunnersView) -> None:
    """A full runner may hold the user's own session, to which this returns."""
    await explore(runners.shell, runners.subject["name"])


@action(RunnersView, "m", "List its monitors", label="monitors")
async def list_monitors(runners: RunnersView) -> None:
    await runners.shell.open("monitors", runners.subject["id"])


@action(RunnersView, "r", "List its runs", label="runs")
async def list_runs(runners: RunnersView) -> None:
    await open_runs(runners.shell, "runner", runners.subject)


@action(
    RunnersView,
    "x",
    "Remove the runner",
    writes=True,
    needs="remove",
    confirm=lambda runners: f"Take {runners.subject['name']} off the lists and out of the metrics? Its runs stay.",
)
async def remove(runners: RunnersView) -> None:
    removed = await runners.client.mutate(RUNNER_REMOVE(id=runners.subject["id"]))
    gone = present(removed["runner"])
    runners.reload_now()
    return_ = f" It comes back if it checks in again, unless you run `wayline token revoke {gone['name']}`."
    runners.shell.say(f"Removed.{'' if gone['pairedBy'] else return_}")
