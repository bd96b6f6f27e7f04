"""A journey's steps, with what waits or has changed under each, and the feedback rail."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from textwrap import dedent

from textual.app import ComposeResult
from textual.content import Content

from wayline.service.client.operation import present
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.schema_types import StepInput
from wayline.service.client.operations.tui.journeys import (
    FeedbackNote,
    JourneyPreviewReply,
    StepScenario,
    TimelineStep,
    TimelineStepPinned,
)
from wayline.tui.diff import unified
from wayline.tui.gherkin import highlighted
from wayline.tui.screens.journeys.view import JOURNEY_TABS, JourneysView
from wayline.tui.text import ACCENT, BAD, GOOD, MUTED, WARN, hanging, line, lines, plain, status, words, wrapped
from wayline.tui.widgets.rows import Column, Rows, in_columns
from wayline.tui.widgets.steady import Steady
from wayline.tui.widgets.view import Link, Preview

_LONGEST_FILE, _LONGEST_NAME, _AROUND_THE_NAME = 28, 70, 24
_RAIL_BESIDE_FROM = 100
_INDENT = Content.styled("│    ", MUTED)


class NumberedStep(TimelineStep):
    position: int


class Timeline(Preview[JourneyPreviewReply]):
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
        self.steps: Rows[NumberedStep] = Rows(self._draw, self._below, moved=lambda: self.shell.show_keys())
        self.expanded = False
        self._rail = Steady(classes="rail")
        self._journey, self._file = "", Column("File")

    @property
    def journeys(self) -> JourneysView:
        return self.query_ancestor(JourneysView)

    @property
    def step(self) -> NumberedStep:
        """The selected step, for an action that is blocked while the journey has none."""
        return present(self.steps.selected)

    def permissions(self) -> Sequence[ActionState]:
        return self.subject["actions"]

    def compose(self) -> ComposeResult:
        yield from (self.steps, self._rail)

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _RAIL_BESIDE_FROM, "beside")

    async def show(self, journey: JourneyPreviewReply) -> None:
        steps = numbered(journey["steps"])
        another = journey["id"] != self._journey
        self._journey = journey["id"]
        self._file = _file_column(steps)
        self.steps.replace(steps, select=steps[0]["id"] if another and steps else None)
        notes = feedback_of(journey)
        hint = "Press c to comment." if steps else "Press i to add the first step."
        self._rail.update(lines([line("Feedback", "bold"), *(notes or [line(f"None yet. {hint}", MUTED)])]))

    def links(self) -> Mapping[str, Link]:
        if not (step := self.steps.selected):
            return {}
        kind = "proposal" if step["proposal"] else "scenario"
        target = step["proposal"] or step["scenario"]
        return {f"The {kind} of step {step['position']}": (kind, target["id"])} if target else {}

    def _draw(self, step: NumberedStep, width: int) -> Content:
        mark = Content.styled("◆", WARN) if step["proposal"] else Content.styled("●", ACCENT)
        columns = (Column("", 4), Column("Step"), self._file, Column("State", 17))
        cells: list[Content | str] = [
            mark + f"{step['position']:3}",
            step["name"],
            line(_file_of(step), MUTED),
            _state(step),
        ]
        return in_columns(columns, cells, width)

    def _below(self, step: NumberedStep, width: int) -> list[Content]:
        width -= _INDENT.cell_length
        scenario, pinned, proposal = step["scenario"], step["pinned"], step["proposal"]
        shown = wrapped(plain(step["reason"], MUTED), width) if step["reason"] else []
        if proposal:
            shown += unified(dedent(proposal["baseText"]), dedent(proposal["text"]), width)
        elif step["changed"] and pinned and scenario and not scenario["deletedAt"]:
            shown.append(line(f"Since it was {'approved' if self.subject['approvedBy'] else 'added'}:", MUTED))
            shown += unified(_whole(pinned), _whole(scenario), width, only_changes=not self.expanded)
        elif self.expanded and scenario:
            shown += hanging(highlighted(dedent(scenario["text"]), scenario["feature"]["language"]), width)
        for note in self.subject["unresolvedFeedback"]:
            if note["stepId"] == step["id"]:
                shown += wrapped(line(f"○ {note['author']}: {note['text']}", WARN), width)
        return [_INDENT + text for text in shown]


JOURNEY_TABS.add("Timeline", Timeline, order=10)


def numbered(steps: Sequence[TimelineStep]) -> list[NumberedStep]:
    return [{**step, "position": position} for position, step in enumerate(steps, 1)]


def step_input(step: TimelineStep) -> StepInput:
    """The ids by which a mutation names what a step stands for."""
    ids: StepInput = {}
    if step["scenario"]:
        ids["scenarioId"] = step["scenario"]["id"]
    if step["proposal"]:
        ids["proposalId"] = step["proposal"]["id"]
    return ids


def feedback_of(journey: JourneyPreviewReply) -> list[Content]:
    """A journey's feedback: what is open, then the latest of what is resolved."""
    resolved = [note for note in journey["feedback"]["nodes"] if note["resolved"]]
    return [_note(note) for note in [*reversed(journey["unresolvedFeedback"]), *resolved]]


def _file_of(step: TimelineStep) -> str:
    source = step["scenario"] or present(step["proposal"])
    return PurePosixPath(source["path"]).name


def _file_column(steps: Sequence[TimelineStep]) -> Column:
    """The column of file names, which is left out where the steps' names need its room."""
    width = min(max((len(_file_of(step)) for step in steps), default=0), _LONGEST_FILE) + 1
    name = min(max((len(step["name"]) for step in steps), default=0), _LONGEST_NAME)
    return Column("File", width, needs=width + name + _AROUND_THE_NAME)


def _note(note: FeedbackNote) -> Content:
    if note["resolved"]:
        return line(f"✓ {note['text']}", MUTED)
    about = [
        note["author"],
        "rescope" if note["kind"] == "RESCOPE" else None,
        note["stepName"] and f"on {note['stepName']}",
    ]
    return plain("○ ", WARN) + plain(note["text"]) + " " + line(f"({', '.join(filter(None, about))})", MUTED)


def _whole(scenario: StepScenario | TimelineStepPinned) -> str:
    return dedent(scenario["background"] + scenario["text"])


def _state(step: TimelineStep) -> Content:
    if proposal := step["proposal"]:
        return line(f"proposal {words(proposal['status'])}", WARN if proposal["status"] == "PENDING" else BAD)
    if present(step["scenario"])["deletedAt"]:
        return line("✗ deleted", BAD)
    if step["changed"]:
        return status("changed")
    return line("✓ implemented", GOOD) if step["implemented"] else line("○ not implemented", WARN)
