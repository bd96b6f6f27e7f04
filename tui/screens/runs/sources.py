"""The kinds of run that the Runs view lists together. Any module adds one:

    SOURCES["run"] = RunSource("monitor runs", RUNS, RUN, summary, RunPreview, "monitorId", watches=("monitor.ran",))

Its rows and `view.current` then have `kind` "run". `shell.open("run", id)` selects one, and
`shell.open("runs", monitor_id)`, the kind with an s, lists those of one owner. An action for one kind only is
registered on "runs" with `offered=of_kind("run")`. `waterfall.py` and `evidence.py` have parts to build a preview from.
"""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from wayline.service.client.client import Client
from wayline.service.client.service import Data
from wayline.tui.widgets.split_view import Page
from wayline.tui.widgets.view import Part


@dataclass(frozen=True)
class Summary:
    """A run's line in the list."""

    name: str
    state: str
    at: str
    """The timestamp by which its listing is ordered."""
    duration_ms: int | None


@dataclass(frozen=True)
class RunSource:
    title: str
    listing: str
    """As `SplitView.listing`, newest first, with `$search`, `$result`, `$after` and the variable that `owner` names."""
    detail: str
    summary: Callable[[Data], Summary]
    preview: Callable[[], Part]
    owner: str
    watches: tuple[str, ...]
    links: Callable[[Data], Mapping[str, tuple[str, str]]] = lambda run: {}


SOURCES: dict[str, RunSource] = {}


def of_kind(kind: str) -> Callable[[Part], bool]:
    return lambda view: view.current.get("kind") == kind


async def merged_page(client: Client, kinds: list[str], variables: Data, after: dict[str, Page] | None) -> Page:
    """The next rows of all sources in one order. `after` has, for each, the rows that were read but not yet given."""

    async def refill(kind: str) -> Page:
        held = after[kind] if after else None
        if held and (held.rows or not held.next):
            return held
        page = Page.of(await client.get(SOURCES[kind].listing, after=held and held.next, **variables))
        return Page([row | {"kind": kind} for row in page.rows], page.total, page.next)

    pages = dict(zip(kinds, await asyncio.gather(*map(refill, kinds)), strict=True))
    # A source with more to come may still hold anything older than its last row.
    horizon = max((_at(page.rows[-1]) for page in pages.values() if page.next), default="")
    ready = sorted((row for page in pages.values() for row in page.rows if _at(row) >= horizon), key=_at, reverse=True)
    rest = {kind: Page([row for row in it.rows if _at(row) < horizon], it.total, it.next) for kind, it in pages.items()}
    return Page(ready, sum(page.total for page in pages.values()), rest if horizon else None)


def _at(row: Data) -> str:
    return SOURCES[row["kind"]].summary(row).at
