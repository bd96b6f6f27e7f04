"""A session's browser contexts, one for each name given to `app.as`, with their guard, secrets and evidence."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import urljoin

from wayline.service.core.monitors.emulation import Emulation
from wayline.service.core.results.page_log import PageLog
from wayline.service.core.results.runs import Vitals
from wayline.service.core.traces.model import CallNote
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.cookies import PagelessVisitor, PageVisitor, Visitor
from wayline.workers.browser.driver import Driver, Habits
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.guard import Guard
from wayline.workers.browser.hosts import host_of, origin_of
from wayline.workers.browser.polling import once_settled
from wayline.workers.browser.requests import Requests
from wayline.workers.browser.secrets import Secrets
from wayline.workers.browser.snapshot import snapshot_text
from wayline.workers.browser.trace import mask_trace
from wayline.workers.browser.upstream import basic_login
from wayline.workers.browser.vitals import VitalsMeter
from wayline.workers.browser.watcher import Watcher
from wayline.workers.engine_api.evidence import Evidence, Trace

T = TypeVar("T")
DEFAULT = "default"
MAX_CONTEXTS = 8
_EVIDENCE_SECONDS = 5
_NOTE_SECONDS = 2
_TRACE_SECONDS = 30
_REVIVING_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Site:
    """Where a script starts, and which hosts it may reach besides that one."""

    start_url: str
    allow_hosts: Sequence[str] = ()
    viewport: tuple[int, int] = (1280, 800)
    env: Mapping[str, str] = field(default_factory=dict)
    """The plain variables that `app.env` reads."""
    emulation: Emulation = field(default_factory=Emulation)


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
        self._used: set[str] = set()
        self._habits: dict[str, Habits] = defaultdict(lambda: Habits(site.emulation))
        self._exits: dict[str, AsyncExitStack] = defaultdict(AsyncExitStack)
        self._memory_faults: dict[str, Callable[[], Failure | None]] = {}
        self._meter = VitalsMeter()

    @property
    def driver(self) -> Driver:
        return self._drivers[self._name]

    @property
    def visitor(self) -> Visitor:
        """Whom the current context's requests come from."""
        return self._pageless_visitors[self._name] if self.pageless else self._visitors[self._name]

    @property
    def habits(self) -> Habits:
        return self._habits[self._name]

    def go_without_page(self) -> None:
        """Opens no page until a call needs one. It has no effect once one is open, or where a trace is wanted."""
        self.pageless = not (self._drivers or self._tracing)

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
            await self._open_page(name)
        self._name = name

    async def _open_page(self, name: str, **options: Any) -> None:
        assert self._browser
        habits = self._habits[name]
        options |= {"ignore_https_errors": self.guard.ends_tls, "http_credentials": self._credentials(habits) or None}
        opening = self._browser.page(await self.guard.address(), self.site.viewport, habits.emulation, **options)
        page = await self._exits[name].enter_async_context(opening)
        self._drivers[name] = driver = Driver(page, self.guard, habits, direct=not self._tracing)
        self._memory_faults[name] = self._browser.memory_faults(page.context)
        await _optional(driver.tab.attached())
        own_agent = await _optional(driver.tab.call("() => navigator.userAgent")) if habits.emulation.phone else None
        self._visitors[name] = PageVisitor(page.context, own_agent)
        for cookie in self._pageless_visitors.pop(name, PagelessVisitor()).cookies.values():
            await self._visitors[name].keep(cookie)
        if self._watcher:
            await self._watcher.watch(page)
        if self._tracing:
            await _optional(driver.start_trace())
            if self._group:
                await _optional(driver.trace_group(self._group))

    async def start(self) -> None:
        """Load the start page, once in each context."""
        if not self.pageless and self._name not in self._started:
            self._started.add(self._name)
            self.guard.require(self.site.start_url)
            began = time.monotonic()
            try:
                await self.driver.navigate(self.site.start_url)
            finally:
                took = round((time.monotonic() - began) * 1000)
                await self.note(CallNote(verb="navigate", target=self.site.start_url, duration_ms=took))

    def note_use(self) -> None:
        """Notes that a script has done more in the current context than set it up."""
        self._used.add(self._name)

    async def emulate(self, changes: Emulation) -> None:
        """A context cannot change what it pretends to be, so a new one takes over its cookies, storage and address.

        An unused one starts afresh, since its start page may have chosen a language or a layout for the old visitor.
        """
        name, habits = self._name, self.habits
        before = habits.emulation
        habits.emulation = before.model_copy(update=changes.model_dump(exclude_unset=True, by_alias=False))
        if name not in self._drivers or habits.emulation.model_dump() == before.model_dump():
            return
        url = self.site.start_url if name in self._started else ""
        state = None
        if name in self._used:
            url = self.driver.url
            state = await once_settled(self.driver, self.driver.storage)
        await self._close(name, keep_trace=name in self._started)
        await self._open_page(name, storage_state=state)
        if url.startswith("http"):
            await self.driver.navigate(url)

    async def authenticate(self, username: str, password: str, url: str | None, seconds: float) -> None:
        """Gives a login to one origin. A page that has just asked for it is loaded again."""
        driver = self._drivers.get(self._name)
        refused = driver.url if driver and driver.log.status(driver.tab.page) == 401 else None
        url = urljoin(self.site.start_url, url or refused or "")
        self.guard.require(url)
        self.secrets.reveal([username, password], url)
        self.habits.logins[origin_of(url)] = (username, password)
        if driver:
            async with driver.answering("the page did not take the login", seconds):
                await driver.context.set_http_credentials(self._credentials(self.habits))
            if refused and origin_of(refused) == origin_of(url):
                await driver.navigate(None)

    def _credentials(self, habits: Habits) -> list[Any]:
        credentials = []
        for origin, login in habits.logins.items():
            username, password = self.secrets.reveal(list(login), origin)
            if self.secrets.held_in(login):
                self.secrets.hide(basic_login(username, password).removeprefix("Basic "))
            credentials.append({"username": username, "password": password, "origin": origin})
        return credentials

    @property
    def is_traced(self) -> bool:
        return self._tracing and self._name in self._drivers

    async def note(self, note: CallNote) -> None:
        """Writes a call that has just ended into the trace, with the page as the call left it."""
        if self.is_traced:
            await _optional(self.driver.trace_group(note.title))
            await _optional(self.driver.trace_page(), _NOTE_SECONDS)
            await _optional(self.driver.trace_group(None))

    async def vitals(self) -> Vitals | None:
        """The current page's figures since they were last asked for."""
        if self._name not in self._drivers or not self.driver.url.startswith("http") or self.driver.tab.leaving:
            return None
        return await _optional(self._meter.read(self.driver.tab), _NOTE_SECONDS)

    async def page_log(self) -> PageLog | None:
        if self._name not in self._drivers or not (log := await _optional(self.driver.log.read(self.driver.tab.page))):
            return None
        return PageLog.model_validate(self.secrets.mask_within(log.model_dump())).shortened()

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
        reading = asyncio.ensure_future(_optional(self._snapshot()))

        async def picture() -> bytes | None:
            if self.secrets.values:
                # What is concealed for the picture would be missing from the snapshot.
                await asyncio.shield(reading)
            return await _optional(self.driver.screenshot(self.secrets))

        png, read = await asyncio.gather(picture() if screenshot else asyncio.sleep(0), reading)
        snapshot, tree = read or (None, None)
        return Evidence(self.secrets.mask(self.driver.url), png, snapshot, tree)

    async def _snapshot(self) -> tuple[str, list[Any] | None]:
        try:
            tree = self.secrets.mask_within(await self.driver.tree())
        except Failure as failure:
            if failure.cause != "bound":
                raise
            return f"({failure.message})", None
        return snapshot_text(tree), tree

    @property
    def memory_fault(self) -> Failure | None:
        """Why the current page was ended, if that was for its memory."""
        return self._memory_faults[self._name]() if self._name in self._drivers else None

    async def revive(self) -> str | None:
        """Replaces the current page if it is frozen or has crashed, and says so. Raises `Failure` if that fails."""
        if self._name not in self._drivers:
            raise Failure("runner", "the browser has opened no page")
        if await self.driver.page_answers():
            return None
        url = self.driver.url if self.driver.url.startswith("http") else self.site.start_url
        await self._replace_page()
        with suppress(Failure):
            await self.driver.navigate(url, _REVIVING_SECONDS)
        if await self.driver.page_answers():
            return self.secrets.mask(f"the page had stopped, so its tabs were closed and {url} was loaded again")
        await self._replace_page()
        return self.secrets.mask(f"{url} stops as it loads, so its tab is now blank; go on with app.navigate")

    async def _replace_page(self) -> None:
        assert self._browser
        if self.memory_fault and not await self.driver.browser_answers():
            await self._close(self._name, keep_trace=False)
            await self._open_page(self._name)
        else:
            await self.driver.start_over(_REVIVING_SECONDS)
            self._memory_faults[self._name] = self._browser.memory_faults(self.driver.context)

    async def discard(self, *, keep_traces: bool = True) -> None:
        """Close every context, so that the next script starts afresh."""
        self._started = set()
        self._used = set()
        self._name = DEFAULT
        self.pageless = self._browser is None
        self._pageless_visitors.clear()
        self._habits.clear()
        self.requests.start_afresh()
        async with AsyncExitStack() as closing:
            for name in reversed(list(self._exits)):
                closing.push_async_callback(self._close, name, keep_trace=keep_traces)

    async def _close(self, name: str, *, keep_trace: bool) -> None:
        driver = self._drivers.pop(name, None)
        async with self._exits.pop(name):
            wanted = driver and self._tracing and keep_trace
            if driver and wanted and (archive := await _optional(driver.stop_trace(), _TRACE_SECONDS)):
                masked = await asyncio.to_thread(mask_trace, archive, self.secrets, driver.passwords)
                self.traces.append(Trace(name, masked))


async def _optional(work: Awaitable[T], seconds: float = _EVIDENCE_SECONDS) -> T | None:
    """Gives None if the work fails, since evidence that cannot be captured never changes a verdict."""
    with suppress(Exception):
        return await asyncio.wait_for(work, seconds)
    return None
