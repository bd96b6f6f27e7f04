"""Counts, clicks and fills in a page's main frame over the DevTools protocol, for a fraction of Playwright's CPU.

Playwright sends its 340 kB page script to every document, and takes fifteen messages for a click. Here that same script
is sent once for a page, so selectors and readiness have one implementation. Only what works at the first try is done
here: the caller hands all else to Playwright, which retries, and words the errors.
"""

import ast
import asyncio
import json
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

from playwright import async_api as playwright

_WORLD = "wayline"


@cache
def _page_script() -> str:
    """Extracts Playwright's page script. There is no public way to it, so this holds for the pinned version."""
    bundle = (Path(playwright.__file__).parents[1] / "driver/package/lib/coreBundle.js").read_text("utf-8")
    literals = re.findall(r"^ +source\d* = ('.*');$", bundle, re.MULTILINE)
    (engine,) = (ast.literal_eval(literal) for literal in literals if "var InjectedScript = class" in literal)
    calls = Path(__file__).with_name("direct.js").read_text("utf-8")
    return f"if (window === top) (function () {{ const module = {{}};\n{engine}\n{calls}}})();"


class Direct:
    def __init__(self, page: playwright.Page, session: playwright.CDPSession, frame_id: str) -> None:
        self._page = page
        self._session = session
        self._frame_id = frame_id
        self._world: int | None = None
        self._at_rest = asyncio.Event()
        self._at_rest.set()
        session.on("Page.frameRequestedNavigation", self._note_departure)
        # A download, an empty answer or a mailto: link ends a navigation without a new document.
        session.on("Page.frameStoppedLoading", self._note_stop)
        session.on("Page.navigatedWithinDocument", self._note_stop)
        page.on("framenavigated", self._note_arrival)
        page.on("close", lambda _: self._at_rest.set())
        page.on("crash", lambda _: self._at_rest.set())

    @classmethod
    async def attach(cls, page: playwright.Page, session: playwright.CDPSession) -> Self:
        """Serves the documents that the page loads from now on. `session` must have the Page domain enabled."""
        await session.send("Page.addScriptToEvaluateOnNewDocument", {"source": _page_script(), "worldName": _WORLD})
        tree = await session.send("Page.getFrameTree")
        return cls(page, session, tree["frameTree"]["frame"]["id"])

    async def count(self, selector: str) -> int | None:
        count: int | None = await self._call("count", selector)
        return count

    async def click(self, selector: str, timeout: float) -> bool:
        """Clicks, and says whether it could. A navigation that it started has then reached its document or ended."""
        async with asyncio.timeout(timeout):
            if not self._at_rest.is_set() or not (point := await self._call("aim", selector)):
                return False
            await self._page.mouse.click(point["x"], point["y"])
        # The page tells of a navigation before it answers this.
        missed = await self._call("missed")
        await self._at_rest.wait()
        return not missed

    async def fill(self, selector: str, value: str, timeout: float) -> bool:
        """Fills the field, and says whether it could."""
        async with asyncio.timeout(timeout):
            state = self._at_rest.is_set() and await self._call("fill", selector, value)
            if state == "needsinput":
                await (self._page.keyboard.insert_text(value) if value else self._page.keyboard.press("Delete"))
        return state in {"needsinput", "done"}

    async def _call(self, function: str, *arguments: str) -> Any:
        """Calls a function in the page. Gives None when it throws, or its document goes away."""
        expression = f"__wayline.{function}(...{json.dumps(arguments)})"
        with suppress(playwright.Error):
            if self._world is None:
                made = await self._session.send(
                    "Page.createIsolatedWorld", {"frameId": self._frame_id, "worldName": _WORLD}
                )
                self._world = made["executionContextId"]
            options = {"contextId": self._world, "awaitPromise": True, "returnByValue": True}
            reply = await self._session.send("Runtime.evaluate", {"expression": expression, **options})
            if "exceptionDetails" not in reply:
                return reply["result"].get("value")
        self._world = None
        return None

    def _note_departure(self, event: dict[str, Any]) -> None:
        if event["frameId"] == self._frame_id and event["disposition"] == "currentTab":
            self._at_rest.clear()

    def _note_stop(self, event: dict[str, Any]) -> None:
        if event["frameId"] == self._frame_id:
            self._at_rest.set()

    def _note_arrival(self, frame: playwright.Frame) -> None:
        if frame.parent_frame is None:
            self._world = None
            self._at_rest.set()
