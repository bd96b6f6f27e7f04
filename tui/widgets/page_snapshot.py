"""A page's accessibility snapshot, with a cursor on one element."""

from collections.abc import Callable

from textual.content import Content

from wayline.service.core.exploration.snapshot_lines import Element, Snapshot
from wayline.tui.text import ACCENT, MUTED, WARN, line
from wayline.tui.widgets.rows import Entry, Rows

_DEEPEST = 8


class PageSnapshot(Rows[Entry[Element]]):
    """`show(text)` takes the text that sessions, trial runs and evidence give."""

    def __init__(self, moved: Callable[[], None] = lambda: None) -> None:
        super().__init__(_draw, moved=moved)
        self.snapshot = Snapshot("")

    @property
    def element(self) -> Element | None:
        return self.selected["value"] if self.selected else None

    @property
    def selector(self) -> str | None:
        """What finds the element under the cursor, as a script writes it."""
        return self.snapshot.selector(self.element) if self.element else None

    def show(self, text: str, *, same_page: bool = False) -> None:
        """On the same page the cursor stays with its element. On another it goes to the main content."""
        self.snapshot = Snapshot(text)
        self.replace([_row(element) for element in self.snapshot.elements])
        if not same_page:
            self.scroll_home(animate=False, immediate=True)
            self.select(next((at for at, element in enumerate(self.snapshot.elements) if element.role == "main"), 0))


def _row(element: Element) -> Entry[Element]:
    return {"id": f"{element.role} {element.name} {min(element.position.values())}", "value": element}


def _draw(row: Entry[Element], width: int) -> Content:
    element = row["value"]
    rest = line(element.rest, MUTED if element.name else "").highlight_regex(r"\(\d+ matches\)$", style=WARN)
    parts = [line(element.role, ACCENT), line(element.name), rest]
    return Content("  " * min(element.depth, _DEEPEST)) + Content(" ").join(filter(None, parts))
