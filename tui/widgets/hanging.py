"""Text whose indentation carries meaning, such as Gherkin or an accessibility snapshot."""

from textual.content import Content
from textual.visual import VisualType

from wayline.tui.text import hanging, lines
from wayline.tui.widgets.steady import Steady


class Hanging(Steady):
    """It wraps its lines anew when its width changes."""

    def __init__(self) -> None:
        super().__init__()
        self._whole, self._width = Content(), 0

    def update(self, content: VisualType = "", *, layout: bool = True) -> None:
        assert isinstance(content, Content)
        self._whole, self._width = content, self.size.width
        super().update(lines(hanging(content, self._width)) if self._width else content, layout=layout)

    def on_resize(self) -> None:
        if self.size.width != self._width:
            self.update(self._whole)
