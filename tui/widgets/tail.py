"""A job's log as it is written. It keeps only the latest lines, and draws only those in sight."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from contextlib import aclosing
from functools import lru_cache

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from textual.app import ComposeResult
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from typing_extensions import ReadOnly

from wayline.service.client.follow import follow_log
from wayline.service.core.errors import WaylineError
from wayline.service.core.text import counted, printable
from wayline.tui.actions import action
from wayline.tui.replies import Identified
from wayline.tui.text import MUTED, WARN, dotted, line
from wayline.tui.widgets.steady import Steady
from wayline.tui.widgets.view import Preview, Subject

KEPT_LINES, _KEPT_CHARACTERS = 20_000, 4_000_000


def rows_of(text: str, width: int) -> list[str]:
    """A line as rows of at most `width` cells. Only a word that is wider than a row is broken.

    Textual's own wrapping takes too long for a whole log.
    """
    rows = []
    start = 0
    while start < len(text):
        row = text[start : start + width]
        if not row.isascii():
            row = chop_cells(row, width)[0]
        following = text[start + len(row) : start + len(row) + 1]
        if following == " ":
            start += 1
        elif following and " " in row.lstrip(" "):
            row = row[: row.rindex(" ") + 1]
        rows.append(row)
        start += len(row)
    return rows


_recent_rows_of = lru_cache(maxsize=256)(rows_of)


class LogLines(ScrollView, can_focus=True):
    DEFAULT_CSS = "LogLines { height: 1fr; background: $background; }"

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.wrapped, self.following = True, True
        self.unseen = 0
        """How many lines have come since it last followed."""
        self.earlier = 0
        """How many lines of the log come before those that it keeps."""
        self._characters = 0
        self._tops, self._widest, self._width = [0], 0, 80

    def clear(self, earlier: int = 0) -> None:
        self.lines, self._tops, self._widest, self.following = [], [0], 0, True
        self.earlier, self._characters = earlier, 0
        self.extend([])

    def extend(self, texts: Iterable[str]) -> None:
        new = [word for text in texts for word in printable(text).expandtabs(4).split("\n")]
        self.lines += new
        self.unseen += len(new)
        self._characters += sum(map(len, new))
        self._measure(new)
        self._forget_oldest()

    def follow(self, following: bool) -> None:
        self.following = following
        self._measure([])

    def wrap(self, wrapped: bool) -> None:
        first = self._line_at(self.scroll_offset.y)
        self.wrapped, self._tops, self._width = wrapped, [0], max(self.size.width - 1, 10)
        self._measure(self.lines)
        if not self.following:
            self.scroll_to(y=self._tops[first], animate=False, immediate=True)
            self.following = False

    def on_resize(self) -> None:
        if self.wrapped and self._width != max(self.size.width - 1, 10):
            self.wrap(True)
        self._measure([])

    def action_scroll_end(self) -> None:
        self.follow(True)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if new_value < min(old_value, self.max_scroll_y):
            self.following = False
        self.query_ancestor(Tail).show_state()

    def render_line(self, y: int) -> Strip:
        x, y = self.scroll_offset.x, y + self.scroll_offset.y
        text = ""
        if y < self._tops[-1]:
            index = self._line_at(y)
            text = self.lines[index]
            if self._tops[index + 1] - self._tops[index] > 1:
                text = _recent_rows_of(text, self._width)[y - self._tops[index]]
        return Strip([Segment(text, self.rich_style)]).crop_extend(x, x + self.size.width, self.rich_style)

    def _forget_oldest(self) -> None:
        count = 0
        while len(self.lines) - count > KEPT_LINES or self._characters > _KEPT_CHARACTERS:
            self._characters -= len(self.lines[count])
            count += 1
        if count:
            height, following = self._tops[count], self.following
            self.earlier += count
            del self.lines[:count]
            self._tops = [top - height for top in self._tops[count:]]
            self.scroll_to(y=max(self.scroll_y - height, 0), animate=False, immediate=True)
            self.follow(following)

    def _line_at(self, y: int) -> int:
        return bisect_right(self._tops, y) - 1

    def _measure(self, new: list[str]) -> None:
        for text in new:
            width = len(text) if text.isascii() else cell_len(text)
            self._widest = max(self._widest, width)
            height = len(rows_of(text, self._width)) if self.wrapped and width > self._width else 1
            self._tops.append(self._tops[-1] + height)
        self.virtual_size = Size(0 if self.wrapped else self._widest, self._tops[-1])
        if self.following:
            self.unseen = 0
            self.scroll_end(animate=False, immediate=True, x_axis=False, force=True)
        self.refresh()
        self.query_ancestor(Tail).show_state()


class LoggedJob(Identified):
    finishedAt: ReadOnly[str | None]
    logLength: ReadOnly[int]


class Tail(Preview[Subject]):
    """Shows the log of the job that `job_of` finds for its subject."""

    scope = "log"
    DEFAULT_CSS = "Tail { height: 1fr; } Tail > Static { height: 1; text-align: right; text-wrap: nowrap; }"

    def __init__(self, job_of: Callable[[Subject], LoggedJob]) -> None:
        super().__init__()
        self._job_of = job_of
        self.log_lines, self._state = LogLines(), Steady()
        self._job, self._read, self._ended = "", 0, False

    def compose(self) -> ComposeResult:
        yield from (self.log_lines, self._state)

    async def show(self, subject: Subject) -> None:
        job = self._job_of(subject)
        if job["id"] != self._job:
            self._job, self._read = job["id"], max(job["logLength"] - KEPT_LINES, 0)
            self.log_lines.clear(self._read)
        elif not self._ended or (job["finishedAt"] and job["logLength"] <= self._read):
            return
        self._ended = False
        self.run_worker(self._follow, exclusive=True)  # type: ignore[arg-type]

    def show_state(self) -> None:
        log = self.log_lines
        paused = line(f"paused, {log.unseen:,} new; G resumes", WARN)
        state = paused if not log.following else line("ended" if self._ended else "following", MUTED)
        count = counted(log.earlier + len(log.lines), "line")
        if log.earlier:
            count = f"last {len(log.lines):,} of {count}; all: wayline job log {self._job[:8]}"
        self._state.update(dotted(state, line(count, MUTED)), layout=False)

    async def _follow(self) -> None:
        try:
            async with aclosing(follow_log(self.client, self._job, self._read)) as batches:
                async for batch in batches:
                    self._read = batch["lines"][-1]["number"] if batch["lines"] else self._read
                    self.log_lines.extend(line["text"] for line in batch["lines"])
        except WaylineError as error:
            self.shell.complain(error.message)
        self._ended = True
        self.show_state()


@action(Tail[Identified], "f", "Follow the log, or pause it")
def follow(tail: Tail[Identified]) -> None:
    tail.log_lines.follow(not tail.log_lines.following)


@action(Tail[Identified], "w", "Wrap long lines, or stop wrapping")
def wrap(tail: Tail[Identified]) -> None:
    tail.log_lines.wrap(not tail.log_lines.wrapped)
