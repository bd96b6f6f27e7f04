"""Discovery, refinement and alignment. Each opens its job, whose log says whether rules or a model do the work."""

from wayline.service.client.operations.agents import ALIGNMENT, JOURNEY_ALIGN, JOURNEY_DISCOVER, JOURNEY_REFINE
from wayline.service.client.operations.scenarios import PERSONAS
from wayline.service.core.errors import Refused
from wayline.tui.actions import action, refusal_of
from wayline.tui.text import BAD, GOOD, MUTED, lines, plain
from wayline.tui.widgets.dialogs import ask, choose, tell
from wayline.tui.widgets.split_view import SplitView

SCOPE = "journeys"


@action(
    SCOPE,
    "D",
    "Discover journeys",
    writes=True,
    selection=False,
    why_not=lambda it: refusal_of(it.shell.viewer, "draft"),
)
async def discover(journeys: SplitView) -> None:
    intent = await ask(journeys.app, "What should the journey achieve?", hint="Empty to look through everything")
    if intent is None:
        return
    personas = {"Any persona": "", **{it["name"]: it["name"] for it in await journeys.client.get(PERSONAS)}}
    if (persona := await choose(journeys.app, "Whose journeys?", personas)) is not None:
        await _start(journeys, JOURNEY_DISCOVER, intent=intent, persona=persona)


@action(SCOPE, "R", "Refine the journey from feedback", writes=True, needs="comment")
async def refine(journeys: SplitView) -> None:
    id = journeys.current["id"]
    feedback = await ask(journeys.app, "What should change?", hint="Empty to use only the unresolved comments")
    if feedback is not None:
        await _start(journeys, JOURNEY_REFINE, id=id, feedback=feedback)


@action(SCOPE, "", "Restart alignment", writes=True, needs="run")
async def align(journeys: SplitView) -> None:
    await _start(journeys, JOURNEY_ALIGN, id=journeys.current["id"])


@action(SCOPE, "", "Show what alignment changed")
async def show_alignment(journeys: SplitView) -> None:
    if not (alignment := await journeys.client.get(ALIGNMENT, id=journeys.current["id"])):
        raise Refused("this journey has no alignment yet; approving it makes one")
    changes = [plain(row, {"+": GOOD, "-": BAD}.get(row[:1], "")) for row in alignment["diff"].splitlines()]
    notes = [plain(note) for note in alignment["notes"]]
    title = f"Version {alignment['journeyVersion']}, aligned by {alignment['model'] or 'rules'}"
    await tell(journeys.app, title, lines([*notes, *(changes or [plain("No step was changed.", MUTED)])]))


async def _start(journeys: SplitView, operation: str, **variables: object) -> None:
    model = await ask(journeys.app, "With which model?", hint="Empty for the worker's own; provider:model; or rules")
    if model is not None:
        job = (await journeys.client.mutate(operation, model=model, **variables))["job"]
        await journeys.shell.open("job", job["id"])
