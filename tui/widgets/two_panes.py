"""The layout of a split view: a list beside a preview, or one of the two at a time on a narrow terminal."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.containers import Vertical

from wayline.tui.text import dotted, line
from wayline.tui.widgets.view import View

_MOST_CRUMBS = 3
_ONE_PANE_BELOW = 110


class TwoPanes(View):
    """A subclass fills `_left` with the list and `_right` with the preview."""

    list_width: ClassVar[str] = "40%"

    DEFAULT_CSS = """
    TwoPanes { layout: horizontal; }
    TwoPanes > .pane { height: 1fr; width: 1fr; border: round $foreground 25%; border-title-color: $text-muted; }
    TwoPanes > .pane:focus-within { border: round $primary; border-title-color: $text; border-title-style: bold; }
    TwoPanes > .pane:ansi { border: round $foreground; }
    TwoPanes > .pane:ansi:focus-within { border: heavy $primary; }
    TwoPanes > #list { border-subtitle-color: $text-muted; }
    TwoPanes > #preview { padding: 0 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._left = Vertical(id="list", classes="pane")
        self._right = Vertical(id="preview", classes="pane")
        self._in_preview = False
        self._zoomed = False
        self._borders: tuple[str | None, str, str] | None = None

    @property
    def can_split(self) -> bool:
        return self.app.size.width >= _ONE_PANE_BELOW

    @property
    def in_preview(self) -> bool:
        return self._in_preview

    def on_descendant_focus(self, _: events.DescendantFocus) -> None:
        if self.screen.focused and self in self.screen.focused.ancestors:
            self._in_preview = self._right in self.screen.focused.ancestors
            self._arrange()

    def focus_inside(self) -> None:
        if self._in_preview and self.current:
            self.focus_preview()
        else:
            self.focus_list()

    def focus_list(self) -> None:
        raise NotImplementedError

    def focus_preview(self) -> None:
        raise NotImplementedError

    def zoom(self) -> None:
        self._zoomed = not self._zoomed
        self._arrange()

    def _describe(self) -> None:
        """Brings the texts around the list up to date."""
        raise NotImplementedError

    def _arrange(self) -> None:
        one_pane = self._zoomed or not self.can_split
        self._left.display = not (one_pane and self._in_preview)
        self._right.display = self._in_preview or not one_pane
        self._left.styles.width = "1fr" if one_pane else self.list_width
        self.call_after_refresh(self._describe)
        self.shell.show_keys()

    def _label_panes(self, filters: Sequence[str], count: str) -> None:
        """Writes the path, the filters and the count into the borders. The path goes where the user is."""
        crumbs = self.shell.crumbs
        shown_crumbs = ["…", *crumbs[-_MOST_CRUMBS:]] if len(crumbs) > _MOST_CRUMBS else crumbs
        path = " › ".join([*shown_crumbs, self.title])
        path_on_preview = self._in_preview and (crumbs or not self._left.display)
        preview_title = path if path_on_preview else None
        list_title = dotted(self.title if path_on_preview else path, *filters)
        borders = (preview_title, list_title.plain, count)
        if borders != self._borders:  # setting one redraws its pane
            self._borders = borders
            self._right.border_title = line(preview_title) if preview_title else None
            self._left.border_title = list_title
            self._left.border_subtitle = line(count)
