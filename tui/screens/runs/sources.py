"""The two kinds of row that the Runs view lists together: runs of monitors, and executions of journeys.

`shell.open("run", id)` selects one run, and `shell.open("runs", monitor_id)` lists those of one monitor. The kinds
"execution" and "executions" do the same for a journey.
"""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operations.schema_types import Result
from wayline.service.client.operations.tui.executions import ExecutionLine, ExecutionPreviewReply
from wayline.service.client.operations.tui.monitors import RunLine, RunPreviewReply
from wayline.tui.widgets.pages import Page

RunKind = Literal["run", "execution"]
TITLES: dict[RunKind, str] = {"run": "monitor runs", "execution": "journey runs"}


class RunItem(RunLine):
    kind: ReadOnly[Literal["run"]]


class ExecutionItem(ExecutionLine):
    kind: ReadOnly[Literal["execution"]]


class FullRun(RunPreviewReply):
    kind: ReadOnly[Literal["run"]]


class FullExecution(ExecutionPreviewReply):
    kind: ReadOnly[Literal["execution"]]


RunsRow = RunItem | ExecutionItem
RunsDetail = FullRun | FullExecution


class RunsFilter(TypedDict, total=False):
    kind: RunKind
    result: Result
    monitorId: str
    runnerId: str
    journeyId: str


@dataclass(frozen=True)
class Summary:
    """What the list shows of a run or an execution."""

    name: str
    state: str
    at: str
    """The timestamp by which its listing is ordered."""
    duration_ms: int | None


def summary_of(row: RunsRow) -> Summary:
    if row["kind"] == "run":
        name = f"{row['monitor']['name']} · {row['runner']['name']}"
        return Summary(name, row["result"], row["startedAt"], row["durationMs"])
    return Summary(row["journey"]["name"], row["result"] or row["status"], row["createdAt"], row["durationMs"])


async def merged_page(sources: Sequence[Awaitable[Page[RunsRow]]]) -> Page[RunsRow]:
    """The next rows of several lists in one order, newest first. Rows that must wait are kept for the next page."""
    pages = await asyncio.gather(*sources)
    # A source with more to come may still hold anything older than its last row.
    horizon = max((_at(page.rows[-1]) for page in pages if page.read_next), default="")
    ready = [row for page in pages for row in page.rows if _at(row) >= horizon]
    ready.sort(key=_at, reverse=True)
    waiting = [replace(page, rows=[row for row in page.rows if _at(row) < horizon]) for page in pages]

    async def read_next() -> Page[RunsRow]:
        return await merged_page([_refilled(page) for page in waiting])

    return Page(ready, sum(page.total for page in pages), read_next if horizon else None)


async def _refilled(page: Page[RunsRow]) -> Page[RunsRow]:
    if page.rows or not page.read_next:
        return page
    return await page.read_next()


def _at(row: RunsRow) -> str:
    return summary_of(row).at
