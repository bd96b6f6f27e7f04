"""A view of things that report without pause, and whose silence is news too."""

import asyncio
import time

from wayline.tui.coalesced import Coalesced
from wayline.tui.widgets.filtering import Filter
from wayline.tui.widgets.pages import Pages
from wayline.tui.widgets.rows import Row
from wayline.tui.widgets.split_view import Detail, SplitView

BETWEEN_TICKS = 10.0
_LONGEST_REST = 3.0
_REST_PER_WORK = 10


class PacedView(SplitView[Row, Detail, Filter]):
    """A split view that rests between reloads, however many events come.

    It also reloads when none come, since no event tells that a runner has fallen silent or that a run is overdue.
    """

    shortest_rest = 1.0

    def __init__(self) -> None:
        super().__init__()
        self._pacer = Coalesced(self, self._reload_and_rest)

    def on_mount(self) -> None:
        self.set_interval(BETWEEN_TICKS, self._tick)

    def reload(self) -> None:
        self._pacer.request()

    def reload_now(self) -> None:
        """Reloads without a rest, to show what the user has just changed."""
        super().reload()

    async def settled(self) -> None:
        if not self.listed:
            self._lister.request()
        await super().settled()

    def _take(self, loaded: Pages[Row]) -> None:
        """Nobody scrolls a wall board back, so there a cursor at the top stays at the top."""
        at_top = not (self.rows.index or self.rows.scroll_y or self.in_preview)
        if self.shell.readonly and at_top and (rows := loaded.rows):
            self.rows.replace(rows, select=rows[0]["id"])
        super()._take(loaded)

    def _tick(self) -> None:
        if self.display:
            self.rows.redraw()  # what is overdue shows even while the service is away
            self.reload()

    async def _reload_and_rest(self) -> None:
        started = time.monotonic()
        self.reload_now()
        await self.idle()
        await asyncio.sleep(min(max((time.monotonic() - started) * _REST_PER_WORK, self.shortest_rest), _LONGEST_REST))
