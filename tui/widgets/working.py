"""A page of text with, while a job works on what it shows, that job's live log below it."""

from itertools import dropwhile

from textual.app import ComposeResult
from textual.content import Content

from wayline.service.client.service import Data
from wayline.tui.text import lines
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.tail import Tail


class WorkingDocument(Document):
    """A subclass writes `page`, which also sets `job`."""

    DEFAULT_CSS = "WorkingDocument > Tail { height: 50%; border-top: solid $foreground 25%; display: none; }"

    def __init__(self) -> None:
        super().__init__()
        self.job: Data | None = None
        self._tail = Tail()

    @property
    def text_width(self) -> int:
        return max(self.size.width - 2, 40)

    def on_resize(self) -> None:
        self.view.reload()

    async def page(self, subject: Data) -> Content:
        raise NotImplementedError

    async def describe(self, subject: Data) -> Content:
        written = dropwhile(lambda it: not it, (await self.page(subject)).split("\n", allow_blank=True))
        return lines(written)

    def compose(self) -> ComposeResult:
        yield from (self.scroller, self._tail)

    async def show(self, subject: Data) -> None:
        await super().show(subject)
        self._tail.display = bool(self.job)
        if self.job:
            await self._tail.present(self.job | {"finishedAt": None})
        elif self._tail.has_focus_within:
            self.focus_inside()
