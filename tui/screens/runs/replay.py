"""The trace viewer: actions under their Gherkin steps, and what the page showed, logged and requested for each."""

import asyncio
from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from wayline.service.client.operations.replays import REPLAY, REPLAY_OPEN
from wayline.service.client.service import Data
from wayline.service.core.errors import WaylineError
from wayline.service.core.traces.model import Action, Page, Replay
from wayline.tui.screens.runs.evidence import picture_of
from wayline.tui.text import BAD, GOOD, MUTED, WARN, dotted, duration, fit, line, lines, plain, sign
from wayline.tui.widgets.hanging import Hanging
from wayline.tui.widgets.picture import Picture
from wayline.tui.widgets.rows import Rows
from wayline.tui.widgets.tabs import tab
from wayline.tui.widgets.view import Part

ASPECTS = ("Page", "Console", "Network")
_BESIDE_FROM = 120
_MOST_ELEMENTS = 1000


@tab("execution", "Replay", order=40)
class ReplayTab(Part):
    scope, watches = "runs.replay", ("replay.", "bug.")
    DEFAULT_CSS = """
    ReplayTab > Rows { height: 2fr; }
    ReplayTab > Vertical { height: 3fr; border-top: solid $foreground 25%; }
    ReplayTab.beside { layout: horizontal; }
    ReplayTab.beside > Rows { width: 2fr; height: 1fr; }
    ReplayTab.beside > Vertical {
        width: 3fr; height: 1fr; padding-left: 1; border-top: none; border-left: solid $foreground 25%;
    }
    ReplayTab .aspects { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    ReplayTab .picture { width: 3fr; margin-right: 1; }
    ReplayTab .picture > * { width: auto; height: auto; }
    ReplayTab VerticalScroll { width: 2fr; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.rows = Rows(self._draw, moved=self.inspect)
        self.stored: Data = {}
        """The `Replay` of the schema; empty for a run that has none."""
        self.replay = Replay(steps=[], pages=[], screenshots=[])
        self.aspect = ASPECTS[0]
        self.picture, self._aspects, self._text = Picture(), Static(classes="aspects"), Hanging()
        self.scroller = VerticalScroll(self._text, can_focus=False)
        self._frame = Container(self.picture, classes="picture")
        self._pictured: bytes | None = None

    @property
    def action(self) -> Action | None:
        """On a step's own row, the last action that was taken by its end."""
        return self.rows.selected.get("action")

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

    def on_descendant_focus(self) -> None:
        self.run_worker(self._note_opening())

    async def show(self, run: Data) -> None:
        if self.stored and self.stored["execution"]["id"] != run["id"]:
            self._take({}, Replay(steps=[], pages=[], screenshots=[]))
        stored, replay = await self.client.get(REPLAY, id=run["id"]) or {}, self.replay
        if stored and stored["evidence"] != self.stored.get("evidence"):
            content = await self.client.download(stored["evidence"]["url"])
            replay = await asyncio.to_thread(Replay.model_validate_json, content)
        if run is self.current:
            self._take(stored, replay)
            await self._note_opening()

    def inspect(self) -> None:
        actions: list[Action] = self.rows.selected.get("actions", [])
        texts = {
            "Page": self._elements(),
            "Console": [plain(f"{m.level}: {m.text}", BAD * m.is_error) for it in actions for m in it.console],
            "Network": [
                plain(request.title, BAD * request.failed) + " " + line(duration(request.duration_ms), MUTED)
                for it in actions
                for request in it.network
            ],
        }
        titles = (it if it == "Page" else f"{it} {len(texts[it])}" for it in ASPECTS)
        styles = ("bold reverse" if it == self.aspect else MUTED for it in ASPECTS)
        bar = Content().join(Content.styled(f" {title} ", style) for title, style in zip(titles, styles, strict=True))
        self._aspects.update(bar + " " + dotted(self._verdict(), line(self.page.url, MUTED) if self.page else None))
        self._text.update(lines(texts[self.aspect]) or plain(self._why_empty(), MUTED))
        self.scroller.scroll_home(animate=False)
        if self.screenshot != self._pictured:
            self._pictured, self.picture.image = self.screenshot, picture_of(self.screenshot)
        self._frame.display = self.aspect == "Page" and self.picture.image is not None

    def _take(self, stored: Data, replay: Replay) -> None:
        fresh, self.stored, self.replay = replay is not self.replay, stored, replay
        if fresh:
            self.rows.replace(_rows(replay), select="step 0")
        self.inspect()
        self.shell.show_keys()

    async def _note_opening(self) -> None:
        """Passing over a run in the list is not opening it."""
        if self.rows.has_focus and self.stored and not self.stored["opened"] and not self.shell.readonly:
            with suppress(WaylineError):
                opened = (await self.client.mutate(REPLAY_OPEN, id=self.stored["execution"]["id"]))["replay"]
                if opened["evidence"] == self.stored.get("evidence"):
                    self._take(opened, self.replay)

    def _elements(self) -> list[Content]:
        elements = self.page.elements[:_MOST_ELEMENTS] if self.page else []
        return [Content(" " * element.depth) + line(element.title) for element in elements]

    def _verdict(self) -> Content | None:
        reviewer = self.stored.get("reviewedBy")
        return line(f"✓ reviewed by {reviewer}", GOOD) if reviewer else None

    def _why_empty(self) -> str:
        if self.stored:
            return "Nothing here."
        return "This run has no replay. A run of a generated test leaves one when it ends: press 2, then t."

    def _draw(self, row: Data, width: int) -> Content:
        step = row["step"]
        if row["id"].startswith("step"):
            ran: Data = next((it for it in self.current.get("steps", ()) if it["position"] == step.position), {})
            scenario = line(step.scenario or "", MUTED).truncate(width // 3, ellipsis=True)
            title = sign(ran.get("status", "")) + " " + line(step.title, "bold")
            return fit(title, width - scenario.cell_length - 1) + " " + scenario if row["opens"] else title
        action = row["action"]
        context = line(f"as {action.context}", MUTED) if action.context != "default" else None
        facts = dotted(line("!", WARN) if action.troubles else None, context, line(duration(action.duration_ms), MUTED))
        title = Content.styled(f"{action.number:4} ", MUTED) + line(action.title)
        return fit(title, width - facts.cell_length - 1) + " " + facts


def _rows(replay: Replay) -> list[Data]:
    rows, latest = [], None
    for index, step in enumerate(replay.steps):
        latest = step.actions[-1] if step.actions else latest
        opens = not index or replay.steps[index - 1].scenario != step.scenario
        rows.append({"id": f"step {index}", "step": step, "opens": opens, "action": latest, "actions": step.actions})
        rows += [{"id": f"action {it.number}", "step": step, "action": it, "actions": [it]} for it in step.actions]
    return rows
