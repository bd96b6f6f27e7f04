"""A session's browser contexts, one for each name given to `app.as`, with their guard, secrets and evidence."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from typing import TypeVar

from wayline.service.core.traces.archive import with_script_requests
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.cookies import PagelessVisitor, PageVisitor, Visitor
from wayline.workers.browser.driver import Driver
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.guard import Guard
from wayline.workers.browser.hosts import host_of
from wayline.workers.browser.requests import Requests
from wayline.workers.browser.secrets import Secrets
from wayline.workers.browser.snapshot import snapshot_text
from wayline.workers.browser.trace import mask_trace
from wayline.workers.browser.watcher import Watcher
from wayline.workers.engine_api.evidence import Evidence, Trace

T = TypeVar("T")
DEFAULT = "default"
MAX_CONTEXTS = 8
_EVIDENCE_SECONDS = 5
_TRACE_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Site:
    """Where a script starts, and which hosts it may reach besides that one."""

    start_url: str
    allow_hosts: Sequence[str] = ()
    viewport: tuple[int, int] = (1280, 800)
    env: Mapping[str, str] = field(default_factory=dict)
    """The plain variables that `app.env` reads."""


class Contexts:
    def __init__(self, browser: Browser | None, site: Site, *, trace: bool, watcher: Watcher | None = None) -> None:
        self.site = site
        self.guard = Guard([host_of(site.start_url), *site.allow_hosts])
        self.secrets = Secrets()
        self.requests = Requests(self.guard, self.secrets)
        self.pageless = browser is None
        """Whether contexts go without a page for now, and are only a set of cookies each."""
        self.traces: list[Trace] = []
        self._browser = browser
        self._tracing = trace
        self._watcher = watcher
        self._name = DEFAULT
        self._group: str | None = None
        self._drivers: dict[str, Driver] = {}
        self._visitors: dict[str, PageVisitor] = {}
        self._pageless_visitors: dict[str, PagelessVisitor] = defaultdict(PagelessVisitor)
        self._started: set[str] = set()
        self._open = AsyncExitStack()

    @property
    def driver(self) -> Driver:
        return self._drivers[self._name]

    @property
    def visitor(self) -> Visitor:
        """Whom the current context's requests come from."""
        return self._pageless_visitors[self._name] if self.pageless else self._visitors[self._name]

    def go_without_page(self) -> None:
        """Opens no page until a call needs one. It has no effect once one is open."""
        self.pageless = not self._drivers

    async def need_page(self, call: str) -> None:
        if not self._browser:
            raise Failure("script", f"app.{call} needs a page, which spec.http has not; use spec.browser")
        self.pageless = False
        await self.open()

    async def open(self, name: str | None = None) -> None:
        """Make a context the current one. A new one is blank until `start`."""
        name = name or self._name
        if self._browser and not self.pageless and name not in self._drivers:
            if len(self._drivers) == MAX_CONTEXTS:
                raise Failure("bound", f"app.as may open at most {MAX_CONTEXTS} contexts")
            page = await self._open.enter_async_context(
                self._browser.page(await self.guard.address(), self.site.viewport)
            )
            self._drivers[name] = driver = Driver(page, self.guard)
            self._visitors[name] = PageVisitor(page.context)
            for cookie in self._pageless_visitors[name].cookies.values():
                await self._visitors[name].keep(cookie)
            await _optional(driver.attach(direct=not self._tracing))
            if self._watcher:
                await self._watcher.watch(page)
            if self._tracing:
                await _optional(driver.start_trace())
                if self._group:
                    await _optional(driver.trace_group(self._group))
        self._name = name

    async def start(self) -> None:
        """Load the start page, once in each context."""
        if not self.pageless and self._name not in self._started:
            self._started.add(self._name)
            self.guard.require(self.site.start_url)
            await self.driver.navigate(self.site.start_url)

    async def group(self, title: str | None) -> None:
        """Gather the traces' next actions under a title; None ends the group."""
        self._group = title
        for driver in self._drivers.values() if self._tracing else ():
            await _optional(driver.trace_group(title))

    async def capture(self, *, screenshot: bool = True) -> Evidence | None:
        if self.pageless:
            return self.requests.evidence()
        if self._name not in self._drivers:
            return None
        picture = _optional(self.driver.screenshot(self.secrets.values)) if screenshot else asyncio.sleep(0)
        png, tree = await asyncio.gather(picture, _optional(self.driver.tree()))
        tree = self.secrets.mask_within(tree)
        return Evidence(self.secrets.mask(self.driver.url), png, None if tree is None else snapshot_text(tree), tree)

    async def discard(self, *, keep_traces: bool = True) -> None:
        """Close every context, so that the next script starts afresh."""
        drivers = self._drivers
        self._drivers = {}
        self._started = set()
        self._name = DEFAULT
        self.pageless = self._browser is None
        self._pageless_visitors.clear()
        sent = self.requests.start_afresh()
        async with self._open:
            for name, driver in drivers.items() if self._tracing and keep_traces else ():
                if archive := await _optional(driver.stop_trace(), _TRACE_SECONDS):
                    own = [request for visitor, request in sent if visitor is self._visitors[name]]
                    archive = with_script_requests(archive, own) if own else archive
                    self.traces.append(Trace(name, await asyncio.to_thread(mask_trace, archive, self.secrets)))


async def _optional(work: Awaitable[T], seconds: float = _EVIDENCE_SECONDS) -> T | None:
    """Gives None if the work fails, since evidence that cannot be captured never changes a verdict."""
    with suppress(Exception):
        return await asyncio.wait_for(work, seconds)
    return None
