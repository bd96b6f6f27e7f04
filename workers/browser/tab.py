"""One tab or pop-up, with a DevTools session of our own that tells when it is leaving its document."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from playwright import async_api as playwright

from wayline.workers.browser import direct
from wayline.workers.browser.failure import Unsettled

LOAD_GRACE_SECONDS = 3
"""How long the load event is awaited once a document is parsed. A stuck advert can hold it back for ever."""
_PARSING_SECONDS = 10
_OWN_SCRIPTS_SECONDS = 7
# A navigation that the page cancels is announced, and then never heard of again.
_BEGINNING_SECONDS = 1
_WORLD = "wayline"


class PageScriptError(Exception):
    """An expression threw in the page."""


class Tab:
    def __init__(self, page: playwright.Page, on_window_open: Callable[[], None], *, direct: bool = False) -> None:
        self.page = page
        self.navigations = 0
        self.direct = False
        """Whether its documents get the script of the direct path."""
        self.crashed = False
        self._unanswered: set[asyncio.Timeout] = set()
        self._frame_id = ""
        self._world: int | None = None
        self._load_overdue = False
        self._at_rest = asyncio.Event()
        self._begun = asyncio.Event()
        self.rest()
        page.on("framenavigated", self._note_arrival)
        page.on("close", lambda _: self.rest())
        page.on("crash", self._note_crash)
        self._session = asyncio.create_task(self._attach(on_window_open, direct))

    @property
    def closed(self) -> bool:
        return self.page.is_closed()

    @property
    def leaving(self) -> bool:
        return not self._at_rest.is_set()

    async def attached(self) -> None:
        await asyncio.shield(self._session)

    async def send(self, method: str, parameters: dict[str, Any] | None = None) -> Any:
        if not (session := await asyncio.shield(self._session)):
            raise Unsettled("the tab has been closed")
        # A page that has crashed answers nothing, not even with an error.
        with suppress(TimeoutError):
            async with asyncio.timeout(0 if self.crashed else None) as limit:
                self._unanswered.add(limit)
                try:
                    return await session.send(method, parameters)
                finally:
                    self._unanswered.discard(limit)
        raise Unsettled("the page crashed")

    async def call(self, function: str, *arguments: object) -> Any:
        """Calls a function in an isolated world of the main frame, where the page's scripts cannot reach."""
        try:
            await self.attached()
            if self._world is None:
                made = await self.send("Page.createIsolatedWorld", {"frameId": self._frame_id, "worldName": _WORLD})
                self._world = made["executionContextId"]
            expression = f"({function}\n)(...{json.dumps(arguments)})"
            options = {"contextId": self._world, "awaitPromise": True, "returnByValue": True}
            reply = await self.send("Runtime.evaluate", {"expression": expression, **options})
        except playwright.Error:
            self._world = None
            raise Unsettled("the page went away") from None
        if "exceptionDetails" in reply:
            raise PageScriptError(reply["result"].get("description", "").partition("\n")[0])
        return reply["result"].get("value")

    def rest(self) -> None:
        """Notes that no navigation is under way."""
        self._at_rest.set()
        self._begun.set()

    async def arrival(self) -> None:
        """Waits until a navigation that is under way has reached its document, or has ended without one."""
        if self.leaving:
            try:
                await asyncio.wait_for(self._begun.wait(), _BEGINNING_SECONDS)
            except TimeoutError:
                # While a real navigation is under way the page does not answer.
                with suppress(Unsettled):
                    await self.call("() => new Promise((done) => setTimeout(done, 50))")
                if not self._begun.is_set():
                    self.rest()
            await self._at_rest.wait()

    async def load(self, awaits_own_script: Callable[[], bool]) -> None:
        """Waits for the load event, but only so long, and once for each document."""
        if self._load_overdue:
            return
        loaded = await self._reaches("load", LOAD_GRACE_SECONDS)
        if not loaded and await self._reaches("domcontentloaded", _PARSING_SECONDS - LOAD_GRACE_SECONDS):
            # A page whose own scripts have not come yet looks ready, but its buttons are dead.
            for _ in range(_OWN_SCRIPTS_SECONDS):
                if loaded or not awaits_own_script():
                    break
                loaded = await self._reaches("load", 1)
        self._load_overdue = not loaded

    async def _reaches(self, state: Any, seconds: float) -> bool:
        with suppress(playwright.TimeoutError):
            await self.page.wait_for_load_state(state, timeout=seconds * 1000)
            return True
        return False

    async def _attach(self, on_window_open: Callable[[], None], wants_direct: bool) -> playwright.CDPSession | None:
        script = direct.page_script() if wants_direct else None
        try:
            session = await self.page.context.new_cdp_session(self.page)
            session.on("Page.windowOpen", lambda _: on_window_open())
            session.on("Page.frameRequestedNavigation", self._note_departure)
            session.on("Page.frameStartedNavigating", self._note_beginning)
            session.on("Page.frameStartedLoading", self._note_beginning)
            session.on("Page.frameNavigated", self._note_document)
            # A download, an empty answer or a mailto: link ends a navigation without a new document.
            session.on("Page.frameStoppedLoading", self._note_stop)
            session.on("Page.navigatedWithinDocument", self._note_stop)
            await session.send("Page.enable")
            tree = await session.send("Page.getFrameTree")
            self._frame_id = tree["frameTree"]["frame"]["id"]
            if script:
                await session.send("Page.addScriptToEvaluateOnNewDocument", {"source": script, "worldName": _WORLD})
                self.direct = True
        except Exception:
            # A pop-up may close at any moment. A browser that died is noticed by the next call.
            return None
        return session

    def _note_crash(self, _: playwright.Page) -> None:
        self.crashed = True
        self.rest()
        for limit in self._unanswered:
            if not limit.expired():
                limit.reschedule(0)

    def _note_departure(self, event: dict[str, Any]) -> None:
        if event["frameId"] == self._frame_id and event["disposition"] == "currentTab":
            self._at_rest.clear()
            self._begun.clear()

    def _note_beginning(self, event: dict[str, Any]) -> None:
        if event["frameId"] == self._frame_id:
            self._begun.set()

    def _note_document(self, event: dict[str, Any]) -> None:
        if event["frame"]["id"] == self._frame_id:
            self._world = None
            self._load_overdue = False

    def _note_stop(self, event: dict[str, Any]) -> None:
        if event["frameId"] == self._frame_id:
            self.rest()

    def _note_arrival(self, frame: playwright.Frame) -> None:
        if frame.parent_frame is None:
            self.navigations += 1
            self.rest()
