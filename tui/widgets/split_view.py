"""A list with a preview of its selected row: most views are one. `screens/jobs.py` is a short example.

A subclass names its `columns`, `listing` and `detail`, and writes `cells` and `make_preview`. It gets paging as the
cursor nears the end, `/` and `F` filters on the server, live reloads that never move the selection, and one pane
at a time on a narrow terminal.
"""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input

from wayline.service.client.failures import Unreachable
from wayline.service.client.service import Data
from wayline.service.core.errors import NotFound, WaylineError
from wayline.tui.coalesced import Coalesced
from wayline.tui.text import BAD, MUTED, WARN, dotted, line, plain
from wayline.tui.widgets.pages import Page as Page
from wayline.tui.widgets.pages import Pages
from wayline.tui.widgets.rows import Column, Rows, column_titles, in_columns
from wayline.tui.widgets.steady import Steady
from wayline.tui.widgets.view import Part, View

Facets = Mapping[str, tuple[str, object]]
"""By its label, the variable that a filter sets and the value that it gives it."""

_READ_AHEAD = 10
_LARGEST_PAGE = 200
_AROUND_THE_LIST = 6
_MOST_CRUMBS = 3
_ONE_PANE_BELOW = 110


class SplitView(View):
    columns: ClassVar[Sequence[Column]]
    listing: ClassVar[str]
    """A query with `$search`, `$first`, `$after` and those of the facets, for `nodes { id … } totalCount pageInfo`."""
    detail: ClassVar[str | None] = None
    """A query with `$id`, for all that a row has and what the preview and the actions need. None: the row is all."""
    empty: ClassVar[str]
    """Names the key or command that fills the view."""
    list_width: ClassVar[str] = "40%"
    selection_outlives_row: ClassVar[bool] = True
    """A selected row that no longer belongs in the list stays there until the user has left it."""

    DEFAULT_CSS = """
    SplitView { layout: horizontal; }
    SplitView > .pane { height: 1fr; width: 1fr; border: round $foreground 25%; border-title-color: $text-muted; }
    SplitView > .pane:focus-within { border: round $primary; border-title-color: $text; border-title-style: bold; }
    SplitView > .pane:ansi { border: round $foreground; }
    SplitView > .pane:ansi:focus-within { border: heavy $primary; }
    SplitView > #list { border-subtitle-color: $text-muted; }
    SplitView > #preview { padding: 0 1; }
    SplitView #titles { height: 1; padding-left: 1; text-wrap: nowrap; }
    SplitView .filter, SplitView .filter:focus { padding-left: 1; }
    SplitView #notice { padding: 1 2; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.search = ""
        self.chosen: dict[str, tuple[str, object]] = {}
        """The facets in force."""
        self.rows = Rows(lambda row, width: in_columns(self.columns, self.cells(row), width), moved=self._moved)
        self.preview = self.make_preview()
        self._holds = 0
        self._left, self._right = Vertical(id="list", classes="pane"), Vertical(id="preview", classes="pane")
        self._titles, self._notice = Steady(id="titles"), Steady(id="notice")
        self._input = Input(placeholder="Type to filter", compact=True, select_on_focus=False, classes="filter")
        self._loaded: Pages | None = None
        self._failure: WaylineError | None = None
        self._resume_at: Data = {}
        self._zoomed = False
        self._borders: object = None
        self._jump_to, self._outdated, self._in_preview = 0, True, False
        self._lister, self._reader = Coalesced(self, self._list), Coalesced(self, self._read)

    def cells(self, row: Data) -> Sequence[Content | str]:
        """One for each column. A `str` is made safe."""
        raise NotImplementedError

    def make_preview(self) -> Part:
        raise NotImplementedError

    async def facets(self) -> Facets:
        """What `F` offers."""
        return {}

    def first_choice(self, rows: Sequence[Data]) -> Data:
        """The row to select when the view opens or its filter changes."""
        return rows[0]

    async def page(self, after: Any) -> Page:
        return Page.of(await self.client.get(self.listing, first=self.page_size, after=after, **self.variables))

    async def read(self, row: Data) -> Data:
        return row | await self.client.get(self.detail, id=row["id"]) if self.detail else row

    async def activate(self) -> None:
        """What `enter` does on a row."""
        self.focus_preview()

    @property
    def variables(self) -> Data:
        return {"search": self.search, **dict(self.chosen.values())}

    @property
    def page_size(self) -> int:
        """What fills the list's pane, since a view opens as fast as its first page comes."""
        return _LARGEST_PAGE if self._jump_to else min(self._height, _LARGEST_PAGE)

    @property
    def filtered(self) -> bool:
        return bool(self.search or self.chosen)

    @property
    def can_split(self) -> bool:
        return self.app.size.width >= _ONE_PANE_BELOW

    @property
    def listed(self) -> bool:
        return self._loaded is not None

    @property
    def in_preview(self) -> bool:
        return self._in_preview

    def compose(self) -> ComposeResult:
        with self._left:
            yield from (self._titles, self._notice, self.rows, self._input)
        with self._right:
            yield self.preview

    def on_mount(self) -> None:
        self._input.display = self.preview.display = False
        self.watch(self.rows, "scroll_y", self._read_on, init=False)
        self._arrange()

    def on_resize(self) -> None:
        self._arrange()
        self._read_on()

    def on_descendant_focus(self, _: events.DescendantFocus) -> None:
        if self.screen.focused and self in self.screen.focused.ancestors:
            self._in_preview = self._right in self.screen.focused.ancestors
            self._arrange()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input is self._input and event.value.strip() != self.search:
            self.search = event.value.strip()
            self.restart()

    def reload(self) -> None:
        self._outdated = True
        self._lister.request()
        self._reader.request()

    def restart(self) -> None:
        """Lists from the top, as after a change of filter."""
        self._loaded = None
        self._lister.request()
        self._describe()

    def list_only(self, facets: Facets) -> None:
        """In place of any filter: for a link to a list."""
        self.search, self.chosen, self._input.value = "", dict(facets), ""
        self.restart()
        self.focus_list()

    async def settled(self) -> None:
        if not self.listed:
            await self._lister.done()
        if self.current.get("id") != self.rows.selected.get("id"):
            await self._reader.done()

    async def idle(self) -> None:
        """Returns once nothing is being read."""
        while self._lister.busy or self._reader.busy:
            await self._lister.done()
            await self._reader.done()

    async def load_more(self, count: int) -> None:
        self._jump_to = len(self.rows.rows) + count
        self._lister.request()
        await self._lister.done()
        self._jump_to = 0

    async def reveal(self, kind: str, id: str) -> None:
        await self.settled()
        await self.select(await self.read({"id": id, "kind": kind}))
        self.focus_preview()

    async def select(self, detail: Data) -> None:
        """Selects an object that was read in full, whether or not the list holds it."""
        self._put(detail)
        await self.set_current(detail)

    async def set_current(self, detail: Data) -> None:
        self.current = detail
        self.preview.display = bool(detail)
        if detail:
            self.rows.update(detail)
            await self.preview.present(detail)
        self.shell.show_keys()

    @asynccontextmanager
    async def showing(self, ahead: Data) -> AsyncIterator[None]:
        """Shows `current` with these fields while the block mutates it, and as it was if the service refuses."""
        before = self.current
        self._holds += 1
        try:
            await self.set_current(before | ahead)
            yield
        except WaylineError:
            if self.current.get("id") == before["id"]:
                await self.set_current(before)
            raise
        finally:
            self._holds -= 1

    def place(self) -> object:
        return self.rows.selected, self._in_preview, self.search, dict(self.chosen)

    def return_to(self, place: Any) -> None:
        row, self._in_preview, search, chosen = place
        if (search, chosen) != (self.search, self.chosen):  # a later link led through this view too
            self.search, self.chosen, self._input.value, self._resume_at = search, chosen, search, row
            self.restart()
        elif row:
            self._put(row)
        self.focus_inside()

    def back(self) -> bool:
        if self._in_preview:
            self.focus_list()
        elif self.search or self._input.has_focus:
            self._input.value = ""
            self.focus_list()
        elif self.chosen:
            self.chosen = {}
            self.restart()
        else:
            return False
        return True

    def focus_inside(self) -> None:
        self.focus_preview() if self._in_preview and self.current else self.focus_list()

    def focus_list(self) -> None:
        self._in_preview, self._input.display = False, False
        self._arrange()
        self.screen.set_focus(self.rows)

    def focus_preview(self) -> None:
        if self.current:
            self._in_preview = True
            self._arrange()
            self.preview.focus_inside()

    def zoom(self) -> None:
        self._zoomed = not self._zoomed
        self._arrange()

    def focus_filter(self) -> None:
        self.focus_list()
        self._input.display = True
        self.screen.set_focus(self._input)
        self.shell.show_keys()

    def _put(self, row: Data) -> None:
        listed = self.rows.index_of(row["id"]) is not None
        self.rows.replace(self.rows.rows if listed else [row, *self.rows.rows], select=row["id"])
        self._describe()

    @property
    def _height(self) -> int:
        return max(self.app.size.height - _AROUND_THE_LIST, _READ_AHEAD)

    def _wanted(self) -> range:
        """The rows in sight and those just after the cursor; for a list that starts anew, the first screenful."""
        if self._loaded is None:
            return range(self._height)
        top, index = self.rows.scroll_offset.y, self.rows.index
        end = max(top + self.rows.size.height, index + _READ_AHEAD, self._jump_to)
        return range(max(min(top, index) - 1, 0), end)

    def _moved(self) -> None:
        self._reader.request()
        self._read_on()

    def _read_on(self) -> None:
        if self._loaded is not None and not self._failure and not self._loaded.covers(self._wanted()):
            self._lister.request()

    async def _list(self) -> None:
        variables, before = self.variables, self._loaded
        known = Pages() if before is None else before.after_a_change() if self._outdated else before
        self._outdated = False
        try:
            loaded = await known.covering(self._wanted, self.page)
            selected = self.rows.selected.get("id", "")
            if loaded.has_more and known.holds(selected) and not loaded.holds(selected):
                loaded = await loaded.longer(self.page)  # new rows above may have pushed it there
        except WaylineError as error:
            self._failure, self._outdated = error, True
        else:
            self._failure = None
            if variables == self.variables and before is self._loaded and loaded is not before:
                self._take(loaded)
                self._read_on()
        self._describe()

    def _take(self, loaded: Pages) -> None:
        rows, selected, fresh = loaded.rows, self.rows.selected, self._loaded is None
        self._loaded = loaded
        if fresh:
            first = rows and self.first_choice(rows)
            if first and _holds_already(self.rows.rows, rows):  # as it mostly does while a word is typed out
                if self.rows.index != (index := rows.index(first)):
                    self.rows.select(index)
            else:
                self.rows.replace(rows, select=first["id"] if first else None)
            if self._resume_at:
                self._put(self._resume_at)
                self._resume_at = {}
        else:
            if selected and self.selection_outlives_row and all(row["id"] != selected["id"] for row in rows):
                rows.insert(self.rows.index, selected)
            self.rows.replace(rows)
        if self.rows.selected.get("id") != self.current.get("id") or not self._has_details():
            self._reader.request()

    def _has_details(self) -> bool:
        return bool(self.detail) or type(self).read is not SplitView.read

    async def _read(self) -> None:
        row, shown = self.rows.selected, self.current
        try:
            detail = row and await self.read(row)
            held = self._holds and row.get("id") == shown.get("id")
            if row.get("id") == self.rows.selected.get("id") and shown is self.current and not held:
                await self.set_current(detail)
        except WaylineError as error:
            if self.current.get("id") != self.rows.selected.get("id"):
                await self.set_current({})
            if isinstance(error, NotFound):  # such as a run that retention has deleted
                self.rows.replace([it for it in self.rows.rows if it["id"] != row["id"]])
                await self.set_current({})
            elif not isinstance(error, Unreachable):
                self.shell.complain(error.message)
        if self._in_preview and not self.current:
            self.focus_list()

    def _arrange(self) -> None:
        narrow = self._zoomed or not self.can_split
        self._left.display = not (narrow and self._in_preview)
        self._right.display = self._in_preview or not narrow
        self._left.styles.width = "1fr" if narrow else self.list_width
        self.call_after_refresh(self._describe)
        self.shell.show_keys()

    def _describe(self) -> None:
        crumbs = self.shell.crumbs
        path = " › ".join([*["…"] * (len(crumbs) > _MOST_CRUMBS), *crumbs[-_MOST_CRUMBS:], self.title])
        here = self._in_preview and (crumbs or not self._left.display)
        title = dotted(self.title if here else path, self.search and f"/{self.search}", *self.chosen)
        if (borders := (here and path, title.plain, self._count())) != self._borders:  # setting one redraws its pane
            self._borders = borders
            self._right.border_title = line(path) if here else None
            self._left.border_title, self._left.border_subtitle = title, line(self._count())
        self._titles.update(column_titles(self.columns, self.rows.row_width), layout=False)
        self._titles.display = bool(self.rows.rows)
        self._notice.display = not self.rows.rows
        if not self.rows.rows:
            self._notice.update(self._why_empty())

    def _count(self) -> str:
        if self._failure:
            return "not up to date"
        return "loading…" if self._loaded is None else f"{self._loaded.total:,}"

    def _why_empty(self) -> Content:
        if isinstance(self._failure, Unreachable):
            return plain("! Disconnected. This list loads as soon as the service answers.", WARN)
        if self._failure:
            return plain(f"✗ {self._failure.message}", BAD)
        if self._loaded is None:
            return plain("Loading…", MUTED)
        return plain("Nothing matches. Press esc to clear the filter." if self.filtered else self.empty)


def _holds_already(shown: object, listed: object) -> bool:
    """A row that has been selected holds more than the listing gives."""
    if isinstance(shown, dict) and isinstance(listed, dict):
        return all(key in shown and _holds_already(shown[key], it) for key, it in listed.items())
    if isinstance(shown, list) and isinstance(listed, list):
        return len(shown) == len(listed) and all(map(_holds_already, shown, listed))
    return shown == listed
