"""A run's steps, each with a bar for when it ran and how long it took."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.content import Content
from typing_extensions import TypedDict

from wayline.tui.text import ACCENT, BAD, MUTED, duration, line, plain, sign, wrapped
from wayline.tui.widgets.rows import Column, Rows, in_columns
from wayline.tui.widgets.view import Link, Preview, Subject

_BAR = 14
_COLUMNS = (Column("Step"), Column("Took", 6), Column("When", _BAR, needs=50))
_NOT_REACHED = {"WAITING", "SKIPPED"}


@dataclass(frozen=True)
class WaterfallStep:
    """A step of a monitor's run or of a journey's execution."""

    text: str
    status: str
    duration_ms: int | None
    error: str | None = None
    path: str | None = None
    line: int | None = None
    snippet: str | None = None
    output: str | None = None
    scenario_id: str | None = None
    scenario_position: int | None = None
    scenario_name: str = ""


class _Row(TypedDict):
    id: str
    step: WaterfallStep
    is_title: bool
    """The row names the scenario that starts with `step`."""
    start_ms: int


class Waterfall(Preview[Subject]):
    """Shows the steps that a subclass's `steps_of` gives.

    The cursor stays on the step that is running, or that went wrong, until the user moves it.
    """

    def __init__(self) -> None:
        super().__init__()
        self.steps: Rows[_Row] = Rows(self._draw, self._below, moved=self._stop_tracking)
        self._run, self._tracking, self._total = "", True, 1

    def compose(self) -> ComposeResult:
        yield self.steps

    def steps_of(self, run: Subject, /) -> Sequence[WaterfallStep]:
        raise NotImplementedError

    async def show(self, run: Subject) -> None:
        another = run["id"] != self._run
        self._run = run["id"]
        self._tracking |= another
        steps = self.steps_of(run)
        self._total = max(sum(step.duration_ms or 0 for step in steps), 1)
        rows = _rows(steps)
        active = next(filter(_is_active, rows), None)
        target = active or (rows[0] if another and rows else None)
        self.steps.replace(rows, select=target["id"] if target and self._tracking else None)

    def links(self) -> Mapping[str, Link]:
        id = self.steps.selected["step"].scenario_id if self.steps.selected else None
        return {"The step's scenario": ("scenario", id)} if id else {}

    def _stop_tracking(self) -> None:
        self._tracking = False

    def _draw(self, row: _Row, width: int) -> Content:
        step = row["step"]
        if row["is_title"]:
            return line(step.scenario_name, "bold")
        reached = step.status not in _NOT_REACHED
        text = line(step.text, "" if reached else MUTED)
        took = line(duration(step.duration_ms) if reached else "", MUTED)
        cells = [" " + sign(step.status) + " " + text, took.pad_left(6 - took.cell_length), self._bar(row)]
        return in_columns(_COLUMNS, cells, width)

    def _bar(self, row: _Row) -> Content:
        step = row["step"]
        if not step.duration_ms:
            return Content()
        offset = min(_BAR - 1, row["start_ms"] * _BAR // self._total)
        length = max(1, min(_BAR - offset, round(step.duration_ms * _BAR / self._total)))
        return Content.styled(" " * offset + "━" * length, BAD if step.error else ACCENT)

    @staticmethod
    def _below(row: _Row, width: int) -> list[Content]:
        if row["is_title"]:
            return []
        step = row["step"]
        place = f"{step.path}:{step.line}" if step.error and step.line else None
        shown = []
        for text, style in [(step.error, BAD), (place, MUTED), (step.snippet, ""), (step.output, MUTED)]:
            if text:
                shown += wrapped(plain(text.rstrip(), style), width, 5)
        return shown


def _rows(steps: Sequence[WaterfallStep]) -> list[_Row]:
    rows = []
    start_ms, scenario = 0, None
    for index, step in enumerate(steps):
        if step.scenario_position != scenario:
            scenario = step.scenario_position
            rows.append(_Row(id=f"scenario {scenario}", step=step, is_title=True, start_ms=start_ms))
        rows.append(_Row(id=f"step {index}", step=step, is_title=False, start_ms=start_ms))
        start_ms += step.duration_ms or 0
    return rows


def _is_active(row: _Row) -> bool:
    """Whether the row is a step that is running or that went wrong."""
    step = row["step"]
    return not row["is_title"] and (bool(step.error) or step.status == "RUNNING")
