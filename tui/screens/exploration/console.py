"""A session's page beside a prompt. What works at the prompt collects into a monitor."""

import asyncio
import atexit
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from wayline.service.client.operation import present
from wayline.service.client.operations.explorations import (
    EXPLORATION_DO,
    EXPLORATION_START,
    EXPLORATION_STOP,
    ExplorationRow,
    ExploredPage,
)
from wayline.service.core.errors import NotFound, Refused, WaylineError
from wayline.service.core.text import counted
from wayline.tui.printing import progress
from wayline.tui.screens.exploration.draft import Draft, SessionSettings
from wayline.tui.screens.exploration.prompt import Prompt
from wayline.tui.screens.monitors.script import highlighted_script
from wayline.tui.text import ACCENT, BAD, MUTED, WARN, dotted, duration, line, lines, plain, status
from wayline.tui.widgets.page_snapshot import PageSnapshot
from wayline.tui.widgets.view import Holder, View, view

_BESIDE_FROM = 110
_STOP_SECONDS = 2
_NO_SESSION = "No session is open. Press n to open a page on a runner, or p to lend a computer of your own as one."
_NO_SCRIPT = "Move to an element and press enter to write its call, then enter to run it. What works collects here."


@view
class Console(View, Holder[ExplorationRow]):
    """`current` is the open session."""

    scope, title, key = "exploration", "Exploration", ""
    kinds = ("exploration",)
    DEFAULT_CSS = """
    Console .pane { border: round $foreground 25%; border-title-color: $text-muted; }
    Console #page { border-subtitle-color: $text-muted; }
    Console .pane:focus-within { border: round $primary; border-title-color: $text; }
    Console > #panes { height: 1fr; }
    Console #page { height: 1fr; }
    Console #script { height: 7; padding: 0 1; }
    Console > #panes.beside { layout: horizontal; }
    Console .beside > #page, Console .beside > #script { width: 1fr; height: 1fr; }
    Console > #prompt { height: 3; padding: 0 1; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.draft = Draft()
        self.runner: str | None = None
        self.page: ExploredPage | None = None
        self.busy = False
        self.snapshot, self.prompt = PageSnapshot(), Prompt()
        self._text, self._outcome = Static(), Content()
        self._page_pane = Vertical(self.snapshot, id="page", classes="pane")
        self._script_pane = VerticalScroll(self._text, id="script", classes="pane")
        self._panes = Container(self._page_pane, self._script_pane, id="panes")
        self._from_page = False

    def compose(self) -> ComposeResult:
        yield from (self._panes, Vertical(self.prompt, id="prompt", classes="pane"))

    def on_mount(self) -> None:
        self.draw()

    def on_resize(self) -> None:
        self._panes.set_class(self.size.width >= _BESIDE_FROM, "beside")

    async def on_unmount(self) -> None:
        if self.draft.unsaved:
            atexit.register(progress, f"The exploration's script was not saved:\n{self.draft.script}")
        with suppress(WaylineError, TimeoutError):
            await asyncio.wait_for(self.stop(), _STOP_SECONDS)

    def back(self) -> bool:
        if typing := self.prompt.has_focus:
            self.focus_inside()
        return typing

    def focus_prompt(self, *, from_page: bool = False) -> None:
        """A fragment that began with the choice of an element returns to the page."""
        self._from_page = from_page
        self.screen.set_focus(self.prompt)

    def on_input_submitted(self, _: Input.Submitted) -> None:
        if self.busy or self.shell.readonly:
            self.shell.complain("the runner is still at work" if self.busy else "this is a read-only session")
            return
        if self._from_page:
            self.focus_inside()
        self._from_page = False
        self.run_worker(self._submit(self.prompt.take()))

    async def _submit(self, fragment: str) -> None:
        try:
            if await self.run(fragment) and fragment:
                self.draft.fragments.append(fragment)
        except WaylineError as error:
            self.prompt.offer(self.prompt.value or fragment)
            self.shell.complain(error.message)
        self.draw()

    async def start(self, draft: Draft, runner: str | None) -> bool:
        """Opens a session, and says whether its page loaded. The draft is kept only if the service accepts it."""
        async with self.working(f"opening {draft.browser.start_url}"):
            await self.stop()
            browser = draft.browser
            found = await self.client.mutate(
                EXPLORATION_START(
                    url=browser.start_url, allowHosts=browser.allow_hosts, viewport=browser.viewport, runner=runner
                )
            )
            session = present(found["exploration"])
            draft.browser = SessionSettings.model_validate(session["browser"])
            draft.labels = dict(session["runner"]["labels"])
            self.draft = draft
            self.runner = session["runner"]["name"]
            self.page = None
            self.current = session if session["open"] else None
            self._take(present(found["page"]), "")
        return bool(self.current)

    async def run(self, fragment: str, *, look: bool = False) -> bool:
        """Runs a fragment in the session, and says whether it passed."""
        if not self.current:
            raise Refused(self._way_on())
        async with self.working(fragment or "reading the page"):
            try:
                done = await self.client.mutate(EXPLORATION_DO(id=self.subject["id"], fragment=fragment, look=look))
            except WaylineError as error:
                if error.code not in {"SESSION_ENDED", NotFound.code}:
                    raise
                self.current = None
                raise Refused(f"{error.message.partition(';')[0]}. {self._way_on()}") from None
            page = present(done["page"])
            self._take(page, fragment)
        return not page["error"]

    async def stop(self) -> None:
        if self.current:
            with suppress(NotFound):
                await self.client.mutate(EXPLORATION_STOP(id=self.subject["id"]))
            self.current = None

    @asynccontextmanager
    async def working(self, doing: str) -> AsyncIterator[None]:
        self.busy = True
        self.tell(line(f"● {doing}", ACCENT))
        self._outcome = Content()
        try:
            yield
        finally:
            self.busy = False
            self.draw()

    def tell(self, outcome: Content) -> None:
        """Shows an outcome under the script, until the next one comes."""
        self._outcome = outcome
        self.draw()

    def draw(self) -> None:
        draft = self.draft
        script = highlighted_script(draft.script) if draft.fragments else None
        hint = (None if script else _NO_SCRIPT) if self.current else self._way_on()
        self._text.update(
            lines([script, self._outcome or None, plain(hint, MUTED) if hint and not self.busy else None])
        )
        self._script_pane.scroll_end(animate=False)
        self._script_pane.border_title = dotted("Script", counted(len(draft.fragments), "fragment"))
        self._script_pane.border_subtitle = line("not saved", WARN) if draft.unsaved else None
        self._page_pane.border_title = dotted("Page", self._url)
        self._page_pane.border_subtitle = line(f"on {self.runner}" if self.current else "no session")
        self.shell.show_keys()

    @property
    def _url(self) -> str | None:
        return self.page["url"] if self.page else None

    def _way_on(self) -> str:
        return (
            "Press R to open a new session and replay the script, or n for another page." if self.page else _NO_SESSION
        )

    def _take(self, page: ExploredPage, fragment: str) -> None:
        self.snapshot.show(page["snapshot"], same_page=page["url"] == self._url)
        self.page, error = page, page["error"]
        verdict = dotted(status(page["result"]), duration(page["durationMs"]), fragment if error else None)
        self._outcome = lines(
            [
                plain(page["output"].rstrip()) or None,
                verdict if fragment or error else None,
                plain(error["message"], BAD) if error else None,
                line("Press a to allow the blocked hosts.", WARN) if page["blocked"] else None,
            ]
        )
