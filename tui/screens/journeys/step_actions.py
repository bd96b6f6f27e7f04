"""What can be done to the steps of a timeline."""

from pathlib import PurePosixPath
from textwrap import dedent

from wayline.service.client.operations import journeys as operations
from wayline.service.client.operations.tui.journeys import STEP_CHOICES
from wayline.service.client.service import Data
from wayline.service.core.errors import Refused
from wayline.tui.actions import action, refusal_of
from wayline.tui.gherkin import highlighted
from wayline.tui.screens import proposals
from wayline.tui.screens.journeys.timeline import Timeline
from wayline.tui.text import MUTED, line, lines
from wayline.tui.widgets.dialogs import Choice, ask, pick

SCOPE = Timeline.scope


def _no_step(timeline: Timeline) -> str | None:
    return None if timeline.step else "this journey has no steps; press i to add one"


def _has_proposal(timeline: Timeline) -> bool:
    return bool(timeline.shell.viewer["scenarioProposalsEnabled"] and timeline.step.get("proposal"))


@action(
    SCOPE,
    "a",
    "Accept the step's proposal",
    writes=True,
    offered=_has_proposal,
    why_not=lambda it: refusal_of(it.step["proposal"] or {}, "accept"),
)
async def accept(timeline: Timeline) -> None:
    await proposals.accept(timeline.shell, timeline.step["proposal"])


@action(
    SCOPE,
    "x",
    "Reject the step's proposal",
    writes=True,
    offered=_has_proposal,
    why_not=lambda it: refusal_of(it.step["proposal"] or {}, "reject"),
)
async def reject(timeline: Timeline) -> None:
    await proposals.reject(timeline.shell, timeline.step["proposal"])


@action(SCOPE, "J", "Move the step down", writes=True, needs="edit", why_not=_no_step, label="down")
async def move_down(timeline: Timeline) -> None:
    await _move(timeline, 1)


@action(SCOPE, "K", "Move the step up", writes=True, needs="edit", why_not=_no_step, label="up")
async def move_up(timeline: Timeline) -> None:
    await _move(timeline, -1)


@action(SCOPE, "i", "Insert a step after this one", writes=True, needs="edit")
async def insert_after(timeline: Timeline) -> None:
    await _insert(timeline, before=False)


@action(SCOPE, "I", "Insert a step before this one", writes=True, needs="edit", label="")
async def insert_before(timeline: Timeline) -> None:
    await _insert(timeline, before=True)


@action(SCOPE, "s", "Swap the step for another scenario", writes=True, needs="edit", why_not=_no_step)
async def swap(timeline: Timeline) -> None:
    step = timeline.step
    if new := await _pick_step(timeline, f"In place of {step['name']}"):
        steps, at = list(timeline.current["steps"]), _position(timeline, step)
        steps[at - 1] = new
        await timeline.journeys.edit(operations.JOURNEY_REPLACE_STEP, {"steps": steps}, position=at, step=new["input"])


@action(SCOPE, "d", "Remove the step", writes=True, needs="edit", why_not=_no_step)
async def remove(timeline: Timeline) -> None:
    step = timeline.step
    steps = [it for it in timeline.current["steps"] if it["id"] != step["id"]]
    await timeline.journeys.edit(operations.JOURNEY_REMOVE_STEP, {"steps": steps}, position=step["position"])
    timeline.shell.say(f"Removed {step['name']}. Press z to undo.")


@action(SCOPE, "z", "Undo the last edit", writes=True, needs="undo")
async def undo(timeline: Timeline) -> None:
    await timeline.journeys.change(operations.JOURNEY_UNDO)
    timeline.shell.say("Undone.")


@action(SCOPE, "space", "Show or hide the steps' Gherkin", label="gherkin")
async def expand(timeline: Timeline) -> None:
    timeline.expanded = not timeline.expanded
    await timeline.show(timeline.current)


@action(SCOPE, "enter", "Open the step's scenario or proposal", why_not=_no_step, offered=lambda it: it.steps.has_focus)
async def open_step(timeline: Timeline) -> None:
    await timeline.shell.open(*next(iter(timeline.links().values())))


@action(SCOPE, "", "Rescope the step", writes=True, needs="comment", why_not=_no_step)
async def rescope_step(timeline: Timeline) -> None:
    step = timeline.step
    if text := await ask(timeline.app, f"What should {step['name']} cover instead?"):
        await timeline.journeys.change(operations.JOURNEY_COMMENT, text=text, stepId=step["id"], rescope=True)


async def _move(timeline: Timeline, by: int) -> None:
    steps, at = list(timeline.current["steps"]), timeline.step["position"]
    if not 1 <= at + by <= len(steps):
        raise Refused(f"this step is the {'last' if by > 0 else 'first'} already")
    steps.insert(at + by - 1, steps.pop(at - 1))
    await timeline.journeys.edit(operations.JOURNEY_MOVE_STEP, {"steps": steps}, position=at, to=at + by)


async def _insert(timeline: Timeline, *, before: bool) -> None:
    step = timeline.step
    title = f"{'Before' if before else 'After'} {step['name']}" if step else "The first step"
    if new := await _pick_step(timeline, title):
        steps, at = list(timeline.current["steps"]), _position(timeline, step) if step else None
        steps.insert(at - before if at else len(steps), new)
        timeline.steps.replace([it | {"position": n} for n, it in enumerate(steps, 1)], select=new["id"])
        await timeline.journeys.edit(
            operations.JOURNEY_ADD_STEP, {"steps": steps}, step=new["input"], position=at, before=before and bool(at)
        )


def _position(timeline: Timeline, step: Data) -> int:
    """Where it stands now: someone else may have edited the journey while the picker was open."""
    index = timeline.steps.index_of(step["id"])
    if index is None and "input" in step and _subject(timeline.step) == _subject(step):
        index = timeline.steps.index  # it was chosen a moment ago, and has since got its id from the service
    if index is None:
        raise Refused(f"{step['name']!r} has been removed from the journey meanwhile")
    return index + 1


def _subject(step: Data) -> object:
    return (step.get("scenario") or step.get("proposal") or {}).get("id")


async def _pick_step(timeline: Timeline, title: str) -> Data | None:
    async def find(text: str) -> list[Choice[Data]]:
        enabled = timeline.shell.viewer["scenarioProposalsEnabled"]
        found = await timeline.client.query(STEP_CHOICES, text=text, proposals=enabled)
        pending = found["proposals"]["nodes"] if enabled else []
        usable = [it for it in pending if it["subject"] == "SCENARIO" and it["action"] != "DELETE"]
        return [*map(_scenario_choice, found["scenarioMatches"]), *map(_proposal_choice, usable)]

    return await pick(timeline.app, title, find)


def _scenario_choice(it: Data) -> Choice[Data]:
    step = _new_step(it, {"scenarioId": it["id"]}) | {"scenario": it | {"deletedAt": None}}
    detail = lines([line(it["path"], MUTED), highlighted(dedent(it["text"]), it["feature"]["language"])])
    return Choice(step, it["name"], PurePosixPath(it["path"]).name, detail)


def _proposal_choice(it: Data) -> Choice[Data]:
    step = _new_step(it, {"proposalId": it["id"]}) | {"proposal": it | {"status": "PENDING", "baseText": ""}}
    return Choice(step, f"◆ {it['name']}", f"proposal for {it['path']}", highlighted(dedent(it["text"])))


def _new_step(subject: Data, step_input: Data) -> Data:
    """As it shows until the service has given it an id."""
    blank = {"scenario": None, "proposal": None, "pinned": None, "changed": False, "reason": ""}
    known = {"name": subject["name"], "implemented": subject.get("implemented", False)}
    return blank | known | {"id": f"new {subject['id']}", "input": step_input}
