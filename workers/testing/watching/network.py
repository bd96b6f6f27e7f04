"""Pauses a page's writes in Chromium, to record their answers or to answer them in the server's place.

Playwright's own routing would turn the cache off, and its events lose a body once the page has moved on.
"""

import asyncio
import base64
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from playwright import async_api as playwright

from wayline.workers.engine_api.conduct import Answer, Write
from wayline.workers.testing.watching.purposes import READING_METHODS

_PAUSED = [{"resourceType": kind} for kind in ("Document", "XHR", "Fetch", "Ping")]
# Chromium hands a body over decoded and whole.
_OF_THE_WIRE = {"content-encoding", "content-length", "transfer-encoding"}
_LATE_ANSWER_SECONDS = 3

Hear = Callable[[str, str, str], tuple[Write, Answer | None]]
"""Takes a write's method, address and body. It gives the write's record, and an answer if the write is to be lost."""


class Network:
    def __init__(self, hear: Hear, hear_of_page: Callable[[], None]) -> None:
        self._hear = hear
        self._hear_of_page = hear_of_page
        self._under_way: dict[str, tuple[Write, list[Any]]] = {}
        self._all_answered = asyncio.Event()
        self._all_answered.set()

    async def watch(self, page: playwright.Page) -> None:
        top = ""

        async def paused(event: dict[str, Any]) -> None:
            # A frame that loads, such as a captcha's, does not end what the page's action is doing.
            if (event["request"]["method"], event["resourceType"], event["frameId"]) == ("GET", "Document", top):
                self._hear_of_page()
            is_answer = "responseStatusCode" in event or "responseErrorReason" in event
            with suppress(playwright.Error):
                await (self._record if is_answer else self._send)(page.context, session, event)

        # A page that has closed already sends nothing more.
        with suppress(playwright.Error):
            session = await page.context.new_cdp_session(page)
            session.on("Fetch.requestPaused", paused)
            await session.send("Fetch.enable", {"patterns": _PAUSED})
            top = (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]

    async def settled(self) -> None:
        """Waits for the writes under way, since a page may show success before its server has answered."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._all_answered.wait(), _LATE_ANSWER_SECONDS)
        for write, _ in self._under_way.values():
            write.answer = Answer(204)
        self._under_way.clear()
        self._all_answered.set()

    async def _send(
        self, context: playwright.BrowserContext, session: playwright.CDPSession, event: dict[str, Any]
    ) -> None:
        id, request = event["requestId"], event["request"]
        if request["method"] in READING_METHODS:
            await session.send("Fetch.continueRequest", {"requestId": id})
            return
        write, answer = self._hear(request["method"], request["url"], request.get("postData", ""))
        if answer:
            await context.add_cookies(answer.cookies)
            headers = [{"name": name, "value": value} for name, value in answer.headers.items()]
            body = base64.b64encode(answer.body).decode()
            reply = {"requestId": id, "responseCode": answer.status, "responseHeaders": headers, "body": body}
            await session.send("Fetch.fulfillRequest", reply)
            return
        self._all_answered.clear()
        self._under_way[id] = (write, [])
        self._under_way[id] = (write, await context.cookies())
        await session.send("Fetch.continueRequest", {"requestId": id, "interceptResponse": True})

    async def _record(
        self, context: playwright.BrowserContext, session: playwright.CDPSession, event: dict[str, Any]
    ) -> None:
        id = event["requestId"]
        if id in self._under_way and "responseStatusCode" in event:
            write, before = self._under_way[id]
            # Chromium keeps Set-Cookie out of these headers, so the jar tells what the answer set.
            had = {(cookie["name"], cookie["value"]) for cookie in before}
            cookies = [cookie for cookie in await context.cookies() if (cookie["name"], cookie["value"]) not in had]
            given = {header["name"].lower(): header["value"] for header in event.get("responseHeaders", [])}
            headers = {name: value for name, value in given.items() if name not in _OF_THE_WIRE}
            write.answer = Answer(event["responseStatusCode"], headers, await _body(session, id, headers), cookies)
        self._under_way.pop(id, None)
        if not self._under_way:
            self._all_answered.set()
        await session.send("Fetch.continueRequest", {"requestId": id})


async def _body(session: playwright.CDPSession, id: str, headers: dict[str, str]) -> bytes:
    """A response's body. A redirect has none, and a stream is not waited for."""
    if "stream" in headers.get("content-type", "").replace("turbo-stream", ""):
        return b""
    with suppress(playwright.Error):
        read = await session.send("Fetch.getResponseBody", {"requestId": id})
        return base64.b64decode(read["body"]) if read["base64Encoded"] else str(read["body"]).encode()
    return b""
