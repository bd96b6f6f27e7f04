"""The list of runs, and the preview that belongs to the selected one's kind."""

from collections.abc import Mapping, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.content import Content

from wayline.service.client.service import Data
from wayline.tui.screens.runs.sources import SOURCES, merged_page
from wayline.tui.text import MUTED, duration, lately, line, status, words
from wayline.tui.widgets.paced import PacedView
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.split_view import Facets, Page
from wayline.tui.widgets.view import Part, view


class ByKind(Part):
    def __init__(self) -> None:
        super().__init__()
        self.previews = {kind: source.preview() for kind, source in SOURCES.items()}

    def compose(self) -> ComposeResult:
        yield from self.previews.values()

    async def show(self, run: Data) -> None:
        for kind, preview in self.previews.items():
            preview.display = kind == run["kind"]
        await self.previews[run["kind"]].present(run)


@view
class RunsView(PacedView):
    scope, title, key = "runs", "Runs", "6"
    list_width, shortest_rest = "38%", 0.25
    columns = (Column("Run"), Column("Result", 10), Column("Took", 6, needs=56), Column("When", 6))
    empty = "Nothing has run yet. Press 2, then r on an approved journey."
    preview: ByKind

    @classmethod
    def opens(cls, kind: str) -> bool:
        return kind.removesuffix("s") in SOURCES

    @property
    def watches(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(prefix for kind in self._kinds() for prefix in SOURCES[kind].watches)

    def cells(self, row: Data) -> Sequence[Content | str]:
        it = SOURCES[row["kind"]].summary(row)
        return it.name, status(it.state), duration(it.duration_ms), line(lately(it.at), MUTED)

    def make_preview(self) -> ByKind:
        return ByKind()

    async def facets(self) -> Facets:
        results = {words(it): ("result", it) for it in ("PASSED", "FAILED", "ERROR")}
        return results | {source.title: ("kind", kind) for kind, source in SOURCES.items()}

    async def page(self, after: Any) -> Page:
        return await merged_page(self.client, self._kinds(), self.variables | {"first": self.page_size}, after)

    async def read(self, row: Data) -> Data:
        detail: Data = await self.client.get(SOURCES[row["kind"]].detail, id=row["id"])
        return detail | {"kind": row["kind"]}

    async def reveal(self, kind: str, id: str) -> None:
        if kind in SOURCES:
            return await super().reveal(kind, id)
        owner = SOURCES[kind.removesuffix("s")].owner
        return self.list_only({f"of one {owner.removesuffix('Id')}": (owner, id)})

    def links(self) -> Mapping[str, tuple[str, str]]:
        return SOURCES[self.current["kind"]].links(self.current)

    def _kinds(self) -> list[str]:
        owned = [kind for kind, source in SOURCES.items() if source.owner in self.variables]
        return owned or [kind for kind in SOURCES if self.variables.get("kind", kind) == kind]
