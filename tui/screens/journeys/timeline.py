"""A journey's steps, with what waits or has changed under each, and the feedback rail."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from textwrap import dedent
from typing import cast

from textual.app import ComposeResult
from textual.content import Content

from wayline.service.client.service import Data
from wayline.tui.diff import unified
from wayline.tui.gherkin import highlighted
from wayline.tui.screens.journeys.view import JourneysView
from wayline.tui.text import ACCENT, BAD, GOOD, MUTED, WARN, hanging, line, lines, plain, status, words, wrapped
from wayline.tui.widgets.rows import Column, Rows, in_columns
from wayline.tui.widgets.steady import Steady
from wayline.tui.widgets.tabs import tab
from wayline.tui.widgets.view import Part

_LONGEST_FILE, _LONGEST_NAME, _AROUND_THE_NAME = 28, 70, 24
_RAIL_BESIDE_FROM = 100
_INDENT = Content.styled("│    ", MUTED)


@tab("journeys", "Timeline", order=10)
class Timeline(Part):
    scope = "journeys.timeline"
    DEFAULT_CSS = """
    Timeline > .rail { height: auto; max-height: 30%; border-top: solid $foreground 25%; }
    Timeline.beside { layout: horizontal; }
    Timeline.beside > .rail {
        width: 30%; height: 1fr; max-height: 100%; padding-left: 1;
        border-top: none; border-left: solid $foreground 25%;
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.steps = Rows(self._draw, self._below, moved=lambda: self.shell.show_keys())
        self.expanded = False
        self._rail = Steady(classes="rail")
        self._journey, self._file = "", Column("File")

    @property
    def journeys(self) -> JourneysView:
        return cast(JourneysView, self.view)

    @property
    def step(self) -> Data:
        """The selected step, with its `position`; empty if the journey has none."""
        return self.steps.selected

    def compose(self) -> ComposeResult:
        yield from (self.steps, self._rail)

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _RAIL_BESIDE_FROM, "beside")

    async def show(self, journey: Data) -> None:
        steps = [step | {"position": position} for position, step in enumerate(journey["steps"], 1)]
        another, self._journey = journey["id"] != self._journey, journey["id"]
        self._file = _file_column(steps)
        self.steps.replace(steps, select=steps[0]["id"] if another and steps else None)
        notes = feedback_of(journey)
        hint = "Press c to comment." if steps else "Press i to add the first step."
        self._rail.update(lines([line("Feedback", "bold"), *(notes or [line(f"None yet. {hint}", MUTED)])]))

    def links(self) -> Mapping[str, tuple[str, str]]:
        kind = next((it for it in ("proposal", "scenario") if self.step.get(it)), None)
        return {f"The {kind} of step {self.step['position']}": (kind, self.step[kind]["id"])} if kind else {}

    def _draw(self, step: Data, width: int) -> Content:
        mark = Content.styled("◆", WARN) if step["proposal"] else Content.styled("●", ACCENT)
        columns = (Column("", 4), Column("Step"), self._file, Column("State", 17))
        cells = [mark + f"{step['position']:3}", step["name"], line(_file_of(step), MUTED), _state(step)]
        return in_columns(columns, cells, width)

    def _below(self, step: Data, width: int) -> list[Content]:
        width -= _INDENT.cell_length
        scenario, pinned, proposal = step["scenario"], step["pinned"], step["proposal"]
        shown = wrapped(plain(step["reason"], MUTED), width) if step["reason"] else []
        if proposal:
            shown += unified(dedent(proposal["baseText"]), dedent(proposal["text"]), width)
        elif step["changed"] and pinned and not scenario["deletedAt"]:
            shown.append(line(f"Since it was {'approved' if self.current['approvedBy'] else 'added'}:", MUTED))
            shown += unified(_whole(pinned), _whole(scenario), width, only_changes=not self.expanded)
        elif self.expanded:
            shown += hanging(highlighted(dedent(scenario["text"]), scenario["feature"]["language"]), width)
        for note in self.current["unresolvedFeedback"]:
            if note["stepId"] == step["id"]:
                shown += wrapped(line(f"○ {note['author']}: {note['text']}", WARN), width)
        return [_INDENT + it for it in shown]


def feedback_of(journey: Data) -> list[Content]:
    """What is open first, then the latest of what is resolved."""
    resolved = [it for it in journey["feedback"]["nodes"] if it["resolved"]]
    return [_note(it) for it in [*reversed(journey["unresolvedFeedback"]), *resolved]]


def _file_of(step: Data) -> str:
    return PurePosixPath((step["scenario"] or step["proposal"])["path"]).name


def _file_column(steps: list[Data]) -> Column:
    """It gives way to the steps' names."""
    width = min(max((len(_file_of(it)) for it in steps), default=0), _LONGEST_FILE) + 1
    name = min(max((len(it["name"]) for it in steps), default=0), _LONGEST_NAME)
    return Column("File", width, needs=width + name + _AROUND_THE_NAME)


def _note(note: Data) -> Content:
    if note["resolved"]:
        return line(f"✓ {note['text']}", MUTED)
    about = [note["author"], note["kind"] == "RESCOPE" and "rescope", note["stepName"] and f"on {note['stepName']}"]
    return plain("○ ", WARN) + plain(note["text"]) + " " + line(f"({', '.join(filter(None, about))})", MUTED)


def _whole(scenario: Data) -> str:
    return dedent(scenario["background"] + scenario["text"])


def _state(step: Data) -> Content:
    if proposal := step["proposal"]:
        return line(f"proposal {words(proposal['status'])}", WARN if proposal["status"] == "PENDING" else BAD)
    if step["scenario"]["deletedAt"]:
        return line("✗ deleted", BAD)
    if step["changed"]:
        return status("changed")
    return line("✓ implemented", GOOD) if step["implemented"] else line("○ not implemented", WARN)
