"""The list of journeys, and changes to one that show before the service has answered."""

import asyncio
from collections.abc import Mapping, Sequence

from textual.content import Content

from wayline.service.client.operations.scenarios import PERSONAS
from wayline.service.client.operations.tui.journeys import JOURNEY_LIST, JOURNEY_PREVIEW
from wayline.service.client.service import Data
from wayline.service.core.errors import WaylineError
from wayline.tui.text import GOOD, MUTED, WARN, dotted, line, lines, plain, sign, status, words
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.split_view import Facets, SplitView
from wayline.tui.widgets.tabs import Tabbed
from wayline.tui.widgets.view import view


@view
class JourneysView(SplitView):
    scope, title, key = "journeys", "Journeys", "2"
    kinds = ("journey",)
    watches = ("journey.", "scenario.", "feature.", "files.", "proposal.", "job.", "test.", "replay.", "bug.")
    listing, detail, list_width = JOURNEY_LIST, JOURNEY_PREVIEW, "40%"
    columns = (
        Column("Journey"),
        Column("Persona", 14, needs=60),
        Column("Status", 10),
        Column("Steps", 9, needs=72),
        Column("Run", 3, needs=50),
        Column("Test", 4),
    )
    empty = "No journeys yet. Press n to compose one from your scenarios, or D to discover some."
    preview: Tabbed

    def __init__(self) -> None:
        super().__init__()
        self._turn = asyncio.Lock()
        self._refusals = 0

    def cells(self, row: Data) -> Sequence[Content | str]:
        ready = line("✓ ready", GOOD) if row["readiness"]["ready"] else line("○ missing", MUTED)
        run = row["latestExecution"]
        return (
            row["name"],
            row["persona"],
            status(row["status"]),
            ready,
            sign(run["result"] or run["status"]) if run else "",
            sign(row["testState"]),
        )

    def make_preview(self) -> Tabbed:
        return Tabbed("journeys", _summary)

    async def facets(self) -> Facets:
        return {
            **{words(it): ("status", it) for it in ("DRAFT", "APPROVED", "STALE", "ARCHIVED")},
            "all steps implemented": ("implemented", True),
            "some steps not implemented": ("implemented", False),
            **await persona_facets(self),
        }

    def links(self) -> Mapping[str, tuple[str, str]]:
        if not (run := self.current["latestExecution"]):
            return {}
        return {"Its latest run": ("execution", run["id"]), "All its runs": ("executions", self.current["id"])}

    async def change(self, operation: str, ahead: Data | None = None, **variables: object) -> Data:
        """Mutates the selected journey at the version on screen, after any change that is still under way.

        `ahead` is what its fields will be. They show at once, and are taken back if the service refuses.
        """
        before, refusals = self.current, self._refusals
        # Until the service has answered, what it allowed before says nothing.
        unjudged = {"actions": [it | {"enabled": True} for it in before["actions"]]}
        async with self.showing(unjudged | (ahead or {})), self._turn:
            if refusals != self._refusals:
                raise asyncio.CancelledError  # it was built on a change that has just been taken back
            try:
                return await self.client.mutate(operation, id=before["id"], version=before["version"], **variables)
            except WaylineError:
                self._refusals += 1
                raise

    async def edit(self, operation: str, ahead: Data, **variables: object) -> None:
        """A change that makes a new draft version."""
        await self.change(operation, ahead | {"status": "DRAFT", "version": self.current["version"] + 1}, **variables)


async def persona_facets(view: SplitView) -> Facets:
    return {f"persona {it['name']}": ("persona", it["name"]) for it in await view.client.get(PERSONAS)}


def _summary(journey: Data) -> Content:
    state = status(journey["status"]) + f" v{journey['version']}"
    run = journey["latestExecution"]
    last = run and line("last run", MUTED) + " " + status(run["result"] or run["status"])
    return lines(
        [
            dotted(line(journey["name"], "bold").truncate(120, ellipsis=True), journey["persona"], state),
            dotted(line("test:", MUTED) + " " + status(journey["testState"]), _readiness(journey["steps"]), last),
            plain(journey["description"], MUTED) or None,
        ]
    )


def _readiness(steps: list[Data]) -> Content:
    if not steps:
        return line("no steps yet", MUTED)
    missing = [str(position) for position, step in enumerate(steps, 1) if not step["implemented"]]
    if missing:
        return line(f"○ not implemented: step{'s' * (len(missing) > 1)} {', '.join(missing)}", WARN)
    return line("✓ all implemented", GOOD)
