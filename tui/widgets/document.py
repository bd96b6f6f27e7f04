"""A preview or tab that is a page of text."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from wayline.tui.widgets.hanging import Hanging
from wayline.tui.widgets.view import Preview, Subject


class Document(Preview[Subject]):
    """A subclass writes `describe`. It keeps its scroll position for as long as it shows the same object."""

    DEFAULT_CSS = "Document { height: 1fr; }"

    def __init__(self) -> None:
        super().__init__()
        self.body = Hanging()
        self.scroller = VerticalScroll(self.body)
        self._shown: str | None = None

    async def describe(self, subject: Subject) -> Content:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.scroller

    async def show(self, subject: Subject) -> None:
        content = await self.describe(subject)
        if subject is self.current:
            self.body.update(content)
            if subject["id"] != self._shown:
                self._shown = subject["id"]
                self.scroller.scroll_home(animate=False)
