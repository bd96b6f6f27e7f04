"""The list of runs, and the preview that belongs to the selected one's kind."""

from collections.abc import Mapping, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.schema_types import Result
from wayline.service.client.operations.tui.executions import EXECUTION_LIST, EXECUTION_PREVIEW
from wayline.service.client.operations.tui.monitors import RUN_LIST, RUN_PREVIEW
from wayline.service.core.errors import Refused
from wayline.service.core.kinds.events import EventKind, events_about
from wayline.tui.screens.runs.executions import EXECUTION_TABS, execution_heading, execution_links
from wayline.tui.screens.runs.monitor_runs import RUN_TABS, run_heading, run_links
from wayline.tui.screens.runs.sources import (
    TITLES,
    ExecutionItem,
    FullExecution,
    FullRun,
    RunItem,
    RunKind,
    RunsDetail,
    RunsFilter,
    RunsRow,
    merged_page,
    summary_of,
)
from wayline.tui.text import MUTED, duration, lately, line, status, words
from wayline.tui.widgets.paced import PacedView
from wayline.tui.widgets.pages import Page, next_cursor
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.tabs import Tabbed
from wayline.tui.widgets.view import Link, Preview, view

_WATCHED: dict[RunKind, frozenset[EventKind]] = {
    "run": frozenset({EventKind.MONITOR_RAN}),
    "execution": events_about("execution", "job"),
}


class ByKind(Preview[RunsDetail]):
    """Shows the tabs of a run or those of an execution, whichever is selected."""

    def __init__(self) -> None:
        super().__init__()
        self.of_run = Tabbed(RUN_TABS, run_heading)
        self.of_execution = Tabbed(EXECUTION_TABS, execution_heading)

    def compose(self) -> ComposeResult:
        yield from (self.of_run, self.of_execution)

    async def show(self, subject: RunsDetail) -> None:
        self.of_run.display = subject["kind"] == "run"
        self.of_execution.display = subject["kind"] == "execution"
        if subject["kind"] == "run":
            await self.of_run.present(subject)
        else:
            await self.of_execution.present(subject)


@view
class RunsView(PacedView[RunsRow, RunsDetail, RunsFilter]):
    kinds = ("run", "runs", "execution", "executions")
    scope, title, key = "runs", "Runs", "6"
    list_width, shortest_rest = "38%", 0.25
    columns = (Column("Run"), Column("Result", 10), Column("Took", 6, needs=56), Column("When", 6))
    empty = "Nothing has run yet. Press 2, then r on an approved journey."
    preview: ByKind

    @property
    def shows_execution(self) -> bool:
        return self.current is not None and self.current["kind"] == "execution"

    @property
    def execution(self) -> FullExecution:
        """The selected execution, for an action that is offered only on one."""
        subject = self.subject
        if subject["kind"] != "execution":
            raise Refused("that does not apply to what is selected")
        return subject

    @property
    def watches(self) -> frozenset[EventKind]:  # type: ignore[override]
        return frozenset(event for kind in self._kinds() for event in _WATCHED[kind])

    def cells(self, row: RunsRow) -> Sequence[Content | str]:
        summary = summary_of(row)
        return summary.name, status(summary.state), duration(summary.duration_ms), line(lately(summary.at), MUTED)

    def make_preview(self) -> ByKind:
        return ByKind()

    async def facets(self) -> Mapping[str, RunsFilter]:
        results: list[Result] = ["PASSED", "FAILED", "ERROR"]
        facets: dict[str, RunsFilter] = {words(result): {"result": result} for result in results}
        for kind, title in TITLES.items():
            facets[title] = {"kind": kind}
        return facets

    async def first_page(self) -> Page[RunsRow]:
        return await merged_page([self._runs() if kind == "run" else self._executions() for kind in self._kinds()])

    async def read(self, row: RunsRow) -> RunsDetail:
        return await self.fetch(row["kind"], row["id"])

    async def fetch(self, kind: str, id: str) -> RunsDetail:
        if kind == "run":
            run = await self.client.get(RUN_PREVIEW(id=id))
            return FullRun(**run, kind="run")
        execution = await self.client.get(EXECUTION_PREVIEW(id=id))
        return FullExecution(**execution, kind="execution")

    async def reveal(self, kind: str, id: str) -> None:
        if kind == "runs":
            self.list_only({"of one monitor": {"monitorId": id}})
        elif kind == "executions":
            self.list_only({"of one journey": {"journeyId": id}})
        else:
            await super().reveal(kind, id)

    def permissions(self) -> Sequence[ActionState]:
        return self.execution["actions"] if self.shows_execution else ()

    def links(self) -> Mapping[str, Link]:
        subject = self.subject
        return run_links(subject) if subject["kind"] == "run" else execution_links(subject)

    async def _runs(self, cursor: str | None = None) -> Page[RunsRow]:
        chosen = self.filter
        call = RUN_LIST(
            search=self.search,
            result=chosen.get("result"),
            monitorId=chosen.get("monitorId"),
            runnerId=chosen.get("runnerId"),
            first=self.page_size,
        )
        found = await self.client.get(call.after(cursor))
        rows = [RunItem(**run, kind="run") for run in found["nodes"]]
        cursor = next_cursor(found["pageInfo"])
        return Page(rows, found["totalCount"], partial(self._runs, cursor) if cursor else None)

    async def _executions(self, cursor: str | None = None) -> Page[RunsRow]:
        chosen = self.filter
        call = EXECUTION_LIST(
            search=self.search, result=chosen.get("result"), journeyId=chosen.get("journeyId"), first=self.page_size
        )
        found = await self.client.get(call.after(cursor))
        rows = [ExecutionItem(**execution, kind="execution") for execution in found["nodes"]]
        cursor = next_cursor(found["pageInfo"])
        return Page(rows, found["totalCount"], partial(self._executions, cursor) if cursor else None)

    def _kinds(self) -> list[RunKind]:
        """The kinds of row that the filters let through."""
        chosen = self.filter
        if "monitorId" in chosen:
            return ["run"]
        if "journeyId" in chosen:
            return ["execution"]
        return [chosen["kind"]] if "kind" in chosen else list(TITLES)
