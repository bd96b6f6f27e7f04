"""What a context's pages asked of the network and what went wrong in them, to explain a failure."""

import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from playwright import async_api as playwright

from wayline.service.core.masking.masks import OVERHANG
from wayline.service.core.results.page_log import MOST_ENTRIES, PageLog
from wayline.service.core.traces.model import Message, Request
from wayline.workers.browser.guard import Guard
from wayline.workers.browser.hosts import host_of

_ABORTED = "net::ERR_ABORTED"
_OVERDUE_SECONDS = 1
# These stay open by design, or are never answered as far as a page's own traffic shows.
_LONG_LIVED = {"eventsource", "websocket", "media", "ping"}
_MOST_PENDING = 1000


@dataclass
class _Exchange:
    request: playwright.Request
    began: float = field(default_factory=time.monotonic)
    ended: float | None = None
    status: int | None = None
    failure: str | None = None

    @property
    def is_overdue(self) -> bool:
        waited = (self.ended or time.monotonic()) - self.began
        return waited > _OVERDUE_SECONDS and self.request.resource_type not in _LONG_LIVED

    def entry(self) -> Request:
        took = round(((self.ended or time.monotonic()) - self.began) * 1000)
        request = self.request
        return Request(
            method=request.method, url=request.url, status=self.status, duration_ms=took, failure=self.failure
        )


class TrafficLog:
    """Listens to one context. Only the latest entries are kept, and failed requests apart, so that they last."""

    def __init__(self, context: playwright.BrowserContext, guard: Guard) -> None:
        self._guard = guard
        self._pending: dict[playwright.Request, _Exchange] = {}
        self._recent = deque[_Exchange](maxlen=MOST_ENTRIES)
        self._failed = deque[_Exchange](maxlen=MOST_ENTRIES)
        self._uncaught = deque[Message](maxlen=MOST_ENTRIES)
        self._documents: dict[playwright.Frame, _Exchange] = {}
        context.on("request", self._note_request)
        context.on("response", self._note_response)
        context.on("requestfailed", self._note_failure)
        context.on("weberror", self._note_uncaught)

    def status(self, page: playwright.Page) -> int | None:
        """The status with which the page's document came."""
        document = self._documents.get(page.main_frame)
        return document.status if document else None

    @property
    def is_loading_a_frame(self) -> bool:
        return any(map(frame_loaded_by, self._pending))

    def is_loading(self, frame: playwright.Frame) -> bool:
        return any(frame_loaded_by(request) is frame for request in self._pending)

    def awaits_own_script(self, page: playwright.Page) -> bool:
        scripts = (request for request in self._pending if request.resource_type == "script")
        return any(host_of(script.url) == host_of(page.url) for script in scripts)

    async def read(self, page: playwright.Page) -> PageLog:
        troubled = [*self._failed, *(it for it in self._pending.values() if it.is_overdue)]
        answered = [it for it in self._recent if it.status and it.status < 400]
        kept = [*answered, *troubled][-MOST_ENTRIES:]
        console = []
        # Playwright keeps these by itself. Listening for them would cost CPU in every run that passes.
        with suppress(playwright.Error):
            console = [Message(level=line.type, text=line.text[:OVERHANG]) for line in await page.console_messages()]
        return PageLog(
            url=page.url,
            status=self.status(page),
            requests=[exchange.entry() for exchange in sorted(kept, key=lambda it: it.began)],
            console=[*console, *self._uncaught][-MOST_ENTRIES:],
        )

    def _note_request(self, request: playwright.Request) -> None:
        if request.url.startswith("http") and len(self._pending) < _MOST_PENDING:
            self._pending[request] = exchange = _Exchange(request)
            self._recent.append(exchange)

    def _note_response(self, response: playwright.Response) -> None:
        if exchange := self._pending.pop(response.request, None):
            exchange.ended = time.monotonic()
            exchange.status = response.status
            if response.status >= 400:
                self._failed.append(exchange)
            frame = frame_loaded_by(response.request)
            # An empty answer and a download leave the document as it was.
            if frame and response.status != 204 and "attachment" not in response.headers.get("content-disposition", ""):
                self._documents[frame] = exchange
                self._forget_requests_of(frame)

    def _note_failure(self, request: playwright.Request) -> None:
        exchange = self._pending.pop(request, None)
        if not exchange:
            return
        exchange.ended = time.monotonic()
        if request.failure != _ABORTED:
            blocked = host_of(request.url) in self._guard.blocked
            exchange.failure = "blocked by allowHosts" if blocked else request.failure
        # A page may well give a request up. That is a failure only if the server had kept it waiting.
        if exchange.failure or exchange.is_overdue:
            self._failed.append(exchange)

    def _note_uncaught(self, thrown: playwright.WebError) -> None:
        error = thrown.error
        self._uncaught.append(
            Message(level="uncaught", text=": ".join(filter(None, (error.name, error.message)))[:OVERHANG])
        )

    def _forget_requests_of(self, frame: playwright.Frame) -> None:
        """A document that is left takes its open requests with it, and the browser does not always say so."""
        for request in list(self._pending):
            with suppress(playwright.Error):
                if request.frame is frame or request.frame.is_detached():
                    del self._pending[request]


def frame_loaded_by(request: playwright.Request) -> playwright.Frame | None:
    # A pop-up's first request has no frame yet.
    with suppress(playwright.Error):
        return request.frame if request.is_navigation_request() else None
    return None
