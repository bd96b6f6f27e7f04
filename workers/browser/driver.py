"""All that the engine asks of a browser context, done with or through Playwright. Nothing here waits for an element."""

import asyncio
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from playwright import async_api as playwright

from wayline.workers.browser import in_page, reading
from wayline.workers.browser.direct import Direct
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.guard import Guard
from wayline.workers.browser.playwright_errors import explain
from wayline.workers.browser.selectors import ENTER_FRAME, RegExp, Selector

Gesture = Literal["click", "hover", "fill", "press", "set_checked", "select_option", "set_input_files"]
_ERROR_PAGE = "chrome-error:"
_ANSWER_SECONDS = 3
_POPUP_SECONDS = 3


@dataclass(frozen=True, slots=True)
class Element:
    tag: str
    text: str
    value: str | None
    checked: bool
    enabled: bool
    attributes: dict[str, str]


class Driver:
    """One context. Its current page is the newest one still open, so a pop-up takes over until it closes."""

    def __init__(self, page: playwright.Page, guard: Guard) -> None:
        self.accept_dialogs = True
        self.dialog_answer: str | None = None
        self.dialogs: list[str] = []
        self._guard = guard
        self._context = page.context
        self._pages: list[playwright.Page] = []
        self._failed_load: Failure | None = None
        self._crashed = False
        self.navigations = 0
        self._direct: Direct | None = None
        self._no_popup_due = asyncio.Event()
        self._adopt(page)
        self._context.on("page", self._adopt)
        self._context.on("requestfailed", self._note_failed_request)
        self._context.on("dialog", self._answer)

    @property
    def _page(self) -> playwright.Page:
        return next((page for page in reversed(self._pages) if not page.is_closed()), self._pages[0])

    @property
    def url(self) -> str:
        return self._page.url

    async def attach(self, *, direct: bool) -> None:
        """Hear of pop-ups before they load. `direct` does the commonest calls cheaply, where no trace shows them."""
        session = await self._context.new_cdp_session(self._page)
        session.on("Page.windowOpen", lambda _: self._no_popup_due.clear())
        await session.send("Page.enable")
        if direct:
            self._direct = await Direct.attach(self._page, session)

    def _direct_for(self, selector: str) -> Direct | None:
        return self._direct if self._page is self._pages[0] and ENTER_FRAME not in selector else None

    def check(self) -> None:
        """Raise what has gone wrong in the background: a page that did not load, or a browser that died."""
        if self._crashed or self._page.is_closed():
            raise Failure("runner", "the page crashed" if self._crashed else "the browser closed unexpectedly")
        failure, self._failed_load = self._failed_load, None
        if failure:
            raise failure

    async def browser_answers(self) -> bool:
        """Tells a page that is slow or frozen from a browser that is stuck: cookies are not kept by the page."""
        with suppress(Exception):
            await asyncio.wait_for(self._context.cookies(), _ANSWER_SECONDS)
            return True
        return False

    async def navigate(self, url: str | None) -> None:
        """Load an address, or the current one again."""
        with self._translated():
            try:
                await (self._page.goto(url, timeout=0) if url else self._page.reload(timeout=0))
            except playwright.Error as error:
                # The error page of an earlier failure can arrive late.
                if not url or f'another navigation to "{_ERROR_PAGE}' not in error.message:
                    raise
                await self._page.goto(url, timeout=0)

    async def loaded(self) -> None:
        with self._translated():
            await self._page.wait_for_load_state(timeout=0)
        self.check()

    async def count(self, selector: Selector, *, hidden_too: bool = False) -> int:
        compiled = selector.compile(hidden_too=hidden_too)
        if (direct := self._direct_for(compiled)) and (count := await direct.count(compiled)) is not None:
            return count
        with self._translated():
            return await self._page.locator(compiled).count()

    async def describe(self, selector: Selector, *, hidden_too: bool = False) -> list[Element]:
        compiled = selector.compile(hidden_too=hidden_too)
        with self._translated():
            found = await self._page.locator(compiled).evaluate_all(in_page.DESCRIBE)
        return [Element(**element) for element in found]

    async def count_fitting(self, selector: Selector, wanted: dict[str, Any]) -> int:
        """How many matches have the `state`, `text` and `value` of an expectation."""
        with self._translated():
            return int(await self._page.locator(selector.compile()).evaluate_all(in_page.COUNT_FITTING, wanted))

    async def test(self, pattern: RegExp, text: str) -> bool:
        """Whether `text` matches. The page decides, since a pattern that backtracks must not stall this process."""
        with self._translated():
            code = "([source, flags, text]) => new RegExp(source, flags).test(text)"
            return bool(await self._page.evaluate(code, [pattern.source, pattern.flags, text]))

    async def perform(
        self, gesture: Gesture, selector: Selector, timeout: float, *arguments: object, **options: object
    ) -> None:
        compiled = selector.compile(hidden_too=gesture == "set_input_files")
        locator = self._page.locator(compiled)
        direct = self._direct_for(compiled)

        async def act() -> None:
            try:
                if direct and gesture == "click" and not options and await direct.click(compiled, timeout):
                    return
                if direct and gesture == "fill" and await direct.fill(compiled, str(*arguments), timeout):
                    return
            except TimeoutError:
                raise Failure("action", "the page does not respond") from None
            if gesture == "fill" and (form := await locator.evaluate_all(in_page.FORM_WANTED, *arguments)):
                raise Failure("script", f"this field takes a value in the form {form}, however the page shows it")
            await getattr(locator, gesture)(*arguments, **options, timeout=timeout * 1000)

        # A click or a key itself waits for a navigation that it starts, and watching costs CPU.
        await self._settling(act, watch=gesture not in {"click", "press", "fill", "hover"})

    async def fill_secret(self, selector: Selector, timeout: float, reveal: Callable[[str], str]) -> None:
        """Types a secret. The field is held from the check of its address on, so no navigation can come between."""
        with self._translated():
            field = await self._page.locator(selector.compile()).element_handle(timeout=timeout * 1000)
            frame = await field.owner_frame()
            value = reveal(frame.url if frame else "")
            await field.evaluate("(field) => field.style.setProperty('-webkit-text-security', 'disc', 'important')")
            await field.fill(value, timeout=timeout * 1000)

    async def drag(self, source: Selector, target: Selector, timeout: float) -> None:
        origin, goal = self._page.locator(source.compile()), self._page.locator(target.compile())
        await self._settling(lambda: origin.drag_to(goal, steps=5, timeout=timeout * 1000))

    async def press(self, key: str) -> None:
        await self._settling(lambda: self._page.keyboard.press(key))

    async def click_at(self, x: float, y: float) -> None:
        await self._settling(lambda: self._page.mouse.click(x, y))

    async def close_page(self) -> None:
        if self._page is self._pages[0]:
            raise Failure("action", "no pop-up is open")
        with self._translated():
            await self._page.close()

    async def tree(self, selector: Selector | None = None) -> list[Any]:
        """The accessibility tree. A frame's own tree is under its node's `content`."""
        with self._translated():
            root = self._page.locator(selector.compile() if selector else ":root")
            tree = await reading.own_tree(root)
        await reading.add_frames(root, tree)
        return tree

    async def screenshot(self, hide: list[str]) -> bytes:
        """A PNG of the viewport, with every element that shows one of the `hide` texts painted over."""
        with self._translated():
            return await reading.masked_screenshot(self._page, hide)

    async def start_trace(self) -> None:
        with self._translated():
            await self._context.tracing.start(screenshots=True, snapshots=True, aria_snapshots=True)

    async def trace_group(self, title: str | None) -> None:
        """Open a group of actions, or with None close it."""
        with self._translated():
            await (self._context.tracing.group(title) if title else self._context.tracing.group_end())

    async def stop_trace(self) -> bytes:
        with self._translated(), tempfile.TemporaryDirectory(prefix="wayline-") as folder:
            file = Path(folder, "trace.zip")
            await self._context.tracing.stop(path=file)
            return file.read_bytes()

    async def _settling(self, act: Callable[[], Awaitable[object]], *, watch: bool = True) -> None:
        """Act, and return once a navigation or a pop-up that the act started has loaded."""
        page = self._page
        before = self.navigations
        slow = False
        requests: list[playwright.Request] = []
        self._no_popup_due.set()

        def note(request: playwright.Request) -> None:
            if _loads(request, page):
                requests.append(request)

        if watch:
            page.on("request", note)
        try:
            with self._translated():
                try:
                    await act()
                except playwright.Error as error:
                    slow = "waiting for scheduled navigations" in error.message
                    if not slow and not (page.is_closed() and page is not self._pages[0]):
                        raise
            if watch:
                with suppress(playwright.Error):
                    await page.evaluate("new Promise((done) => setTimeout(done, 30))")
            while self.navigations == before and not page.is_closed() and (slow or requests):
                if self._failed_load or (requests and requests[-1].failure):
                    break
                await asyncio.sleep(0.01)
        finally:
            if watch:
                page.remove_listener("request", note)
        with suppress(TimeoutError):
            async with asyncio.timeout(_POPUP_SECONDS):
                await self._no_popup_due.wait()
        await self.loaded()

    def _adopt(self, page: playwright.Page) -> None:
        self._no_popup_due.set()
        # A tab that was opened for a download has no address, and never loads.
        if page.url and not page.url.startswith(_ERROR_PAGE):
            self._pages.append(page)
            page.on("crash", self._note_crash)
            page.on("framenavigated", self._note_navigation)

    def _note_crash(self, _: playwright.Page) -> None:
        self._crashed = True

    def _note_navigation(self, frame: playwright.Frame) -> None:
        self.navigations += frame.parent_frame is None

    def _note_failed_request(self, request: playwright.Request) -> None:
        if request.is_navigation_request():
            self._no_popup_due.set()
        # A download, an empty answer and a navigation that another replaced all count as aborted.
        if _loads(request, self._page) and request.failure != "net::ERR_ABORTED":
            self._failed_load = self._guard.explain(request.url, request.failure or "no answer")

    async def _answer(self, dialog: playwright.Dialog) -> None:
        self.dialogs = [*self.dialogs[-9:], dialog.message]
        with suppress(playwright.Error):
            if self.accept_dialogs or dialog.type == "beforeunload":
                await dialog.accept(dialog.default_value if self.dialog_answer is None else self.dialog_answer)
            else:
                await dialog.dismiss()

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except playwright.Error as error:
            self.check()
            raise explain(error, self._guard) from None


def _loads(request: playwright.Request, page: playwright.Page) -> bool:
    # A pop-up's first request has no frame yet.
    with suppress(playwright.Error):
        return request.is_navigation_request() and request.frame == page.main_frame
    return False
