"""A page of text with, while a job works on what it shows, that job's live log below it."""

from itertools import dropwhile

from textual.app import ComposeResult
from textual.content import Content

from wayline.tui.replies import Identified
from wayline.tui.text import lines
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.tail import LoggedJob, Tail
from wayline.tui.widgets.view import Subject


class WorkingDocument(Document[Subject]):
    """A subclass writes `page`, which also sets `job`."""

    DEFAULT_CSS = "WorkingDocument > Tail { height: 50%; border-top: solid $foreground 25%; display: none; }"

    def __init__(self) -> None:
        super().__init__()
        self.job: Identified | None = None
        self._tail: Tail[Identified] = Tail(_unfinished)

    @property
    def text_width(self) -> int:
        return max(self.size.width - 2, 40)

    def on_resize(self) -> None:
        self.view.reload()

    async def page(self, subject: Subject) -> Content:
        raise NotImplementedError

    async def describe(self, subject: Subject) -> Content:
        page = await self.page(subject)
        written = page.split("\n", allow_blank=True)
        return lines(dropwhile(lambda text: not text, written))

    def compose(self) -> ComposeResult:
        yield from (self.scroller, self._tail)

    async def show(self, subject: Subject) -> None:
        await super().show(subject)
        self._tail.display = bool(self.job)
        if self.job:
            await self._tail.present(self.job)
        elif self._tail.has_focus_within:
            self.focus_inside()


def _unfinished(job: Identified) -> LoggedJob:
    return {"id": job["id"], "finishedAt": None, "logLength": 0}
