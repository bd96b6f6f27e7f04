"""A list with a cursor that draws only the lines in sight."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Generic, TypeVar

from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from typing_extensions import TypedDict

from wayline.tui.replies import Identified
from wayline.tui.text import ACCENT, MUTED, fit, line

_MOST_DRAWN = 300
Row = TypeVar("Row", bound=Identified)
Value = TypeVar("Value")


class Entry(TypedDict, Generic[Value]):
    """A row for a value that has no id of its own."""

    id: str
    value: Value


@dataclass(frozen=True)
class Column:
    title: str
    width: int = 0
    """A column of width 0 shares what the others leave."""
    needs: int = 0
    """The column is left out of a list narrower than this."""


def in_columns(columns: Sequence[Column], cells: Sequence[Content | str], width: int) -> Content:
    kept = [(column, cell) for column, cell in zip(columns, cells, strict=True) if column.needs <= width]
    left = width - sum(column.width + 1 for column, _ in kept) + 1
    share = left // max(1, sum(not column.width for column, _ in kept))
    fitted = []
    for column, cell in kept:
        content = line(cell) if isinstance(cell, str) else cell
        fitted.append(fit(content, column.width or share))
    return Content(" ").join(fitted)


def column_titles(columns: Sequence[Column], width: int) -> Content:
    return in_columns(columns, [line(column.title.upper(), MUTED) for column in columns], width)


class Rows(ScrollView, Generic[Row], can_focus=True):
    """Rows have an `id`. `draw(row, width)` gives a row's line, and `below(row, width)` any lines under it.

    Lines are kept until `replace` or `redraw`.
    """

    ALLOW_SELECT = False
    COMPONENT_CLASSES = {"rows--cursor"}
    DEFAULT_CSS = """
    Rows { height: 1fr; overflow-x: hidden; text-wrap: nowrap; text-overflow: clip; background: $background; }
    Rows > .rows--cursor { background: $foreground 8%; }
    Rows:focus > .rows--cursor { background: $primary 30%; text-style: bold; }
    Rows:ansi > .rows--cursor { background: transparent; text-style: bold; }
    Rows:ansi:focus > .rows--cursor { background: transparent; text-style: none; }
    """
    BINDINGS = [
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
        Binding("home", "jump(0)"),
        Binding("end", "jump(-1)"),
        Binding("pagedown", "page(1)"),
        Binding("pageup", "page(-1)"),
    ]

    def __init__(
        self,
        draw: Callable[[Row, int], Content],
        below: Callable[[Row, int], Sequence[Content]] | None = None,
        moved: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__()
        self._draw, self._below, self._moved = draw, below, moved
        self.rows: list[Row] = []
        self.index = 0
        self.auto_links = False
        self._extra: list[Sequence[Content]] = []
        self._tops = [0]
        self._drawn: dict[tuple[int, bool], Strip] = {}

    @property
    def selected(self) -> Row | None:
        return self.rows[self.index] if self.rows else None

    @property
    def selected_id(self) -> str | None:
        return self.rows[self.index]["id"] if self.rows else None

    @property
    def row_width(self) -> int:
        """The width of the list, less the cursor's gutter and the scroll bar."""
        return max(self.size.width - 2, 10)

    def index_of(self, id: str | None) -> int | None:
        return next((index for index, row in enumerate(self.rows) if row["id"] == id), None)

    def replace(self, rows: Sequence[Row], select: str | None = None) -> None:
        """The cursor stays on its row, and a scrolled list keeps that row at its place on the screen."""
        wanted, top = select or self.selected_id, self._tops[self.index]
        self.rows = list(rows)
        found = self.index_of(wanted)
        self.index = max(0, min(self.index, len(rows) - 1)) if found is None else found
        self._measure()
        if self.scroll_y:
            self.scroll_to(y=self.scroll_y + self._tops[self.index] - top, animate=False, immediate=True)
        if select or self._tops[self.index] != top:
            self._keep_in_sight()

    def update(self, row: Row) -> None:
        """Puts `row` in place of the one with its id, which has as many lines."""
        index = self.index if self.selected_id == row["id"] else self.index_of(row["id"])
        if index is not None:
            self.rows[index] = row
            for chosen in (True, False):
                self._drawn.pop((self._tops[index], chosen), None)
            self._refresh_row(index)

    def redraw(self) -> None:
        self._drawn.clear()
        self.refresh()

    def select(self, index: int) -> None:
        left, self.index = self.index, max(0, min(index, len(self.rows) - 1))
        self._keep_in_sight()
        if self.rows:
            self._refresh_row(left)
            self._refresh_row(self.index)
        self._moved()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._drawn.clear()

    def action_move(self, by: int) -> None:
        """A row that is taller than the pane scrolls through before the cursor leaves it."""
        if by > 0 and self.rows and self._tops[self.index + 1] > self.scroll_y + self.size.height > 0:
            self.scroll_relative(y=1, animate=False, immediate=True)
        else:
            self.select(self.index + by)

    def action_jump(self, index: int) -> None:
        self.select(index % max(1, len(self.rows)))

    def action_page(self, direction: int) -> None:
        by = direction * max(1, self.size.height // 2)
        target = self._row_at(max(self._tops[self.index], self.scroll_offset.y) + by)
        self.scroll_relative(y=by, animate=False, immediate=True)
        if target != self.index:
            self.select(target)

    def on_click(self, event: events.Click) -> None:
        self.select(self._row_at(event.y + self.scroll_offset.y))

    def on_resize(self) -> None:
        self._measure()
        self._keep_in_sight()

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        if y >= self._tops[-1]:
            return Strip.blank(self.size.width, self.rich_style)
        index = self._row_at(y)
        if (key := (y, index == self.index)) not in self._drawn:
            if len(self._drawn) > _MOST_DRAWN:
                self._drawn.clear()
            self._drawn[key] = self._line(index, y - self._tops[index])
        return self._drawn[key]

    def _line(self, index: int, depth: int) -> Strip:
        chosen = index == self.index
        content = self._extra[index][depth - 1] if depth else self._draw(self.rows[index], self.row_width)
        if chosen and not depth and self.has_focus and self.app.native_ansi_color:
            # Reversed, each colour would become a patch of background.
            content = fit(Content(content.plain), self.size.width - 1).stylize("reverse")
        content = Content.styled("▌" if chosen else " ", ACCENT) + fit(content, self.size.width - 1)
        style = self.get_visual_style("rows--cursor") if chosen and not depth else self.visual_style
        pieces = content.render(style, end="", parse_style=self.app.stylesheet.parse_style)
        return Strip(Segment(text, piece.rich_style) for text, piece in pieces).simplify()

    def _refresh_row(self, index: int) -> None:
        self.refresh_lines(self._tops[index], self._tops[index + 1] - self._tops[index])

    def _row_at(self, y: int) -> int:
        return max(0, min(bisect_right(self._tops, y), len(self.rows)) - 1)

    def _measure(self) -> None:
        self._extra = [self._below(row, self.row_width) if self._below else () for row in self.rows]
        self._tops = list(accumulate((1 + len(extra) for extra in self._extra), initial=0))
        self.virtual_size = Size(0, self._tops[-1])
        self.redraw()

    def _keep_in_sight(self) -> None:
        if self.rows and self.size.height:
            top = self._tops[self.index]
            region = Region(0, top, 1, min(self._tops[self.index + 1] - top, self.size.height))
            self.scroll_to_region(region, animate=False, immediate=True, force=True)
