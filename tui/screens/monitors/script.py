"""The script that a run ran, with the cursor on the line where it went wrong."""

from textual.app import ComposeResult
from textual.content import Content
from textual.highlight import highlight
from typing_extensions import TypedDict

from wayline.tui.screens.runs.sources import FullRun
from wayline.tui.text import BAD, MUTED, plain, wrapped
from wayline.tui.widgets.rows import Rows
from wayline.tui.widgets.view import Preview

_GUTTER = 7
_LINES_AFTER = 3


def highlighted_script(script: str) -> Content:
    return highlight(plain(script.rstrip()).plain, language="javascript")


class _ScriptLine(TypedDict):
    id: str
    number: int
    text: Content
    error: str | None


class ScriptPane(Preview[FullRun]):
    """A run's script. Its lines are numbered as in the monitor's file, where the run tells how."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: Rows[_ScriptLine] = Rows(self._draw, self._below)
        self._run = ""

    def compose(self) -> ComposeResult:
        yield self.lines

    async def show(self, run: FullRun) -> None:
        if run["id"] == self._run:
            return
        self._run, failing = run["id"], run["scriptLine"]
        offset = run["fileLine"] - failing if run["fileLine"] and failing else 0
        texts = highlighted_script(run["version"]["script"]).split("\n", allow_blank=True)
        rows: list[_ScriptLine] = [
            {"id": str(at), "number": at + offset, "text": text, "error": run["error"] if at == failing else None}
            for at, text in enumerate(texts, 1)
        ]
        self.lines.replace(rows, select=str(failing or 1))
        self.call_after_refresh(self._show_what_follows)

    def _show_what_follows(self) -> None:
        failing = self.lines.index
        self.lines.select(failing + _LINES_AFTER)
        self.lines.select(failing)

    @staticmethod
    def _draw(row: _ScriptLine, width: int) -> Content:
        gutter = f"{'✗' if row['error'] else ' '}{row['number']:>{_GUTTER - 3}}  "
        return (
            Content.styled(gutter, f"bold {BAD}" if row["error"] else MUTED) + wrapped(row["text"], width - _GUTTER)[0]
        )

    @staticmethod
    def _below(row: _ScriptLine, width: int) -> list[Content]:
        error = wrapped(plain(f"└ {row['error']}", BAD), width, _GUTTER) if row["error"] else []
        return wrapped(row["text"], width, _GUTTER)[1:] + error
