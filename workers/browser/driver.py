"""One browser context: its tabs, their navigations and dialogs, and its evidence. Nothing here looks for an element."""

import asyncio
import tempfile
import zipfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from playwright import async_api as playwright

from wayline.service.core.monitors.emulation import Emulation
from wayline.workers.browser import reading
from wayline.workers.browser.failure import Failure, Unsettled
from wayline.workers.browser.guard import Guard
from wayline.workers.browser.playwright_errors import explain
from wayline.workers.browser.screenshot import masked_screenshot
from wayline.workers.browser.secrets import Secrets
from wayline.workers.browser.selectors import RegExp, Selector
from wayline.workers.browser.snapshot import Node
from wayline.workers.browser.tab import PageScriptError, Tab
from wayline.workers.browser.traffic_log import TrafficLog, frame_loaded_by

NAVIGATION_SECONDS = 30
ERROR_PAGE = "chrome-error:"
MAX_TRACE_BYTES = 64 << 20
_ANSWER_SECONDS = 3
_POPUP_SECONDS = 3


@dataclass
class Habits:
    """What a script has asked a context to do from now on."""

    emulation: Emulation
    accept_dialogs: bool = True
    dialog_answer: str | None = None
    overlays: dict[str, Selector] = field(default_factory=dict)
    """What to click whenever it shows, by its description."""
    logins: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The user name and password of Basic authentication, by origin. A secret in them is still a stand-in."""


class Driver:
    """A new tab is the current one until it closes, or until the script switches."""

    def __init__(self, page: playwright.Page, guard: Guard, habits: Habits, *, direct: bool) -> None:
        """`direct` asks the first tab over the DevTools protocol, which is cheaper, but which no trace shows."""
        self.context = page.context
        self.habits = habits
        self.log = TrafficLog(self.context, guard)
        self.dialogs: list[str] = []
        self.passwords: set[str] = set()
        """What the script has typed into password fields."""
        self.dismissed_at: dict[str, float] = {}
        self.wanted_download: asyncio.Future[playwright.Download] | None = None
        self._guard = guard
        self._tabs: list[Tab] = []
        self._recent_tabs: list[Tab] = []
        self._failed_load: Failure | None = None
        self._navigating = False
        self._no_popup_due = asyncio.Event()
        self._adopt(page, direct=direct)
        self.context.on("page", lambda page: self._adopt(page))
        self.context.on("requestfailed", self._note_failed_request)
        self.context.on("dialog", self._answer)

    @property
    def tab(self) -> Tab:
        return next((tab for tab in reversed(self._recent_tabs) if not tab.closed), self._tabs[0])

    @property
    def tabs(self) -> list[Tab]:
        """The open tabs, oldest first."""
        return [tab for tab in self._tabs if not tab.closed]

    @property
    def url(self) -> str:
        return self.tab.page.url

    @property
    def crashed(self) -> bool:
        return any(tab.crashed for tab in self._tabs)

    def check(self) -> None:
        """Raise what has gone wrong in the background: a page that did not load, or a browser that died."""
        if self.crashed or self.tab.closed:
            raise Failure("runner", "the page crashed" if self.crashed else "the browser closed unexpectedly")
        failure, self._failed_load = self._failed_load, None
        if failure:
            raise failure

    async def browser_answers(self) -> bool:
        """Tells a page that is slow or frozen from a browser that is stuck: cookies are not kept by the page."""
        with suppress(Exception):
            await asyncio.wait_for(self.context.cookies(), _ANSWER_SECONDS)
            return True
        return False

    async def page_answers(self) -> bool:
        """Whether the current page is alive. One that waits for the next page is told to stop waiting."""
        if self.crashed or self.tab.closed:
            return False
        if self.tab.leaving:
            await self._stop_loading(self.tab)
        try:
            await asyncio.wait_for(self.tab.call("() => true"), _ANSWER_SECONDS)
        except Unsettled:
            return not self.crashed and await self.browser_answers()
        except Exception:
            return False
        return True

    async def start_over(self, seconds: float) -> None:
        """Closes every tab, frozen or not, and opens a blank one. The context keeps its cookies and local storage."""
        async with self.answering("the browser did not replace the page", seconds):
            await asyncio.gather(*(page.close() for page in self.context.pages))
            await self.context.new_page()
        self._tabs = self.tabs
        self._recent_tabs = self.tabs
        self._failed_load = None

    async def navigate(self, url: str | None, seconds: float = NAVIGATION_SECONDS) -> None:
        """Load an address, or the current one again."""
        page = self.tab.page
        async with self._navigation(f"{url or page.url} did not answer", seconds):
            if not url:
                await page.reload(timeout=0, wait_until="commit")
                return
            try:
                await page.goto(url, timeout=0, wait_until="commit")
            except playwright.Error as error:
                # The error page of an earlier failure can arrive late.
                if f'another navigation to "{ERROR_PAGE}' not in error.message:
                    raise
                await page.goto(url, timeout=0, wait_until="commit")

    async def back(self) -> None:
        async with self._navigation("the earlier page did not answer", NAVIGATION_SECONDS):
            history = await self.tab.send("Page.getNavigationHistory")
            earlier = history["entries"][: history["currentIndex"]]
            if not earlier or earlier[-1]["url"] == "about:blank":
                raise Failure("action", "there is no earlier page to go back to")
            await self.tab.page.go_back(timeout=0, wait_until="commit")

    async def switch_to(self, tab: Tab, seconds: float) -> None:
        self._recent_tabs.remove(tab)
        self._recent_tabs.append(tab)
        with suppress(Unsettled):
            async with self.answering(f"the tab at {tab.page.url} did not respond", seconds):
                await tab.page.bring_to_front()
        await self.loaded()

    async def close_popup(self, seconds: float) -> None:
        if self.tab is self._tabs[0]:
            raise Failure("action", "no pop-up is open" if len(self.tabs) == 1 else "the current tab is no pop-up")
        with suppress(Unsettled):
            async with self.answering("the pop-up did not close", seconds):
                await self.tab.page.close()

    @asynccontextmanager
    async def answering(self, trouble: str, seconds: float) -> AsyncIterator[None]:
        """For the calls to which Playwright gives no timeout."""
        try:
            async with asyncio.timeout(seconds):
                with self.translated():
                    yield
        except TimeoutError:
            raise Failure("action", f"{trouble} within {seconds:g}s") from None

    @asynccontextmanager
    async def gesture(self, seconds: float = NAVIGATION_SECONDS) -> AsyncIterator[Tab]:
        """For input. Leaving the block waits for a navigation or a pop-up that the input started."""
        tab = self.tab
        self._no_popup_due.set()
        try:
            async with asyncio.timeout(seconds):
                # A pop-up may close itself in answer to the input.
                with suppress(Unsettled), self.translated():
                    yield tab
                await tab.arrival()
        except TimeoutError:
            trouble = "the page that this opened did not answer" if tab.leaving else "the page did not respond"
            await self._stop_loading(tab)
            raise Failure("action", f"{trouble} within {seconds:g}s") from None
        if not self._no_popup_due.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._no_popup_due.wait(), _POPUP_SECONDS)
        await self.loaded()

    async def loaded(self) -> None:
        page = self.tab.page
        with suppress(Unsettled), self.translated():
            await self.tab.load(lambda: self.log.awaits_own_script(page))
        self.check()

    async def test(self, pattern: RegExp, text: str) -> bool:
        """Whether `text` matches. The page decides, since a pattern that backtracks must not stall this process."""
        code = "(source, flags, text) => new RegExp(source, flags).test(text)"
        try:
            return bool(await self.tab.call(code, pattern.source, pattern.flags, text))
        except PageScriptError as error:
            raise Failure("script", str(error)) from None

    async def tree(self, frame: playwright.Frame | None = None, root: str = ":root") -> list[Node | str]:
        with self.translated():
            return await reading.tree(frame or self.tab.page.main_frame, root, self.passwords)

    async def screenshot(self, secrets: Secrets) -> bytes | None:
        with self.translated():
            return await masked_screenshot(self.tab, secrets)

    async def storage(self) -> playwright.StorageState:
        with self.translated():
            return await self.context.storage_state(indexed_db=True)

    async def start_trace(self) -> None:
        with self.translated():
            await self.context.tracing.start(screenshots=True, snapshots=True, aria_snapshots=True)

    async def trace_group(self, title: str | None) -> None:
        """Open a group of actions, or with None close it."""
        with self.translated():
            await (self.context.tracing.group(title) if title else self.context.tracing.group_end())

    async def trace_page(self) -> None:
        """Puts the page as it is now into the trace, which Playwright does for each of its calls."""
        with self.translated():
            await self.tab.page.locator(":root").count()

    async def stop_trace(self) -> bytes | None:
        """The trace, unless its files are larger than `MAX_TRACE_BYTES` together."""
        with self.translated(), tempfile.TemporaryDirectory(prefix="wayline-") as folder:
            file = Path(folder, "trace.zip")
            await self.context.tracing.stop(path=file)
            with zipfile.ZipFile(file) as archive:
                size = sum(entry.file_size for entry in archive.infolist())
            return file.read_bytes() if size <= MAX_TRACE_BYTES else None

    @contextmanager
    def translated(self) -> Iterator[None]:
        try:
            yield
        except playwright.Error as error:
            self.check()
            raise explain(error, self._guard) from None

    @asynccontextmanager
    async def _navigation(self, trouble: str, seconds: float) -> AsyncIterator[None]:
        """For a navigation that the script itself asks for, which no warning about unsaved work holds back."""
        self._navigating = True
        try:
            async with asyncio.timeout(seconds):
                with self.translated():
                    yield
        except TimeoutError:
            await self._stop_loading(self.tab)
            raise Failure("action", f"{trouble} within {seconds:g}s") from None
        finally:
            self._navigating = False
        await self.loaded()

    async def _stop_loading(self, tab: Tab) -> None:
        """A page gives no evidence while it waits for the next one."""
        with suppress(Exception):
            await asyncio.wait_for(tab.send("Page.stopLoading"), _ANSWER_SECONDS)

    def _adopt(self, page: playwright.Page, *, direct: bool = False) -> None:
        self._no_popup_due.set()
        page.on("download", self._note_download)
        # A tab that was opened for a download has no address, and never loads.
        if page.url and not page.url.startswith(ERROR_PAGE):
            tab = Tab(page, self._no_popup_due.clear, direct=direct)
            self._tabs.append(tab)
            self._recent_tabs.append(tab)

    async def _note_download(self, download: playwright.Download) -> None:
        self._no_popup_due.set()
        if self.wanted_download and not self.wanted_download.done():
            self.wanted_download.set_result(download)
        else:
            with suppress(playwright.Error):
                await download.cancel()

    def _note_failed_request(self, request: playwright.Request) -> None:
        if request.is_navigation_request():
            self._no_popup_due.set()
        if frame_loaded_by(request) is self.tab.page.main_frame:
            # A download, an empty answer and a navigation that another replaced all count as aborted.
            if request.failure != "net::ERR_ABORTED":
                self._failed_load = self._guard.explain(request.url, request.failure or "no answer")
            elif not self.log.is_loading(request.frame):
                self.tab.rest()

    async def _answer(self, dialog: playwright.Dialog) -> None:
        self.dialogs = [*self.dialogs[-9:], dialog.message]
        warns_of_leaving = dialog.type == "beforeunload"
        answer = self.habits.dialog_answer
        with suppress(playwright.Error):
            if self.habits.accept_dialogs or (warns_of_leaving and self._navigating):
                await dialog.accept(dialog.default_value if answer is None else answer)
                return
            await dialog.dismiss()
            if warns_of_leaving:
                self.tab.rest()
