"""Discovery, refinement and alignment. Each opens its job, whose log says whether rules or a model do the work."""

from collections.abc import Callable

from wayline.service.client.operation import Call, present
from wayline.service.client.operations.agents import ALIGNMENT, JOURNEY_ALIGN, JOURNEY_DISCOVER, JOURNEY_REFINE
from wayline.service.client.operations.jobs import QueuedJob
from wayline.service.client.operations.scenarios import PERSONAS
from wayline.service.core.errors import Refused
from wayline.tui.actions import action, refusal_of
from wayline.tui.screens.journeys.view import JourneysView
from wayline.tui.text import BAD, GOOD, MUTED, lines, plain
from wayline.tui.widgets.dialogs import ask, choose, tell


@action(
    JourneysView,
    "D",
    "Discover journeys",
    writes=True,
    selection=False,
    why_not=lambda journeys: refusal_of(journeys.shell.viewer, "draft"),
)
async def discover(journeys: JourneysView) -> None:
    intent = await ask(journeys.app, "What should the journey achieve?", hint="Empty to look through everything")
    if intent is None:
        return
    personas = {
        "Any persona": "",
        **{persona["name"]: persona["name"] for persona in await journeys.client.get(PERSONAS())},
    }
    if (persona := await choose(journeys.app, "Whose journeys?", personas)) is not None:
        await _start(journeys, lambda model: JOURNEY_DISCOVER(intent=intent, persona=persona, model=model))


@action(JourneysView, "R", "Refine the journey from feedback", writes=True, needs="comment")
async def refine(journeys: JourneysView) -> None:
    id = journeys.subject["id"]
    feedback = await ask(journeys.app, "What should change?", hint="Empty to use only the unresolved comments")
    if feedback is not None:
        await _start(journeys, lambda model: JOURNEY_REFINE(id=id, feedback=feedback, model=model))


@action(JourneysView, "", "Restart alignment", writes=True, needs="run")
async def align(journeys: JourneysView) -> None:
    id = journeys.subject["id"]
    await _start(journeys, lambda model: JOURNEY_ALIGN(id=id, model=model))


@action(JourneysView, "", "Show what alignment changed")
async def show_alignment(journeys: JourneysView) -> None:
    if not (alignment := await journeys.client.get(ALIGNMENT(id=journeys.subject["id"]))):
        raise Refused("this journey has no alignment yet; approving it makes one")
    changes = [plain(row, {"+": GOOD, "-": BAD}.get(row[:1], "")) for row in alignment["diff"].splitlines()]
    notes = [plain(note) for note in alignment["notes"]]
    title = f"Version {alignment['journeyVersion']}, aligned by {alignment['model'] or 'rules'}"
    await tell(journeys.app, title, lines([*notes, *(changes or [plain("No step was changed.", MUTED)])]))


async def _start(journeys: JourneysView, call_for: Callable[[str], Call[QueuedJob]]) -> None:
    model = await ask(journeys.app, "With which model?", hint="Empty for the worker's own; provider:model; or rules")
    if model is not None:
        queued = await journeys.client.mutate(call_for(model))
        await journeys.shell.open("job", present(queued["job"])["id"])
