"""Alignment by a model. It lists edits and code makes them, so it cannot reword an action or a check."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from wayline.service.core.errors import Refused
from wayline.service.core.gherkin.render import render_steps
from wayline.service.core.journeys.aligned import Aligned
from wayline.workers.agents.alignment.parts import Part
from wayline.workers.agents.alignment.values import with_value
from wayline.workers.agents.alignment.writing import assemble, examples_lines
from wayline.workers.agents.llm import Complaint, Conversation, Model, render


class DroppedStep(BaseModel):
    scenario: int
    step: int
    because: str = Field(max_length=1000, description="Which earlier step did it.")


class ChangedValue(BaseModel):
    scenario: int
    step: int | None = Field(default=None, description="Null for every step of the scenario and its examples.")
    old: str = Field(min_length=1, max_length=1000)
    new: str = Field(min_length=1, max_length=1000)
    because: str = Field(max_length=1000)


class AlignmentEdits(BaseModel):
    dropped: list[DroppedStep] = Field(max_length=2000)
    changed: list[ChangedValue] = Field(max_length=500)
    notes: list[str] = Field(default=[], max_length=20, description="What could not be aligned.")


async def align_by_model(model: Model, name: str, sources: Sequence[Part]) -> Aligned:
    def apply(edits: AlignmentEdits) -> Aligned:
        try:
            return assemble(name, sources, _edited(sources, edits), _notes(sources, edits), model.name)
        except Refused as refusal:
            raise Complaint(refusal.message) from None

    shown = [
        {
            "name": part.name,
            "steps": [render_steps([step]).rstrip() for step in part.steps],
            "examples": [line for block in part.examples for line in examples_lines(block)],
        }
        for part in sources
    ]
    conversation = Conversation(model, render("alignment"))
    question = render("alignment_journey", name=name, scenarios=shown)
    return apply(await conversation.ask(question, AlignmentEdits, check=apply))


def _edited(sources: Sequence[Part], edits: AlignmentEdits) -> list[Part]:
    parts = list(sources)
    for change in edits.changed:
        _check_place(sources, change)
        parts[change.scenario - 1] = _changed(parts[change.scenario - 1], change)
    for drop in edits.dropped:
        _check_place(sources, drop)
        if sources[drop.scenario - 1].steps[drop.step - 1].kind != "given":
            raise Complaint(f"step {drop.step} of scenario {drop.scenario} is not set-up; only a Given may be dropped")
        if drop.scenario == 1:
            raise Complaint("nothing runs before scenario 1, so all its set-up stays")
    for position, part in enumerate(parts, 1):
        parts[position - 1] = part.without({drop.step - 1 for drop in edits.dropped if drop.scenario == position})
        if not parts[position - 1].steps:
            raise Complaint(f"scenario {position} would have no steps left")
    return parts


def _check_place(sources: Sequence[Part], edit: DroppedStep | ChangedValue) -> None:
    if not 1 <= edit.scenario <= len(sources):
        raise Complaint(f"there is no scenario {edit.scenario}")
    if edit.step is not None and not 1 <= edit.step <= len(sources[edit.scenario - 1].steps):
        raise Complaint(f"scenario {edit.scenario} has no step {edit.step}")


def _changed(part: Part, change: ChangedValue) -> Part:
    if not change.new.strip() or not change.new.isprintable() or set(change.old + change.new) & set('"<>'):
        raise Complaint(f"{change.old!r} to {change.new!r}: a value is one line, with no double quotes or placeholders")
    changed = with_value(part, change.old, change.new, None if change.step is None else change.step - 1)
    if changed == part and change.old != change.new:
        raise Complaint(
            f"scenario {change.scenario} has no value {change.old!r} there that can become {change.new!r}; "
            "a value is a whole quoted text, a number, a cell, or words in a doc string"
        )
    return changed


def _notes(sources: Sequence[Part], edits: AlignmentEdits) -> list[str]:
    notes = [f"Scenario {edit.scenario}: “{edit.old}” became “{edit.new}”. {edit.because}" for edit in edits.changed]
    for drop in edits.dropped:
        step = sources[drop.scenario - 1].steps[drop.step - 1]
        notes.append(f"Scenario {drop.scenario}: dropped “{step.text}”. {drop.because}")
    return notes + edits.notes
