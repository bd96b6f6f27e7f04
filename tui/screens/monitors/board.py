"""Every monitor on one line, the failing and the overdue ones first."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from textual.app import ComposeResult
from textual.content import Content

from wayline.service.client.operations.tui.monitors import BOARD, MONITOR_PREVIEW, TALLY
from wayline.service.client.service import Data
from wayline.service.core.errors import WaylineError
from wayline.service.core.text import counted
from wayline.tui.actions import action
from wayline.tui.coalesced import Coalesced
from wayline.tui.screens.monitors.health import health, mark, on_runner, overall, since, sparkline, strip
from wayline.tui.screens.monitors.preview import MonitorPage
from wayline.tui.text import BAD, MUTED, WARN, dotted, duration, fit, line
from wayline.tui.widgets.paced import PacedView
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.split_view import Facets
from wayline.tui.widgets.steady import Steady
from wayline.tui.widgets.view import view

_TOOK, _SHORTEST_NAMED = 6, 7
_RUNNERS_NAMED = 2


def _columns(runners: int, recent: int, durations: int, notes: int) -> Sequence[Column]:
    measures = Column("Runners", runners), Column("Recent", recent), Column("Took", durations), Column("Notes", notes)
    return Column("Monitor"), Column("Result", 11), *measures


_COLUMNS_FROM_WIDTH = {156: _columns(32, 20, 27, 36), 106: _columns(16, 14, 15, 27), 0: _columns(7, 8, 8, 19)}


@view
class MonitorsView(PacedView):
    scope, title, key = "monitors", "Monitors", "5"
    kinds, watches = ("monitor", "monitors"), ("monitor.", "runner.", "journey.")
    listing, detail, list_width = BOARD, MONITOR_PREVIEW, "1fr"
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
        self._banner, self._counter = Steady(id="tally"), Coalesced(self, self._count_all)
        self._tally: Data = {}
        self._counted_at = ""

    def compose(self) -> ComposeResult:
        yield self._banner
        yield from super().compose()

    @property
    def columns(self) -> Sequence[Column]:  # type: ignore[override]
        return next(it for width, it in _COLUMNS_FROM_WIDTH.items() if width <= self.rows.row_width)

    @property
    def _height(self) -> int:
        return super()._height * 3 // 5 if self.can_split else super()._height  # the preview has the rest

    def cells(self, row: Data) -> Sequence[Content | str]:
        runners, recent, durations = (it.width for it in self.columns[2:5])
        runs = row["recentResults"]
        results = _by_runner(row, runners), strip(runs[-recent:]), _durations(runs, durations)
        return row["name"], health(overall(row)), *results, _notes(row)

    def make_preview(self) -> MonitorPage:
        return MonitorPage()

    async def facets(self) -> Facets:
        if not self._tally:
            await self._count_all()
        runners = self._tally["runners"]["nodes"] if self._tally else ()
        on_runners = {f"on {it['name']}": ("runner", it["id"]) for it in runners}
        return {it: (it, True) for it in ("failing", "overdue", "outdated")} | on_runners

    async def idle(self) -> None:
        await self._counter.done()
        await super().idle()

    def reload_now(self) -> None:
        super().reload_now()
        self._counter.request()

    async def reveal(self, kind: str, id: str) -> None:
        """`monitors` lists those of one runner."""
        if kind == "monitor":
            return await super().reveal(kind, id)
        labels = (label for label, facet in (await self.facets()).items() if facet == ("runner", id))
        return self.list_only({next(labels, "on one runner"): ("runner", id)})

    def links(self) -> Mapping[str, tuple[str, str]]:
        states, source = self.current["states"], self.current["source"]
        runs = {
            f"Its {'failing' if it['failingSince'] else 'latest'} run on {it['runner']['name']}": ("run", it["runId"])
            for it in sorted(states, key=lambda it: not it["failingSince"])
            if it["runId"]
        }
        journey = {"Its journey": ("journey", source["journey"]["id"])} if source and source["journey"] else {}
        return runs | journey | {f"Runner {it['runner']['name']}": ("runner", it["runner"]["id"]) for it in states}

    async def _count_all(self) -> None:
        try:
            self._tally, self._counted_at = await self.client.query(TALLY), datetime.now(UTC).isoformat()
            self._banner.update(_tally(self._tally), layout=False)
        except WaylineError:
            if self._tally:
                old = line(f"! Nothing heard {since(self._counted_at)}; it was then:", f"bold {WARN}")
                self._banner.update(old + " " + _tally(self._tally), layout=False)
            if self.current:
                await self.preview.present(self.current)


@action("monitors", "tab", "Show how it does on each runner", offered=lambda it: not it.in_preview, label="details")
def show_details(board: MonitorsView) -> None:
    board.focus_preview()


def _by_runner(monitor: Data, width: int) -> Content:
    """With as much of their names as fits. Where not even the signs do, the passes go last."""
    results = [(on_runner(it), it["runner"]["name"]) for it in monitor["states"]]
    named = [mark(result) + " " + line(name) for result, name in results]
    if (whole := Content(" ").join(named)).cell_length <= width:
        return whole
    if (share := (width + 1) // len(named) - 1) >= _SHORTEST_NAMED:
        return Content(" ").join(fit(it, share) for it in named)
    if len(results) > width:
        results.sort(key=lambda it: it[0] == "PASSED")
    return Content().join(mark(result) for result, _ in results)


def _durations(runs: Sequence[Data], width: int) -> Content:
    if width < 2 * _TOOK or not runs:
        return sparkline(runs[-width:])
    bars = width - _TOOK - 1
    return fit(sparkline(runs[-bars:]), bars) + " " + line(duration(runs[-1]["durationMs"]), MUTED)


def _notes(monitor: Data) -> Content:
    runners = [it["runner"] for it in monitor["states"]]
    notes = [
        (monitor["failingSince"] and since(monitor["failingSince"]), BAD),
        (monitor["status"] == "NO_RUNNER" and "selects nobody", WARN),
        (monitor["source"] and monitor["source"]["outdated"] and "outdated", WARN),
        (any(it["overloaded"] for it in runners) and "overload", WARN),
        (any(it["status"] == "SILENT" for it in runners) and "runner silent", WARN),
    ]
    return dotted(*(line(text, colour) for text, colour in notes if text))


def _tally(counts: Data) -> Content:
    total, failing, overdue, outdated = (counts[it]["totalCount"] for it in ("all", "failing", "overdue", "outdated"))
    runners = counts["runners"]["nodes"]
    troubled = {
        "silent": [it["name"] for it in runners if it["status"] == "SILENT"],
        "degraded": [it["name"] for it in runners if it["status"] == "DEGRADED"],
        "overloaded": [it["name"] for it in runners if it["overloaded"]],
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
