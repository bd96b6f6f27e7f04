"""The hosts that run monitors."""

from collections.abc import Iterator, Mapping, Sequence

from textual.content import Content

from wayline.service.client.operations.runners import RUNNER_REMOVE
from wayline.service.client.operations.tui.runners import RUNNER_LIST, RUNNER_PREVIEW
from wayline.service.client.service import Data
from wayline.service.core.text import counted
from wayline.tui.actions import action, refusal_of
from wayline.tui.cli.labels import show_labels
from wayline.tui.cli.output import short
from wayline.tui.screens.exploration.actions import explore
from wayline.tui.screens.monitors.health import facts, health, on_runner
from wayline.tui.screens.monitors.runs import open_runs
from wayline.tui.text import BAD, MUTED, WARN, dotted, fit, heading, line, lines, when
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.paced import PacedView
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.view import view


class RunnerPage(Document):
    async def describe(self, runner: Data) -> Content:
        seen = line(f"checked in {when(runner['seenAt'])}", MUTED)
        top = dotted(line(runner["name"], "bold"), health(runner["status"]), seen)
        return lines([top, *_troubles(runner), Content(), *facts(_facts(runner)), *_monitors(runner)])


@view
class RunnersView(PacedView):
    scope, title, key = "runners", "Runners", "7"
    kinds, watches = ("runner",), ("runner.", "monitor.", "exploration.")
    listing, list_width = RUNNER_LIST, "45%"
    columns = (
        Column("Runner"),
        Column("Health", 10),
        Column("Load", 7),
        Column("Monitors", 8),
        Column("Labels", 30, 72),
    )
    empty = "No runner has checked in. `wayline runner` starts one, on any host."

    def cells(self, row: Data) -> Sequence[Content | str]:
        load = line(f"{row['load']:.2f} !", WARN) if row["overloaded"] else f"{row['load']:.2f}"
        return row["name"], health(row["status"]), load, f"{row['monitorCount']:,}", show_labels(row["labels"])

    def make_preview(self) -> RunnerPage:
        return RunnerPage()

    async def read(self, row: Data) -> Data:
        found = await self.client.query(RUNNER_PREVIEW, id=row["id"])
        return {**found["runner"], "monitors": found["failing"]["nodes"] + found["others"]["nodes"]}

    def links(self) -> Mapping[str, tuple[str, str]]:
        return {f"Monitor {it['name']}": ("monitor", it["id"]) for it in self.current["monitors"]}


def _troubles(runner: Data) -> Iterator[Content]:
    if runner["status"] == "SILENT":
        yield line("✗ It no longer checks in. On its host, `wayline runner status` tells why.", BAD)
    yield from (line(f"! {problem}", WARN) for problem in runner["problems"])
    if runner["overloaded"]:
        remedy = "Shorten timeouts, lengthen intervals, or raise its concurrency."
        yield line(f"! Overloaded, so it may skip runs. {remedy}", WARN)


def _facts(runner: Data) -> dict[str, Content | str | None]:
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
        "Exploration": _places(runner) if runner["explore"] else "not allowed",
        "Paired": f"only for {runner['pairedBy']}; it runs no monitors" if runner["pairedBy"] else None,
    }


def _places(runner: Data) -> str:
    return f"allowed, with {runner['openSessions']} of {counted(runner['exploreSessions'], 'session')} open"


def _monitors(runner: Data) -> Iterator[Content]:
    yield heading("Monitors")
    for monitor in runner["monitors"]:
        here = (it for it in monitor["states"] if it["runner"]["id"] == runner["id"])
        yield from (fit(health(on_runner(it)), 10) + line(monitor["name"]) for it in here)
    if not runner["monitors"]:
        yield line("No monitor selects it.", MUTED)
    elif (more := runner["monitorCount"] - len(runner["monitors"])) > 0:
        yield line(f"And {more:,} more. Press m for all of them.", MUTED)


@action(
    "runners",
    "enter",
    "Explore a page on it",
    writes=True,
    offered=lambda it: it.current.get("explore"),
    why_not=lambda it: None if it.current["openSessions"] else refusal_of(it.current, "explore"),
)
async def explore_on(runners: RunnersView) -> None:
    """A full runner may hold the user's own session, to which this returns."""
    await explore(runners.shell, runners.current["name"])


@action("runners", "m", "List its monitors", label="monitors")
async def list_monitors(runners: RunnersView) -> None:
    await runners.shell.open("monitors", runners.current["id"])


@action("runners", "r", "List its runs", label="runs")
async def list_runs(runners: RunnersView) -> None:
    await open_runs(runners.shell, "runner", runners.current)


@action(
    "runners",
    "x",
    "Remove the runner",
    writes=True,
    needs="remove",
    confirm=lambda it: f"Take {it.current['name']} off the lists and out of the metrics? Its runs stay.",
)
async def remove(runners: RunnersView) -> None:
    gone = (await runners.client.mutate(RUNNER_REMOVE, id=runners.current["id"]))["runner"]
    runners.reload_now()
    return_ = f" It comes back if it checks in again, unless you run `wayline token revoke {gone['name']}`."
    runners.shell.say(f"Removed.{'' if gone['pairedBy'] else return_}")
