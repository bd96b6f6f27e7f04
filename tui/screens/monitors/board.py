"""Every monitor on one line, the failing and the overdue ones first."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from textual.app import ComposeResult
from textual.content import Content
from typing_extensions import TypedDict

from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.tui.monitors import (
    BOARD,
    MONITOR_PREVIEW,
    TALLY,
    MonitorLine,
    MonitorPreviewReply,
    RecentResult,
    StateOnRunner,
    TallyReply,
)
from wayline.service.core.errors import WaylineError
from wayline.service.core.kinds.events import events_about
from wayline.service.core.text import counted, percentage
from wayline.tui.actions import action
from wayline.tui.coalesced import Coalesced
from wayline.tui.screens.monitors.health import failing_first, health, mark, on_runner, overall, since, sparkline, strip
from wayline.tui.screens.monitors.preview import MonitorPage
from wayline.tui.text import BAD, MUTED, WARN, dotted, duration, fit, line
from wayline.tui.widgets.paced import PacedView
from wayline.tui.widgets.pages import Page, read_page
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.steady import Steady
from wayline.tui.widgets.view import Link, view

_DURATION_WIDTH = 6
_LEAST_WIDTH_FOR_A_NAME = 7
_RUNNERS_NAMED = 2


def _columns(runners: int, recent: int, durations: int, notes: int) -> Sequence[Column]:
    measures = Column("Runners", runners), Column("Recent", recent), Column("Took", durations), Column("Notes", notes)
    return Column("Monitor"), Column("Result", 11), *measures, Column("Uptime", 6)


_COLUMNS_FROM_WIDTH = {156: _columns(28, 20, 27, 32), 106: _columns(16, 11, 13, 24), 0: _columns(7, 6, 4, 17)}


class MonitorFilter(TypedDict, total=False):
    failing: bool
    overdue: bool
    outdated: bool
    runner: str


@view
class MonitorsView(PacedView[MonitorLine, MonitorPreviewReply, MonitorFilter]):
    scope, title, key = "monitors", "Monitors", "5"
    kinds = ("monitor", "monitors")
    watches = events_about("monitor", "maintenance", "runner", "journey")
    list_width = "1fr"
    empty = "No monitors yet. Press 2, then P on a reviewed journey; or put a file in monitors/ and `wayline push`."
    preview: MonitorPage

    DEFAULT_CSS = """
    MonitorsView { layout: vertical; }
    MonitorsView > #tally { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    MonitorsView > #list { height: 3fr; }
    MonitorsView > #preview { height: 2fr; }
    MonitorsView > #preview:focus-within { height: 9fr; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._banner = Steady(id="tally")
        self._counter = Coalesced(self, self._count_all)
        self._tally: TallyReply | None = None
        self._counted_at = ""

    def compose(self) -> ComposeResult:
        yield self._banner
        yield from super().compose()

    @property
    def columns(self) -> Sequence[Column]:  # type: ignore[override]
        return next(columns for width, columns in _COLUMNS_FROM_WIDTH.items() if width <= self.rows.row_width)

    @property
    def _height(self) -> int:
        return super()._height * 3 // 5 if self.can_split else super()._height  # the preview has the rest

    def cells(self, row: MonitorLine) -> Sequence[Content | str]:
        runners, recent, durations = (column.width for column in self.columns[2:5])
        runs = row["recentResults"]
        results = _by_runner(row, runners), strip(runs[-recent:]), _durations(runs, durations)
        return row["name"], health(overall(row)), *results, _notes(row), _uptime(row)

    def make_preview(self) -> MonitorPage:
        return MonitorPage()

    async def facets(self) -> Mapping[str, MonitorFilter]:
        if not self._tally:
            await self._count_all()
        facets: dict[str, MonitorFilter] = {
            "failing": {"failing": True},
            "overdue": {"overdue": True},
            "outdated": {"outdated": True},
        }
        if self._tally:
            for runner in self._tally["runners"]["nodes"]:
                facets[f"on {runner['name']}"] = {"runner": runner["id"]}
        return facets

    async def first_page(self) -> Page[MonitorLine]:
        return await read_page(self.client, lambda: BOARD(search=self.search, first=self.page_size, **self.filter))

    async def fetch(self, kind: str, id: str) -> MonitorPreviewReply:
        return await self.client.get(MONITOR_PREVIEW(id=id))

    def permissions(self) -> Sequence[ActionState]:
        return self.subject["actions"]

    async def idle(self) -> None:
        await self._counter.done()
        await super().idle()

    def reload_now(self) -> None:
        super().reload_now()
        self._counter.request()

    async def reveal(self, kind: str, id: str) -> None:
        """Selects a monitor. The kind `monitors` lists the monitors of the runner with this id."""
        if kind == "monitor":
            return await super().reveal(kind, id)
        labels = (label for label, facet in (await self.facets()).items() if facet.get("runner") == id)
        return self.list_only({next(labels, "on one runner"): {"runner": id}})

    def links(self) -> Mapping[str, Link]:
        states, source = self.subject["states"], self.subject["source"]
        links = _run_links(states)
        if source and source["journey"]:
            links["Its journey"] = ("journey", source["journey"]["id"])
        for state in states:
            runner = state["runner"]
            links[f"Runner {runner['name']}"] = ("runner", runner["id"])
        return links

    async def _count_all(self) -> None:
        try:
            self._tally = await self.client.get(TALLY())
            self._counted_at = datetime.now(UTC).isoformat()
            self._banner.update(_tally(self._tally), layout=False)
        except WaylineError:
            if self._tally:
                old = line(f"! Nothing heard {since(self._counted_at)}; it was then:", f"bold {WARN}")
                self._banner.update(old + " " + _tally(self._tally), layout=False)
            if self.current:
                await self.preview.present(self.current)


@action(
    MonitorsView, "tab", "Show how it does on each runner", offered=lambda board: not board.in_preview, label="details"
)
def show_details(board: MonitorsView) -> None:
    board.focus_preview()


def _run_links(states: Sequence[StateOnRunner]) -> dict[str, Link]:
    """A link to the latest run on each runner, failing runners first."""
    links = {}
    for state in failing_first(states):
        if state["runId"]:
            which = "failing" if state["failingSince"] else "latest"
            links[f"Its {which} run on {state['runner']['name']}"] = ("run", state["runId"])
    return links


def _by_runner(monitor: MonitorLine, width: int) -> Content:
    """Each runner's result, shortened to fit the column."""
    results = [on_runner(state) for state in monitor["states"]]
    names = [state["runner"]["name"] for state in monitor["states"]]
    named = [mark(result) + " " + line(name) for result, name in zip(results, names, strict=True)]
    whole = Content(" ").join(named)
    if whole.cell_length <= width:
        return whole
    share = (width + 1) // len(named) - 1
    if share >= _LEAST_WIDTH_FOR_A_NAME:
        return Content(" ").join(fit(entry, share) for entry in named)
    if len(results) > width:  # the end will be cut off, so the passes go there
        results.sort(key=lambda result: result == "PASSED")
    return Content().join(map(mark, results))


def _durations(runs: Sequence[RecentResult], width: int) -> Content:
    if width < 2 * _DURATION_WIDTH or not runs:
        return sparkline(runs[-width:])
    bars = width - _DURATION_WIDTH - 1
    return fit(sparkline(runs[-bars:]), bars) + " " + line(duration(runs[-1]["durationMs"]), MUTED)


def _uptime(monitor: MonitorLine) -> Content:
    """The uptime of the last 30 days, or nothing while it is unknown."""
    share = monitor["uptime"]["uptime"]
    return Content() if share is None else line(percentage(share), MUTED if share == 1 else WARN)


def _notes(monitor: MonitorLine) -> Content:
    runners = [state["runner"] for state in monitor["states"]]
    notes = []
    if monitor["failingSince"]:
        notes.append(line(since(monitor["failingSince"]), BAD))
    if monitor["maintenanceUntil"]:
        notes.append(line("maintenance", MUTED))
    if monitor["status"] == "NO_RUNNER":
        notes.append(line("selects nobody", WARN))
    if monitor["source"] and monitor["source"]["outdated"]:
        notes.append(line("outdated", WARN))
    if any(runner["overloaded"] for runner in runners):
        notes.append(line("overload", WARN))
    if any(runner["status"] == "SILENT" for runner in runners):
        notes.append(line("runner silent", WARN))
    return dotted(*notes)


def _tally(counts: TallyReply) -> Content:
    total = counts["all"]["totalCount"]
    failing = counts["failing"]["totalCount"]
    overdue = counts["overdue"]["totalCount"]
    outdated = counts["outdated"]["totalCount"]
    runners = counts["runners"]["nodes"]
    troubled = {
        "silent": [runner["name"] for runner in runners if runner["status"] == "SILENT"],
        "degraded": [runner["name"] for runner in runners if runner["status"] == "DEGRADED"],
        "overloaded": [runner["name"] for runner in runners if runner["overloaded"]],
    }
    return dotted(
        line(f"✗ {failing:,} of {total:,} failing", f"bold {BAD}") if failing else f"0 of {total:,} failing",
        line(f"? {overdue:,} overdue", f"bold {WARN}") if overdue else None,
        line(f"{outdated:,} outdated", WARN) if outdated else None,
        line(counted(len(runners), "runner"), MUTED if runners else WARN),
        *(line(f"! {_some(names)} {trouble}", WARN) for trouble, names in troubled.items() if names),
    )


def _some(names: Sequence[str]) -> str:
    return ", ".join(names) if len(names) <= _RUNNERS_NAMED else f"{len(names):,}"
