"""A preview or tab that is a page of text."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from wayline.service.client.service import Data
from wayline.tui.widgets.hanging import Hanging
from wayline.tui.widgets.view import Part


class Document(Part):
    """A subclass writes `describe`. It keeps its scroll position for as long as it shows the same object."""

    DEFAULT_CSS = "Document { height: 1fr; }"

    def __init__(self) -> None:
        super().__init__()
        self.body = Hanging()
        self.scroller = VerticalScroll(self.body)
        self._shown: object = None

    async def describe(self, subject: Data) -> Content:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.scroller

    async def show(self, subject: Data) -> None:
        content = await self.describe(subject)
        if subject is self.current:
            self.body.update(content)
            if subject.get("id") != self._shown:
                self._shown = subject.get("id")
                self.scroller.scroll_home(animate=False)
