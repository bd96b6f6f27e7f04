"""A run's steps, each with a bar for when it ran and how long it took."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.content import Content

from wayline.service.client.service import Data
from wayline.tui.text import ACCENT, BAD, MUTED, duration, line, plain, sign, wrapped
from wayline.tui.widgets.rows import Column, Rows, in_columns
from wayline.tui.widgets.view import Part

_BAR = 14
_COLUMNS = (Column("Step"), Column("Took", 6), Column("When", _BAR, needs=50))
_NOT_REACHED = {"WAITING", "SKIPPED"}


class Waterfall(Part):
    """Shows a run's `steps`, which have `text`, `status` and `durationMs`, and may have the rest of `ExecutionStep`.

    The cursor stays on the step that is running, or that went wrong, until the user moves it.
    """

    def __init__(self) -> None:
        super().__init__()
        self.steps = Rows(self._draw, self._below, moved=self._stop_tracking)
        self._run, self._tracking, self._total = "", True, 1

    def compose(self) -> ComposeResult:
        yield self.steps

    async def show(self, run: Data) -> None:
        another, self._run = run["id"] != self._run, run["id"]
        self._tracking |= another
        rows, start, scenario = list[Data](), 0, None
        for index, step in enumerate(run["steps"]):
            if step.get("scenarioPosition") != scenario:
                scenario = step["scenarioPosition"]
                rows.append(
                    {"id": f"scenario {scenario}", "title": step["scenarioName"], "scenarioId": step["scenarioId"]}
                )
            rows.append(step | {"id": f"step {index}", "start": start})
            start += step["durationMs"] or 0
        self._total = max(start, 1)
        active = next((it for it in rows if it.get("error") or it.get("status") == "RUNNING"), None)
        target = active or (rows[0] if another and rows else None)
        self.steps.replace(rows, select=target["id"] if target and self._tracking else None)

    def links(self) -> Mapping[str, tuple[str, str]]:
        id = self.steps.selected.get("scenarioId")
        return {"The step's scenario": ("scenario", id)} if id else {}

    def _stop_tracking(self) -> None:
        self._tracking = False

    def _draw(self, step: Data, width: int) -> Content:
        if "title" in step:
            return line(step["title"], "bold")
        text = line(step.get("keyword", "") + step["text"], MUTED if step["status"] in _NOT_REACHED else "")
        took = line("" if step["status"] in _NOT_REACHED else duration(step["durationMs"]), MUTED)
        cells = [" " + sign(step["status"]) + " " + text, took.pad_left(6 - took.cell_length), self._bar(step)]
        return in_columns(_COLUMNS, cells, width)

    def _bar(self, step: Data) -> Content:
        if not step["durationMs"]:
            return Content()
        offset = min(_BAR - 1, step["start"] * _BAR // self._total)
        length = max(1, min(_BAR - offset, round(step["durationMs"] * _BAR / self._total)))
        return Content.styled(" " * offset + "━" * length, BAD if step.get("error") else ACCENT)

    @staticmethod
    def _below(step: Data, width: int) -> list[Content]:
        place = step.get("error") and step.get("line") and f"{step['path']}:{step['line']}"
        notes = [(step.get("error"), BAD), (place, MUTED), (step.get("snippet"), ""), (step.get("output"), MUTED)]
        return [it for text, style in notes if text for it in wrapped(plain(text.rstrip(), style), width, 5)]
