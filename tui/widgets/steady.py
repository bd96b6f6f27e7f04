"""Text that is set far more often than it changes."""

from textual.content import Content
from textual.visual import VisualType
from textual.widgets import Static


class Steady(Static):
    """Given what it shows already, it causes no layout and no drawing."""

    def update(self, content: VisualType = "", *, layout: bool = True) -> None:
        if not (isinstance(content, Content) and isinstance(self.content, Content) and content.is_same(self.content)):
            super().update(content, layout=layout)
