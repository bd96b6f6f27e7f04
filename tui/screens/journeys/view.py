"""The list of journeys, and changes to one that show before the service has answered."""

import asyncio
from collections.abc import Mapping, Sequence

from textual.content import Content
from typing_extensions import TypedDict

from wayline.service.client.client import AnyPayload
from wayline.service.client.operation import Call
from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.scenarios import PERSONAS
from wayline.service.client.operations.schema_types import JourneyStatus
from wayline.service.client.operations.tui.journeys import (
    JOURNEY_LIST,
    JOURNEY_PREVIEW,
    JourneyLine,
    JourneyPreviewReply,
    TimelineStep,
)
from wayline.service.core.errors import WaylineError
from wayline.service.core.kinds.events import events_about
from wayline.tui.text import GOOD, MUTED, WARN, dotted, line, lines, plain, sign, status, words
from wayline.tui.widgets.pages import Page, read_page
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.split_view import SplitView
from wayline.tui.widgets.tabs import Tabbed, Tabs
from wayline.tui.widgets.view import Link, view

JOURNEY_TABS: Tabs[JourneyPreviewReply] = Tabs()


class JourneyFilter(TypedDict, total=False):
    status: JourneyStatus
    implemented: bool
    persona: str


class AtVersion(TypedDict):
    """The variables that tell a mutation which version of which journey the user saw."""

    id: str
    version: int


@view
class JourneysView(SplitView[JourneyLine, JourneyPreviewReply, JourneyFilter]):
    scope, title, key = "journeys", "Journeys", "2"
    kinds = ("journey",)
    watches = events_about("journey", "scenario", "feature", "files", "proposal", "job", "test", "replay", "bug")
    list_width = "40%"
    columns = (
        Column("Journey"),
        Column("Persona", 14, needs=60),
        Column("Status", 10),
        Column("Steps", 9, needs=72),
        Column("Run", 3, needs=50),
        Column("Test", 4),
    )
    empty = "No journeys yet. Press n to compose one from your scenarios, or D to discover some."
    preview: Tabbed[JourneyPreviewReply]

    def __init__(self) -> None:
        super().__init__()
        self._turn = asyncio.Lock()
        self._refusals = 0

    def cells(self, row: JourneyLine) -> Sequence[Content | str]:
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

    def make_preview(self) -> Tabbed[JourneyPreviewReply]:
        return Tabbed(JOURNEY_TABS, _summary)

    async def facets(self) -> Mapping[str, JourneyFilter]:
        states: list[JourneyStatus] = ["DRAFT", "APPROVED", "STALE", "ARCHIVED"]
        facets: dict[str, JourneyFilter] = {words(state): {"status": state} for state in states}
        facets["all steps implemented"] = {"implemented": True}
        facets["some steps not implemented"] = {"implemented": False}
        for persona in await self.client.get(PERSONAS()):
            facets[f"persona {persona['name']}"] = {"persona": persona["name"]}
        return facets

    async def first_page(self) -> Page[JourneyLine]:
        return await read_page(
            self.client, lambda: JOURNEY_LIST(search=self.search, first=self.page_size, **self.filter)
        )

    async def fetch(self, kind: str, id: str) -> JourneyPreviewReply:
        return await self.client.get(JOURNEY_PREVIEW(id=id))

    def permissions(self) -> Sequence[ActionState]:
        return self.subject["actions"]

    @property
    def at_version(self) -> AtVersion:
        return {"id": self.subject["id"], "version": self.subject["version"]}

    def links(self) -> Mapping[str, Link]:
        if not (run := self.subject["latestExecution"]):
            return {}
        return {"Its latest run": ("execution", run["id"]), "All its runs": ("executions", self.subject["id"])}

    async def change(self, call: Call[AnyPayload], ahead: JourneyPreviewReply | None = None) -> AnyPayload:
        """Mutates the selected journey, after any change that is still under way.

        `ahead` is the journey as it will be. It shows at once, and is taken back if the service refuses.
        """
        ahead = ahead or self.subject
        refusals = self._refusals
        # Until the service has answered, what it allowed before says nothing.
        allowed: list[ActionState] = [{**action, "enabled": True} for action in ahead["actions"]]
        async with self.showing({**ahead, "actions": allowed}), self._turn:
            if refusals != self._refusals:
                raise asyncio.CancelledError  # it was built on a change that has just been taken back
            try:
                return await self.client.mutate(call)
            except WaylineError:
                self._refusals += 1
                raise

    async def edit(self, call: Call[AnyPayload], ahead: JourneyPreviewReply) -> None:
        """Sends a change that makes a new draft version."""
        await self.change(call, {**ahead, "status": "DRAFT", "version": ahead["version"] + 1})


def _summary(journey: JourneyPreviewReply) -> Content:
    state = status(journey["status"]) + f" v{journey['version']}"
    run = journey["latestExecution"]
    last = line("last run", MUTED) + " " + status(run["result"] or run["status"]) if run else None
    return lines(
        [
            dotted(line(journey["name"], "bold").truncate(120, ellipsis=True), journey["persona"], state),
            dotted(line("test:", MUTED) + " " + status(journey["testState"]), _readiness(journey["steps"]), last),
            plain(journey["description"], MUTED) or None,
        ]
    )


def _readiness(steps: Sequence[TimelineStep]) -> Content:
    if not steps:
        return line("no steps yet", MUTED)
    missing = [str(position) for position, step in enumerate(steps, 1) if not step["implemented"]]
    if missing:
        return line(f"○ not implemented: step{'s' * (len(missing) > 1)} {', '.join(missing)}", WARN)
    return line("✓ all implemented", GOOD)
