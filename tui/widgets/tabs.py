"""A preview with tabs, to which any module may add one:

    @tab("journeys", "Tests", order=20)
    class TestsTab(Part):
        scope = "journeys.tests"
        watches = ("test.",)

        async def show(self, journey: Data) -> None: ...

The hosts are "journeys" and "execution". Only the tab in sight is shown its object, and only its actions apply.
`Document` is a ready-made tab for text, and `Rows` a list to put in one. `view.preview.switch("Tests")` goes to a tab.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

from textual.app import ComposeResult
from textual.content import Content

from wayline.service.client.service import Data
from wayline.tui.actions import action
from wayline.tui.text import ACCENT, MUTED
from wayline.tui.widgets.steady import Steady
from wayline.tui.widgets.view import Part

P = TypeVar("P", bound=type[Part])
_HINT = Content.assemble(("  ]", f"bold {ACCENT}"), (" next", MUTED))
_TABS: dict[str, list[tuple[int, str, type[Part]]]] = defaultdict(list)


def tab(host: str, title: str, *, order: int) -> Callable[[P], P]:
    def register(cls: P) -> P:
        _TABS[host].append((order, title, cls))
        return cls

    return register


class Tabbed(Part):
    scope = "tabs"
    DEFAULT_CSS = """
    Tabbed, Tabbed > Part { height: 1fr; }
    Tabbed > .summary { max-height: 6; }
    Tabbed > .bar { height: 1; margin: 1 0; text-wrap: nowrap; }
    """

    def __init__(self, host: str, summary: Callable[[Data], Content]) -> None:
        super().__init__()
        self.tabs = {title: cls() for _, title, cls in sorted(_TABS[host], key=lambda it: it[:2])}
        self.active = next(iter(self.tabs))
        self._summarise = summary
        self._summary, self._bar = Steady(classes="summary"), Steady(classes="bar")

    def compose(self) -> ComposeResult:
        self._mark_active()
        yield from (self._summary, self._bar, *self.tabs.values())

    async def show(self, subject: Data) -> None:
        self._summary.update(self._summarise(subject))
        await self.tabs[self.active].present(subject)

    async def switch(self, title: str) -> None:
        focused = self.screen.focused is not None and self in self.screen.focused.ancestors
        self.active = title
        self._mark_active()
        if focused:
            self.focus_inside()
        await self.tabs[title].present(self.current)

    async def turn(self, by: int) -> None:
        titles = list(self.tabs)
        await self.switch(titles[(titles.index(self.active) + by) % len(titles)])

    def _mark_active(self) -> None:
        for title, part in self.tabs.items():
            part.display = title == self.active
        titles = (Content.styled(f" {it} ", "bold reverse" if it == self.active else MUTED) for it in self.tabs)
        self._bar.update(Content(" ").join([*titles, _HINT]))


@action("tabs", "]", "Next tab", label="")
async def next_tab(tabs: Tabbed) -> None:
    await tabs.turn(1)


@action("tabs", "[", "Previous tab", label="")
async def previous_tab(tabs: Tabbed) -> None:
    await tabs.turn(-1)
