"""A list with a preview of its selected row: most views are one. `screens/jobs.py` is a short example.

A subclass names its `columns`, and writes `first_page`, `fetch`, `cells` and `make_preview`. It gets paging as the
cursor nears the end, and live reloads that never move the selection. `two_panes.py` has the layout, and `filtering.py`
the filters.
"""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.content import Content

from wayline.service.client.failures import Unreachable
from wayline.service.core.errors import NotFound, WaylineError
from wayline.tui.coalesced import Coalesced
from wayline.tui.replies import Identified
from wayline.tui.text import BAD, MUTED, WARN, plain
from wayline.tui.widgets.filtering import Filter, FilteredPanes
from wayline.tui.widgets.pages import Page, Pages
from wayline.tui.widgets.rows import Column, Row, Rows, column_titles, in_columns
from wayline.tui.widgets.steady import Steady
from wayline.tui.widgets.view import Holder, Preview

Detail = TypeVar("Detail", bound=Identified)
"""An object as the preview and the actions need it. It has all that its row has, and takes that row's place."""

_READ_AHEAD = 10
_LARGEST_PAGE = 200
_AROUND_THE_LIST = 6


class SplitView(FilteredPanes[Filter], Holder[Detail], Generic[Row, Detail, Filter]):
    columns: ClassVar[Sequence[Column]]
    empty: ClassVar[str]
    """The text of an empty list, which names the key or command that fills it."""
    rows_are_complete: ClassVar[bool] = False
    """The listing gives all that the preview shows, so `read` sends no query."""
    selection_outlives_row: ClassVar[bool] = True
    """A selected row that no longer belongs in the list stays there until the user has left it."""

    DEFAULT_CSS = """
    SplitView #titles { height: 1; padding-left: 1; text-wrap: nowrap; }
    SplitView #notice { padding: 1 2; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.rows: Rows[Row | Detail] = Rows(self._draw, moved=self._moved)
        self.preview = self.make_preview()
        self._titles = Steady(id="titles")
        self._notice = Steady(id="notice")
        self._loaded: Pages[Row] | None = None
        self._failure: WaylineError | None = None
        self._resume_at: Row | Detail | None = None
        self._changes_under_way = 0
        self._jump_to = 0
        self._outdated = True
        self._lister = Coalesced(self, self._list)
        self._reader = Coalesced(self, self._read)

    def cells(self, row: Row | Detail) -> Sequence[Content | str]:
        """A row's cell in each column. A `str` is made safe."""
        raise NotImplementedError

    def make_preview(self) -> Preview[Detail]:
        raise NotImplementedError

    def first_choice(self, rows: Sequence[Row]) -> Row:
        """The row to select when the view opens or its filter changes."""
        return rows[0]

    async def first_page(self) -> Page[Row]:
        """The start of the list, under the filters that are in force."""
        raise NotImplementedError

    async def fetch(self, kind: str, id: str) -> Detail:
        """Reads an object of one of the view's `kinds`."""
        raise NotImplementedError

    async def read(self, row: Row | Detail) -> Detail:
        return await self.fetch(self.kinds[0], row["id"])

    async def activate(self) -> None:
        """What `enter` does on a row."""
        self.focus_preview()

    @property
    def page_size(self) -> int:
        """As many rows as fill the list's pane, since a view opens as fast as its first page comes."""
        return _LARGEST_PAGE if self._jump_to else min(self._height, _LARGEST_PAGE)

    @property
    def listed(self) -> bool:
        return self._loaded is not None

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

    def reload(self) -> None:
        self._outdated = True
        self._lister.request()
        self._reader.request()

    def restart(self) -> None:
        self._loaded = None
        self._lister.request()
        self._describe()

    async def settled(self) -> None:
        if not self.listed:
            await self._lister.done()
        if self.current_id != self.rows.selected_id:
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
        await self.select(await self.fetch(kind, id))
        self.focus_preview()

    async def select(self, detail: Detail) -> None:
        """Selects an object that was read in full, whether or not the list holds it."""
        self._put(detail)
        await self.set_current(detail)

    async def set_current(self, detail: Detail | None) -> None:
        self.current = detail
        self.preview.display = bool(detail)
        if detail:
            self.rows.update(detail)
            await self.preview.present(detail)
        self.shell.show_keys()

    @asynccontextmanager
    async def showing(self, ahead: Detail) -> AsyncIterator[None]:
        """Shows `ahead` while the block mutates `current`, and the object as it was if the service refuses."""
        before = self.subject
        self._changes_under_way += 1
        try:
            await self.set_current(ahead)
            yield
        except WaylineError:
            if self.current_id == before["id"]:
                await self.set_current(before)
            raise
        finally:
            self._changes_under_way -= 1

    def bookmark(self) -> Callable[[], None]:
        row, in_preview = self.rows.selected, self._in_preview
        search, chosen = self.search, dict(self.chosen)

        def restore() -> None:
            self._in_preview = in_preview
            if (search, chosen) != (self.search, self.chosen):  # a later link led through this view too
                self._resume_at = row
                self._set_filters(search, chosen)
            elif row:
                self._put(row)
            self.focus_inside()

        return restore

    def focus_list(self) -> None:
        self._in_preview, self._input.display = False, False
        self._arrange()
        self.screen.set_focus(self.rows)

    def focus_preview(self) -> None:
        if self.current:
            self._in_preview = True
            self._arrange()
            self.preview.focus_inside()

    def _draw(self, row: Row | Detail, width: int) -> Content:
        return in_columns(self.columns, self.cells(row), width)

    def _put(self, row: Row | Detail) -> None:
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
        filters, before = (self.search, self.filter), self._loaded
        known: Pages[Row] = Pages() if before is None else before
        if self._outdated:
            known = known.after_a_change()
        self._outdated = False
        try:
            loaded = await known.covering(self._wanted, self.first_page)
            selected = self.rows.selected_id
            if loaded.has_more and known.holds(selected) and not loaded.holds(selected):
                loaded = await loaded.longer(self.first_page)  # new rows above may have pushed it there
        except WaylineError as error:
            self._failure, self._outdated = error, True
        else:
            self._failure = None
            if filters == (self.search, self.filter) and before is self._loaded and loaded is not before:
                self._take(loaded)
                self._read_on()
        self._describe()

    def _take(self, loaded: Pages[Row]) -> None:
        starts_anew = self._loaded is None
        self._loaded = loaded
        if starts_anew:
            self._start_with(loaded.rows)
        else:
            rows: list[Row | Detail] = [*loaded.rows]
            selected = self.rows.selected
            if selected and self.selection_outlives_row and not loaded.holds(selected["id"]):
                rows.insert(self.rows.index, selected)
            self.rows.replace(rows)
        if self.rows.selected_id != self.current_id or self.rows_are_complete:
            self._reader.request()

    def _start_with(self, rows: list[Row]) -> None:
        first = self.first_choice(rows) if rows else None
        if first and _holds_already(self.rows.rows, rows):  # as it mostly does while a word is typed out
            index = rows.index(first)
            if self.rows.index != index:
                self.rows.select(index)
        else:
            self.rows.replace(rows, select=first["id"] if first else None)
        if self._resume_at:
            self._put(self._resume_at)
            self._resume_at = None

    async def _read(self) -> None:
        row, row_id, shown = self.rows.selected, self.rows.selected_id, self.current
        try:
            detail = await self.read(row) if row else None
            is_being_changed = self._changes_under_way and row_id == self.current_id
            if row_id == self.rows.selected_id and shown is self.current and not is_being_changed:
                await self.set_current(detail)
        except WaylineError as error:
            if self.current_id != self.rows.selected_id:
                await self.set_current(None)
            if isinstance(error, NotFound):  # such as a run that retention has deleted
                self.rows.replace([other for other in self.rows.rows if other["id"] != row_id])
                await self.set_current(None)
            elif not isinstance(error, Unreachable):
                self.shell.complain(error.message)
        if self._in_preview and not self.current:
            self.focus_list()

    def _describe(self) -> None:
        self._label_panes([self.search and f"/{self.search}", *self.chosen], self._count())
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
    """Whether the rows on screen say all that the listed ones do. A row that has been selected says more."""
    if isinstance(shown, dict) and isinstance(listed, dict):
        return all(key in shown and _holds_already(shown[key], value) for key, value in listed.items())
    if isinstance(shown, list) and isinstance(listed, list):
        return len(shown) == len(listed) and all(map(_holds_already, shown, listed))
    return shown == listed
