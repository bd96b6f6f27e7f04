"""The trace viewer: actions under their Gherkin steps, and what the page showed, logged and requested for each."""

import asyncio
from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static
from typing_extensions import TypedDict

from wayline.service.client.operation import present
from wayline.service.client.operations.replays import REPLAY, REPLAY_OPEN, ReplayDetail
from wayline.service.core.errors import WaylineError
from wayline.service.core.kinds.events import events_about
from wayline.service.core.traces.model import Action, Page, Replay, Step
from wayline.tui.screens.runs.evidence import AnyRun, picture_of
from wayline.tui.screens.runs.sources import FullExecution, FullRun
from wayline.tui.text import BAD, GOOD, MUTED, WARN, dotted, duration, fit, line, lines, plain, sign
from wayline.tui.widgets.hanging import Hanging
from wayline.tui.widgets.picture import Picture
from wayline.tui.widgets.rows import Rows
from wayline.tui.widgets.view import Preview

ASPECTS = ("Page", "Console", "Network")
_BESIDE_FROM = 120
_MOST_ELEMENTS = 1000


class ReplayRow(TypedDict):
    """A Gherkin step, or one of the actions under it."""

    id: str
    step: Step
    is_step: bool
    opens_scenario: bool
    action: Action | None
    actions: list[Action]


class ReplayViewer(Preview[AnyRun]):
    """Steps through whatever replay a subclass gives it."""

    scope = "runs.replay"
    DEFAULT_CSS = """
    ReplayViewer > Rows { height: 2fr; }
    ReplayViewer > Vertical { height: 3fr; border-top: solid $foreground 25%; }
    ReplayViewer.beside { layout: horizontal; }
    ReplayViewer.beside > Rows { width: 2fr; height: 1fr; }
    ReplayViewer.beside > Vertical {
        width: 3fr; height: 1fr; padding-left: 1; border-top: none; border-left: solid $foreground 25%;
    }
    ReplayViewer .aspects { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    ReplayViewer .picture { width: 3fr; margin-right: 1; }
    ReplayViewer .picture > * { width: auto; height: auto; }
    ReplayViewer VerticalScroll { width: 2fr; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.rows: Rows[ReplayRow] = Rows(self._draw, moved=self.inspect)
        self.replay = Replay(steps=[], pages=[], screenshots=[])
        self.aspect = ASPECTS[0]
        self.picture, self._aspects, self._text = Picture(), Static(classes="aspects"), Hanging()
        self.scroller = VerticalScroll(self._text, can_focus=False)
        self._frame = Container(self.picture, classes="picture")
        self._pictured: bytes | None = None

    @property
    def action(self) -> Action | None:
        """The selected action. On a step's own row, it is the last action that was taken by its end."""
        return self.rows.selected["action"] if self.rows.selected else None

    @property
    def page(self) -> Page | None:
        return None if not self.action or self.action.page is None else self.replay.pages[self.action.page]

    @property
    def screenshot(self) -> bytes:
        index = self.action.screenshot if self.action else None
        return b"" if index is None else self.replay.screenshots[index]

    def compose(self) -> ComposeResult:
        yield from (self.rows, Vertical(self._aspects, Horizontal(self._frame, self.scroller)))

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _BESIDE_FROM, "beside")

    def inspect(self) -> None:
        actions = self.rows.selected["actions"] if self.rows.selected else []
        texts = {
            "Page": self._elements(),
            "Console": [plain(f"{m.level}: {m.text}", BAD * m.is_error) for action in actions for m in action.console],
            "Network": [
                plain(request.title, BAD * request.failed) + " " + line(duration(request.duration_ms), MUTED)
                for action in actions
                for request in action.network
            ],
        }
        titles = (aspect if aspect == "Page" else f"{aspect} {len(texts[aspect])}" for aspect in ASPECTS)
        styles = ("bold reverse" if aspect == self.aspect else MUTED for aspect in ASPECTS)
        bar = Content().join(Content.styled(f" {title} ", style) for title, style in zip(titles, styles, strict=True))
        self._aspects.update(bar + " " + dotted(self._verdict(), line(self.page.url, MUTED) if self.page else None))
        self._text.update(lines(texts[self.aspect]) or plain(self._why_empty(), MUTED))
        self.scroller.scroll_home(animate=False)
        if self.screenshot != self._pictured:
            self._pictured, self.picture.image = self.screenshot, picture_of(self.screenshot)
        self._frame.display = self.aspect == "Page" and self.picture.image is not None

    def play(self, replay: Replay) -> None:
        if replay is not self.replay:
            self.replay = replay
            self.rows.replace(_rows(replay), select="step 0")
        self.inspect()
        self.shell.show_keys()

    async def download(self, url: str) -> Replay:
        return await asyncio.to_thread(Replay.model_validate_json, await self.client.download(url))

    def _state_of(self, step: Step) -> str:
        raise NotImplementedError

    def _why_empty(self) -> str:
        raise NotImplementedError

    def _verdict(self) -> Content | None:
        return None

    def _elements(self) -> list[Content]:
        elements = self.page.elements[:_MOST_ELEMENTS] if self.page else []
        return [Content(" " * element.depth) + line(element.title) for element in elements]

    def _draw(self, row: ReplayRow, width: int) -> Content:
        step = row["step"]
        if row["is_step"]:
            scenario = line(step.scenario or "", MUTED).truncate(width // 3, ellipsis=True)
            title = sign(self._state_of(step)) + " " + line(step.title, "bold")
            return fit(title, width - scenario.cell_length - 1) + " " + scenario if row["opens_scenario"] else title
        action = present(row["action"])
        context = line(f"as {action.context}", MUTED) if action.context != "default" else None
        facts = dotted(line("!", WARN) if action.troubles else None, context, line(duration(action.duration_ms), MUTED))
        title = Content.styled(f"{action.number:4} ", MUTED) + line(action.title)
        return fit(title, width - facts.cell_length - 1) + " " + facts


class ReplayTab(ReplayViewer[FullExecution]):
    """The replay of an execution, which a person reviews."""

    watches = events_about("replay", "bug")

    def __init__(self) -> None:
        super().__init__()
        self.stored: ReplayDetail | None = None
        """The `Replay` of the schema; None for an execution that has none."""

    def on_descendant_focus(self) -> None:
        self.run_worker(self._note_opening())

    async def show(self, run: FullExecution) -> None:
        if self.stored and self.stored["execution"]["id"] != run["id"]:
            self._take(None, Replay(steps=[], pages=[], screenshots=[]))
        stored = await self.client.get(REPLAY(id=run["id"]))
        replay = self.replay
        if stored and not self._has_loaded(stored):
            replay = await self.download(stored["evidence"]["url"])
        if run is self.current:
            self._take(stored, replay)
            await self._note_opening()

    def _has_loaded(self, stored: ReplayDetail) -> bool:
        return self.stored is not None and self.stored["evidence"] == stored["evidence"]

    def _take(self, stored: ReplayDetail | None, replay: Replay) -> None:
        self.stored = stored
        self.play(replay)

    async def _note_opening(self) -> None:
        """Passing over a run in the list is not opening it."""
        if self.rows.has_focus and self.stored and not self.stored["opened"] and not self.shell.readonly:
            with suppress(WaylineError):
                opened = (await self.client.mutate(REPLAY_OPEN(id=self.stored["execution"]["id"])))["replay"]
                if opened and self._has_loaded(opened):
                    self._take(opened, self.replay)

    def _verdict(self) -> Content | None:
        reviewer = self.stored["reviewedBy"] if self.stored else None
        return line(f"✓ reviewed by {reviewer}", GOOD) if reviewer else None

    def _why_empty(self) -> str:
        if self.stored:
            return "Nothing here."
        return "This run has no replay. A run of a generated test leaves one when it ends: press 2, then t."

    def _state_of(self, step: Step) -> str:
        executed = self.current["steps"] if self.current else ()
        return next((ran["status"] for ran in executed if ran["position"] == step.position), "")


class RetryReplayTab(ReplayViewer[FullRun]):
    """The replay of a monitor's last retry."""

    def __init__(self) -> None:
        super().__init__()
        self._url: str | None = None

    async def show(self, run: FullRun) -> None:
        url = next((piece["url"] for piece in run["evidence"] if piece["kind"] == "REPLAY"), None)
        if url and url == self._url:
            return
        self._url = None
        self.play(Replay(steps=[], pages=[], screenshots=[]))
        if url and (replay := await self.download(url)) and run is self.current:
            self._url = url
            self.play(replay)

    def _state_of(self, step: Step) -> str:
        ran = self.current["steps"] if self.current else ()
        return next((it["result"] for it in ran if it["name"] == step.title), "")

    def _why_empty(self) -> str:
        return "Nothing here." if self._url else "This run has no replay. A retry leaves one: see `retries`."


def _rows(replay: Replay) -> list[ReplayRow]:
    rows: list[ReplayRow] = []
    latest = None
    for index, step in enumerate(replay.steps):
        latest = step.actions[-1] if step.actions else latest
        opens = not index or replay.steps[index - 1].scenario != step.scenario
        rows.append(
            ReplayRow(
                id=f"step {index}", step=step, is_step=True, opens_scenario=opens, action=latest, actions=step.actions
            )
        )
        for action in step.actions:
            id = f"action {action.number}"
            rows.append(
                ReplayRow(id=id, step=step, is_step=False, opens_scenario=False, action=action, actions=[action])
            )
    return rows
