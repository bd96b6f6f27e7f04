"""What can be done to the steps of a timeline."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from textwrap import dedent

from wayline.service.client.client import AnyPayload
from wayline.service.client.operation import Call
from wayline.service.client.operations import journeys as operations
from wayline.service.client.operations.tui.journeys import (
    STEP_CHOICES,
    ProposalChoice,
    ScenarioChoice,
    StepProposal,
    TimelineStep,
)
from wayline.service.core.errors import Refused
from wayline.tui.actions import action, refusal_of
from wayline.tui.gherkin import highlighted
from wayline.tui.replies import Named
from wayline.tui.screens import proposals
from wayline.tui.screens.journeys.timeline import Timeline, numbered, step_input
from wayline.tui.text import MUTED, line, lines
from wayline.tui.widgets.dialogs import Choice, ask, pick

_UNSAVED = "new "
"""The start of a step's id until the service has given it one."""


def _no_step(timeline: Timeline) -> str | None:
    return None if timeline.steps.selected else "this journey has no steps; press i to add one"


def _has_proposal(timeline: Timeline) -> bool:
    step = timeline.steps.selected
    return bool(timeline.shell.viewer["scenarioProposalsEnabled"] and step and step["proposal"])


def _proposal(timeline: Timeline) -> StepProposal:
    """The selected step's proposal. Without one, a step has nothing that could be accepted or rejected."""
    step = timeline.steps.selected
    if not (step and step["proposal"]):
        raise Refused("that does not apply to what is selected")
    return step["proposal"]


@action(
    Timeline,
    "a",
    "Accept the step's proposal",
    writes=True,
    offered=_has_proposal,
    why_not=lambda timeline: refusal_of(_proposal(timeline), "accept"),
)
async def accept(timeline: Timeline) -> None:
    await proposals.accept(timeline.shell, _proposal(timeline))


@action(
    Timeline,
    "x",
    "Reject the step's proposal",
    writes=True,
    offered=_has_proposal,
    why_not=lambda timeline: refusal_of(_proposal(timeline), "reject"),
)
async def reject(timeline: Timeline) -> None:
    await proposals.reject(timeline.shell, _proposal(timeline))


@action(Timeline, "J", "Move the step down", writes=True, needs="edit", why_not=_no_step, label="down")
async def move_down(timeline: Timeline) -> None:
    await _move(timeline, 1)


@action(Timeline, "K", "Move the step up", writes=True, needs="edit", why_not=_no_step, label="up")
async def move_up(timeline: Timeline) -> None:
    await _move(timeline, -1)


@action(Timeline, "i", "Insert a step after this one", writes=True, needs="edit")
async def insert_after(timeline: Timeline) -> None:
    await _insert(timeline, before=False)


@action(Timeline, "I", "Insert a step before this one", writes=True, needs="edit", label="")
async def insert_before(timeline: Timeline) -> None:
    await _insert(timeline, before=True)


@action(Timeline, "s", "Swap the step for another scenario", writes=True, needs="edit", why_not=_no_step)
async def swap(timeline: Timeline) -> None:
    step = timeline.step
    if new := await _pick_step(timeline, f"In place of {step['name']}"):
        steps, at = list(timeline.subject["steps"]), _position(timeline, step)
        steps[at - 1] = new
        call = operations.JOURNEY_REPLACE_STEP(**timeline.journeys.at_version, position=at, step=step_input(new))
        await _edit(timeline, call, steps)


@action(Timeline, "d", "Remove the step", writes=True, needs="edit", why_not=_no_step)
async def remove(timeline: Timeline) -> None:
    step = timeline.step
    steps = [other for other in timeline.subject["steps"] if other["id"] != step["id"]]
    call = operations.JOURNEY_REMOVE_STEP(**timeline.journeys.at_version, position=step["position"])
    await _edit(timeline, call, steps)
    timeline.shell.say(f"Removed {step['name']}. Press z to undo.")


@action(Timeline, "z", "Undo the last edit", writes=True, needs="undo")
async def undo(timeline: Timeline) -> None:
    await timeline.journeys.change(operations.JOURNEY_UNDO(**timeline.journeys.at_version))
    timeline.shell.say("Undone.")


@action(Timeline, "space", "Show or hide the steps' Gherkin", label="gherkin")
async def expand(timeline: Timeline) -> None:
    timeline.expanded = not timeline.expanded
    await timeline.show(timeline.subject)


@action(
    Timeline,
    "enter",
    "Open the step's scenario or proposal",
    why_not=_no_step,
    offered=lambda timeline: timeline.steps.has_focus,
)
async def open_step(timeline: Timeline) -> None:
    await timeline.shell.open(*next(iter(timeline.links().values())))


@action(Timeline, "", "Rescope the step", writes=True, needs="comment", why_not=_no_step)
async def rescope_step(timeline: Timeline) -> None:
    step = timeline.step
    if text := await ask(timeline.app, f"What should {step['name']} cover instead?"):
        id = timeline.journeys.subject["id"]
        await timeline.journeys.change(operations.JOURNEY_COMMENT(id=id, text=text, stepId=step["id"], rescope=True))


async def _move(timeline: Timeline, by: int) -> None:
    steps, at = list(timeline.subject["steps"]), timeline.step["position"]
    if not 1 <= at + by <= len(steps):
        raise Refused(f"this step is the {'last' if by > 0 else 'first'} already")
    steps.insert(at + by - 1, steps.pop(at - 1))
    call = operations.JOURNEY_MOVE_STEP(**timeline.journeys.at_version, position=at, to=at + by)
    await _edit(timeline, call, steps)


async def _insert(timeline: Timeline, *, before: bool) -> None:
    step = timeline.steps.selected
    title = f"{'Before' if before else 'After'} {step['name']}" if step else "The first step"
    if not (new := await _pick_step(timeline, title)):
        return
    steps = list(timeline.subject["steps"])
    at = _position(timeline, step) if step else None
    steps.insert(at - before if at else len(steps), new)
    timeline.steps.replace(numbered(steps), select=new["id"])
    call = operations.JOURNEY_ADD_STEP(
        **timeline.journeys.at_version, step=step_input(new), position=at, before=before and bool(at)
    )
    await _edit(timeline, call, steps)


async def _edit(timeline: Timeline, call: Call[AnyPayload], steps: Sequence[TimelineStep]) -> None:
    """Sends a change of the steps, and shows `steps` until the service has answered."""
    await timeline.journeys.edit(call, {**timeline.journeys.subject, "steps": steps})


def _position(timeline: Timeline, step: TimelineStep) -> int:
    """Where a step stands now. Someone else may have edited the journey while the picker was open."""
    index = timeline.steps.index_of(step["id"])
    selected = timeline.steps.selected
    if index is None and step["id"].startswith(_UNSAVED) and selected and step_input(selected) == step_input(step):
        index = timeline.steps.index  # it was chosen a moment ago, and has since got its id from the service
    if index is None:
        raise Refused(f"{step['name']!r} has been removed from the journey meanwhile")
    return index + 1


async def _pick_step(timeline: Timeline, title: str) -> TimelineStep | None:
    async def find(text: str) -> list[Choice[TimelineStep]]:
        enabled = timeline.shell.viewer["scenarioProposalsEnabled"]
        found = await timeline.client.get(STEP_CHOICES(text=text, proposals=enabled))
        pending = found["proposals"]["nodes"] if enabled else []
        usable = [
            proposal for proposal in pending if proposal["subject"] == "SCENARIO" and proposal["action"] != "DELETE"
        ]
        return [*map(_scenario_choice, found["scenarioMatches"]), *map(_proposal_choice, usable)]

    return await pick(timeline.app, title, find)


def _scenario_choice(scenario: ScenarioChoice) -> Choice[TimelineStep]:
    step: TimelineStep = {**_new_step(scenario), "scenario": scenario, "implemented": scenario["implemented"]}
    detail = lines(
        [line(scenario["path"], MUTED), highlighted(dedent(scenario["text"]), scenario["feature"]["language"])]
    )
    return Choice(step, scenario["name"], PurePosixPath(scenario["path"]).name, detail)


def _proposal_choice(proposal: ProposalChoice) -> Choice[TimelineStep]:
    pending: StepProposal = {
        "id": proposal["id"],
        "name": proposal["name"],
        "path": proposal["path"],
        "text": proposal["text"],
        "status": "PENDING",
        "baseText": "",
        "reason": "",
        "actions": [],
        "wouldGoStale": [],
    }
    step: TimelineStep = {**_new_step(proposal), "proposal": pending}
    return Choice(
        step, f"◆ {proposal['name']}", f"proposal for {proposal['path']}", highlighted(dedent(proposal["text"]))
    )


def _new_step(subject: Named) -> TimelineStep:
    """A step as it shows until the service has given it an id."""
    return {
        "id": _UNSAVED + subject["id"],
        "name": subject["name"],
        "reason": "",
        "implemented": False,
        "changed": False,
        "fault": None,
        "scenario": None,
        "pinned": None,
        "proposal": None,
    }
