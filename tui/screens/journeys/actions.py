"""What can be done to a journey as a whole."""

from textual.content import Content

from wayline.service.client.operations import journeys as operations
from wayline.service.client.operations.executions import JOURNEY_RUN
from wayline.service.client.service import Data
from wayline.tui.actions import action, refusal_of
from wayline.tui.screens.journeys.timeline import Timeline, feedback_of
from wayline.tui.screens.journeys.view import JourneysView
from wayline.tui.text import BAD, GOOD, MUTED, WARN, line, lines, when
from wayline.tui.widgets.dialogs import Choice, ask, choose, tell

SCOPE = JourneysView.scope
_CHANGES = {"ADDED": ("+", GOOD), "REMOVED": ("-", BAD), "MOVED": ("↕", WARN), "KEPT": (" ", "")}


@action(SCOPE, "r", "Run the journey in a browser", writes=True, needs="run")
async def run(journeys: JourneysView) -> None:
    await _run(journeys, None)


@action(SCOPE, "", "Run the journey on a named target", writes=True, needs="run")
async def run_on(journeys: JourneysView) -> None:
    if target := await ask(journeys.app, "Run on which target?", hint="A name under [targets] in wayline.toml"):
        await _run(journeys, target)


@action(SCOPE, "A", "Approve the journey", writes=True, needs="approve")
async def approve(journeys: JourneysView) -> None:
    approved = (await journeys.change(operations.JOURNEY_APPROVE, {"status": "APPROVED"}))["journey"]
    journeys.shell.say(f"Approved {approved['name']} at version {approved['version']}. Press r to run it.")


@action(SCOPE, "c", "Comment on the step, or from the list on the journey", writes=True, needs="comment")
async def comment(journeys: JourneysView) -> None:
    timeline = journeys.query_one(Timeline)
    step = timeline.step if timeline.steps.has_focus else {}
    await _comment(journeys, f"Comment on {(step or journeys.current)['name']}", stepId=step.get("id"))


@action(
    SCOPE, "n", "New journey", writes=True, selection=False, why_not=lambda it: refusal_of(it.shell.viewer, "draft")
)
async def new(journeys: JourneysView) -> None:
    if not (name := await ask(journeys.app, "Name of the new journey", hint="The outcome that it reaches")):
        return
    if not (
        persona := await ask(journeys.app, "Whose journey is it?", journeys.current.get("persona", ""), "Customer")
    ):
        return
    saved = await journeys.client.mutate(operations.JOURNEY_SAVE, input={"name": name, "persona": persona, "steps": []})
    await journeys.reveal("journey", saved["journey"]["id"])
    await journeys.preview.switch("Timeline")
    journeys.shell.say(f"Created {name}. Press i to add its first step.")


@action(SCOPE, "", "Rename the journey", writes=True, needs="edit")
async def rename(journeys: JourneysView) -> None:
    name = await ask(journeys.app, "New name", journeys.current["name"])
    if name and name != journeys.current["name"]:
        await journeys.edit(operations.JOURNEY_RENAME, {"name": name}, name=name)


@action(SCOPE, "", "Change the journey's persona", writes=True, needs="edit")
async def change_persona(journeys: JourneysView) -> None:
    await _change_field(journeys, "persona", "Whose journey is it?")


@action(SCOPE, "", "Describe the journey", writes=True, needs="edit")
async def describe(journeys: JourneysView) -> None:
    await _change_field(journeys, "description", "What is it about?")


@action(SCOPE, "", "Rescope the journey", writes=True, needs="comment")
async def rescope(journeys: JourneysView) -> None:
    await _comment(journeys, "What should the journey cover instead?", rescope=True)


@action(SCOPE, "", "Archive the journey", writes=True, needs="archive")
async def archive(journeys: JourneysView) -> None:
    await journeys.change(operations.JOURNEY_ARCHIVE, {"status": "ARCHIVED"})
    journeys.shell.say("Archived. F lists archived journeys, and the palette restores one.")


@action(SCOPE, "", "Restore the archived journey", writes=True, needs="restore")
async def restore(journeys: JourneysView) -> None:
    await journeys.change(operations.JOURNEY_RESTORE)
    journeys.shell.say("Restored.")


@action(
    SCOPE,
    "",
    "Compare with an earlier version",
    why_not=lambda it: "it has only one version" * (it.current["version"] == 1),
)
async def compare(journeys: JourneysView) -> None:
    id = journeys.current["id"]
    latest, *earlier = (await journeys.client.get(operations.JOURNEY_HISTORY, id=id))["versions"]["nodes"]
    choices = [
        Choice(it["version"], f"v{it['version']} {it['summary']}", f"{it['createdBy']}, {when(it['createdAt'])}")
        for it in earlier
    ]
    if old := await choose(journeys.app, f"Compare v{latest['version']} with", choices):
        compared = await journeys.client.get(operations.JOURNEY_COMPARISON, id=id, old=old, new=latest["version"])
        await tell(journeys.app, f"From v{old} to v{latest['version']}", lines(map(_compared, compared["comparison"])))


@action(SCOPE, "", "Read the feedback in full")
async def read_feedback(journeys: JourneysView) -> None:
    await tell(journeys.app, "Feedback", lines(feedback_of(journeys.current)) or line("None yet.", MUTED))


async def _run(journeys: JourneysView, target: str | None) -> None:
    queued = await journeys.change(JOURNEY_RUN, target=target)
    await journeys.shell.open("execution", queued["execution"]["id"])


async def _change_field(journeys: JourneysView, name: str, title: str) -> None:
    shown = journeys.current[name]
    if (text := await ask(journeys.app, title, shown)) in {None, shown}:
        return
    journey = journeys.current
    steps = [
        {"reason": it["reason"]} | {f"{kind}Id": it[kind]["id"] for kind in ("scenario", "proposal") if it[kind]}
        for it in journey["steps"]
    ]
    content = {"name": journey["name"], "persona": journey["persona"], "steps": steps, name: text}
    await journeys.edit(operations.JOURNEY_SAVE, {name: text}, input=content)


async def _comment(journeys: JourneysView, title: str, **variables: object) -> None:
    if text := await ask(journeys.app, title):
        await journeys.change(operations.JOURNEY_COMMENT, None, text=text, **variables)


def _compared(step: Data) -> Content:
    mark, colour = _CHANGES[step["change"]]
    note = line(f"was step {step['oldPosition']}", MUTED) if step["change"] in {"MOVED", "REMOVED"} else ""
    return Content.styled(f"{mark} {step['newPosition'] or '':>3}  ", colour) + line(step["name"], colour) + "  " + note
