"""A preview with tabs, to which any module may add one:

    JOURNEY_TABS.add("Tests", TestsTab, order=20)

Only the tab in sight is shown its object, and only its actions apply. `Document` is a ready-made tab for text, and
`Rows` a list to put in one. `view.preview.switch("Tests")` goes to a tab.
"""

from collections.abc import Callable
from typing import Generic

from textual.app import ComposeResult
from textual.content import Content

from wayline.tui.actions import action
from wayline.tui.replies import Identified
from wayline.tui.text import ACCENT, MUTED
from wayline.tui.widgets.steady import Steady
from wayline.tui.widgets.view import Preview, Subject

_HINT = Content.assemble(("  ]", f"bold {ACCENT}"), (" next", MUTED))


class Tabs(Generic[Subject]):
    """The tabs that one kind of object has."""

    def __init__(self) -> None:
        self._makers: dict[tuple[int, str], Callable[[], Preview[Subject]]] = {}

    def add(self, title: str, make: Callable[[], Preview[Subject]], *, order: int) -> None:
        self._makers[order, title] = make

    def make(self) -> dict[str, Preview[Subject]]:
        """A new widget for each tab, in order, by its title."""
        return {title: self._makers[order, title]() for order, title in sorted(self._makers)}


class Tabbed(Preview[Subject]):
    scope = "tabs"
    DEFAULT_CSS = """
    Tabbed, Tabbed > Part { height: 1fr; }
    Tabbed > .summary { max-height: 6; }
    Tabbed > .bar { height: 1; margin: 1 0; text-wrap: nowrap; }
    """

    def __init__(self, tabs: Tabs[Subject], summary: Callable[[Subject], Content]) -> None:
        super().__init__()
        self.tabs = tabs.make()
        self.active = next(iter(self.tabs))
        self._summarise = summary
        self._summary, self._bar = Steady(classes="summary"), Steady(classes="bar")

    def compose(self) -> ComposeResult:
        self._mark_active()
        yield from (self._summary, self._bar, *self.tabs.values())

    async def show(self, subject: Subject) -> None:
        self._summary.update(self._summarise(subject))
        await self.tabs[self.active].present(subject)

    async def switch(self, title: str) -> None:
        focused = self.screen.focused is not None and self in self.screen.focused.ancestors
        self.active = title
        self._mark_active()
        if focused:
            self.focus_inside()
        await self.tabs[title].present(self.subject)

    async def turn(self, by: int) -> None:
        titles = list(self.tabs)
        await self.switch(titles[(titles.index(self.active) + by) % len(titles)])

    def _mark_active(self) -> None:
        for title, part in self.tabs.items():
            part.display = title == self.active
        titles = (
            Content.styled(f" {title} ", "bold reverse" if title == self.active else MUTED) for title in self.tabs
        )
        self._bar.update(Content(" ").join([*titles, _HINT]))


@action(Tabbed[Identified], "]", "Next tab", label="")
async def next_tab(tabs: Tabbed[Identified]) -> None:
    await tabs.turn(1)


@action(Tabbed[Identified], "[", "Previous tab", label="")
async def previous_tab(tabs: Tabbed[Identified]) -> None:
    await tabs.turn(-1)
