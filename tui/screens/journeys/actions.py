"""What can be done to a journey as a whole."""

from textual.content import Content

from wayline.service.client.operation import present
from wayline.service.client.operations import journeys as operations
from wayline.service.client.operations.executions import JOURNEY_RUN
from wayline.service.client.operations.journeys import JourneyComparisonReplyComparison
from wayline.service.client.operations.schema_types import JourneyInput, StepInput
from wayline.service.client.operations.tui.journeys import JourneyPreviewReply
from wayline.tui.actions import action, refusal_of
from wayline.tui.screens.journeys import in_suite
from wayline.tui.screens.journeys.timeline import Timeline, feedback_of, step_input
from wayline.tui.screens.journeys.view import JourneysView
from wayline.tui.text import BAD, GOOD, MUTED, WARN, line, lines, when
from wayline.tui.widgets.dialogs import Choice, ask, choose, tell

_CHANGES = {"ADDED": ("+", GOOD), "REMOVED": ("-", BAD), "MOVED": ("↕", WARN), "KEPT": (" ", "")}


@action(JourneysView, "r", "Run the journey in a browser, or under its test's suite", writes=True, needs="run")
async def run(journeys: JourneysView) -> None:
    if suite := in_suite.suite_of_test(journeys.subject):
        await in_suite.run(journeys.shell, journeys.subject, suite)
    else:
        await _run(journeys, None)


@action(JourneysView, "", "Run the journey on a named target", writes=True, needs="run")
async def run_on(journeys: JourneysView) -> None:
    if target := await ask(journeys.app, "Run on which target?", hint="A name under [targets] in wayline.toml"):
        await _run(journeys, target)


@action(JourneysView, "A", "Approve the journey", writes=True, needs="approve")
async def approve(journeys: JourneysView) -> None:
    call = operations.JOURNEY_APPROVE(**journeys.at_version)
    payload = await journeys.change(call, {**journeys.subject, "status": "APPROVED"})
    approved = present(payload["journey"])
    journeys.shell.say(f"Approved {approved['name']} at version {approved['version']}. Press r to run it.")


@action(JourneysView, "c", "Comment on the step, or from the list on the journey", writes=True, needs="comment")
async def comment(journeys: JourneysView) -> None:
    timeline = journeys.query_one(Timeline)
    step = timeline.steps.selected if timeline.steps.has_focus else None
    if step:
        await _comment(journeys, f"Comment on {step['name']}", step_id=step["id"])
    else:
        await _comment(journeys, f"Comment on {journeys.subject['name']}")


@action(
    JourneysView,
    "n",
    "New journey",
    writes=True,
    selection=False,
    why_not=lambda journeys: refusal_of(journeys.shell.viewer, "draft"),
)
async def new(journeys: JourneysView) -> None:
    if not (name := await ask(journeys.app, "Name of the new journey", hint="The outcome that it reaches")):
        return
    usual = journeys.current["persona"] if journeys.current else ""
    if not (persona := await ask(journeys.app, "Whose journey is it?", usual, "Customer")):
        return
    saved = await journeys.client.mutate(operations.JOURNEY_SAVE(input={"name": name, "persona": persona, "steps": []}))
    await journeys.reveal("journey", present(saved["journey"])["id"])
    await journeys.preview.switch("Timeline")
    journeys.shell.say(f"Created {name}. Press i to add its first step.")


@action(JourneysView, "", "Rename the journey", writes=True, needs="edit")
async def rename(journeys: JourneysView) -> None:
    name = await ask(journeys.app, "New name", journeys.subject["name"])
    if name and name != journeys.subject["name"]:
        call = operations.JOURNEY_RENAME(**journeys.at_version, name=name)
        await journeys.edit(call, {**journeys.subject, "name": name})


@action(JourneysView, "", "Change the journey's persona", writes=True, needs="edit")
async def change_persona(journeys: JourneysView) -> None:
    shown = journeys.subject["persona"]
    persona = await ask(journeys.app, "Whose journey is it?", shown)
    if persona is not None and persona != shown:
        changed: JourneyPreviewReply = {**journeys.subject, "persona": persona}
        await journeys.edit(operations.JOURNEY_SAVE(**journeys.at_version, input=_input_for(changed)), changed)


@action(JourneysView, "", "Describe the journey", writes=True, needs="edit")
async def describe(journeys: JourneysView) -> None:
    shown = journeys.subject["description"]
    description = await ask(journeys.app, "What is it about?", shown)
    if description is not None and description != shown:
        content: JourneyInput = {**_input_for(journeys.subject), "description": description}
        call = operations.JOURNEY_SAVE(**journeys.at_version, input=content)
        await journeys.edit(call, {**journeys.subject, "description": description})


@action(JourneysView, "", "Rescope the journey", writes=True, needs="comment")
async def rescope(journeys: JourneysView) -> None:
    await _comment(journeys, "What should the journey cover instead?", rescope=True)


@action(JourneysView, "", "Archive the journey", writes=True, needs="archive")
async def archive(journeys: JourneysView) -> None:
    await journeys.change(operations.JOURNEY_ARCHIVE(**journeys.at_version), {**journeys.subject, "status": "ARCHIVED"})
    journeys.shell.say("Archived. F lists archived journeys, and the palette restores one.")


@action(JourneysView, "", "Restore the archived journey", writes=True, needs="restore")
async def restore(journeys: JourneysView) -> None:
    await journeys.change(operations.JOURNEY_RESTORE(id=journeys.subject["id"]))
    journeys.shell.say("Restored.")


@action(
    JourneysView,
    "",
    "Compare with an earlier version",
    why_not=lambda journeys: "it has only one version" if journeys.subject["version"] == 1 else None,
)
async def compare(journeys: JourneysView) -> None:
    id = journeys.subject["id"]
    latest, *earlier = (await journeys.client.get(operations.JOURNEY_HISTORY(id=id)))["versions"]["nodes"]
    choices = [
        Choice(
            version["version"],
            f"v{version['version']} {version['summary']}",
            f"{version['createdBy']}, {when(version['createdAt'])}",
        )
        for version in earlier
    ]
    if old := await choose(journeys.app, f"Compare v{latest['version']} with", choices):
        compared = await journeys.client.get(operations.JOURNEY_COMPARISON(id=id, old=old, new=latest["version"]))
        await tell(journeys.app, f"From v{old} to v{latest['version']}", lines(map(_compared, compared["comparison"])))


@action(JourneysView, "", "Read the feedback in full")
async def read_feedback(journeys: JourneysView) -> None:
    await tell(journeys.app, "Feedback", lines(feedback_of(journeys.subject)) or line("None yet.", MUTED))


async def _run(journeys: JourneysView, target: str | None) -> None:
    queued = await journeys.change(JOURNEY_RUN(id=journeys.subject["id"], target=target))
    await journeys.shell.open("execution", present(queued["execution"])["id"])


def _input_for(journey: JourneyPreviewReply) -> JourneyInput:
    steps: list[StepInput] = [{**step_input(step), "reason": step["reason"]} for step in journey["steps"]]
    return {"name": journey["name"], "persona": journey["persona"], "steps": steps}


async def _comment(journeys: JourneysView, title: str, *, step_id: str | None = None, rescope: bool = False) -> None:
    if text := await ask(journeys.app, title):
        id = journeys.subject["id"]
        await journeys.change(operations.JOURNEY_COMMENT(id=id, text=text, stepId=step_id, rescope=rescope))


def _compared(step: JourneyComparisonReplyComparison) -> Content:
    mark, colour = _CHANGES[step["change"]]
    note = line(f"was step {step['oldPosition']}", MUTED) if step["change"] in {"MOVED", "REMOVED"} else ""
    return Content.styled(f"{mark} {step['newPosition'] or '':>3}  ", colour) + line(step["name"], colour) + "  " + note
