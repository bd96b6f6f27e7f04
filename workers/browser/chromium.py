"""One Chromium that hands out fresh contexts, and is replaced when it is worn, stuck or dead."""

import asyncio
import logging
import os
import uuid
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psutil
from playwright import async_api as playwright

from wayline.service.core.errors import BadInput, WaylineError
from wayline.service.core.monitors.emulation import Emulation
from wayline.service.host import settings
from wayline.service.host.browser_path import find_browser
from wayline.service.host.system import is_root, shell_words
from wayline.service.sandbox.pool import SandboxPool
from wayline.workers.browser import in_page
from wayline.workers.browser.emulation import context_options
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.memory import MemoryWatch

RECYCLE_AFTER = 200
_LAUNCH_SECONDS = 60
_OPEN_SECONDS = 20
_CLOSE_SECONDS = 5
_IDLE_SANDBOXES = 2
# Chromium heeds only the last list of features, so both lists repeat those of Playwright's that change behaviour.
_FEATURES_OFF = (
    "RenderDocument,SpareRendererForSitePerProcess,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,ThirdPartyStoragePartitioning,"
    "AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,"
    "PreconnectToSearch,AutofillServerCommunication"
)
_ARGUMENTS = [
    f"--disable-features={_FEATURES_OFF}",
    "--enable-features=CDPScreenshotNewSurface,NetworkServiceInProcess2",
    # WebRTC and name look-ups would go round the guard. The headless shell and Chrome spell the switch differently.
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_HEADLESS_ARGUMENTS = ["--disable-gpu", "--in-process-gpu"]


class _Instance:
    """A Chromium and the Playwright process that drives it."""

    browser: playwright.Browser
    memory: MemoryWatch

    def __init__(self) -> None:
        self.sandboxed = not is_root()
        self.opened = 0
        self.users = 0
        self.retired = False
        self.stuck = False
        self._driver: playwright.Playwright | None = None
        self._processes: list[psutil.Process] = []
        self._mark = f"--wayline-instance={uuid.uuid4().hex}"

    @property
    def alive(self) -> bool:
        """Whether both processes live. Playwright notices that its browser has died, but not that it has itself."""
        return self.browser.is_connected() and all(process.is_running() for process in self._processes)

    async def launch(self, headed: bool) -> None:
        self._driver = await playwright.async_playwright().start()
        await self._driver.selectors.register(in_page.ENGINE_NAME, in_page.ENGINE)
        try:
            await self._launch(self._driver.chromium, headed)
        except playwright.Error as error:
            if not self.sandboxed or "sandbox" not in error.message.lower():
                raise
            logging.getLogger(__name__).warning("Chromium's own sandbox does not work on this machine, so it is off")
            self.sandboxed = False
            await self._launch(self._driver.chromium, headed)
        for driver in psutil.Process().children():
            with suppress(psutil.Error):
                if mine := [child for child in driver.children() if self._mark in " ".join(child.cmdline())]:
                    self._processes = [driver, *mine]
        self.memory = MemoryWatch(await self.browser.new_browser_cdp_session(), self._processes, self._end)

    def count_users(self, change: int) -> None:
        self.users += change
        self.memory.watch(self.users)

    def _end(self) -> None:
        """Playwright goes too, since what it has heard of a page stays in its memory."""
        self.retired = True
        _kill(self._family())

    def _family(self) -> set[psutil.Process]:
        processes = set(self._processes)
        for process in self._processes:
            with suppress(psutil.Error):
                processes.update(process.children(recursive=True))
        return processes

    async def _launch(self, chromium: playwright.BrowserType, headed: bool) -> None:
        try:
            extra = shell_words(settings.get("BROWSER_ARGS") or "")
        except ValueError as error:
            raise BadInput(f"WAYLINE_BROWSER_ARGS cannot be read: {error}") from None
        program = find_browser(headed)
        if headed and ("headless" in program.name if program else not Path(chromium.executable_path).exists()):
            raise BadInput("--headed needs a full Chromium or Chrome; install one, or name it in WAYLINE_BROWSER")
        self.browser = await chromium.launch(
            executable_path=program,
            headless=not headed,
            chromium_sandbox=self.sandboxed,
            args=[*_ARGUMENTS, *([] if headed else _HEADLESS_ARGUMENTS), *extra, self._mark],
            env={name: value for name, value in os.environ.items() if not name.startswith("WAYLINE_")},
            handle_sigint=False,
        )

    async def close(self) -> None:
        processes = self._family()
        try:
            with suppress(Exception):
                if self._driver:
                    if self.stuck:
                        # Playwright stays, to remove the browser's temporary profile.
                        _kill(processes - set(self._processes[:1]))
                    await asyncio.wait_for(self._driver.stop(), _CLOSE_SECONDS)
        finally:
            _kill(processes)


class Browser:
    """`async with Browser() as browser`. It starts on first use, and serves any number of runs at once."""

    def __init__(self, *, headed: bool = False, recycle_after: int = RECYCLE_AFTER) -> None:
        self.version: str | None = None
        self.sandboxed: bool | None = None
        self.sandboxes = SandboxPool(most_idle=_IDLE_SANDBOXES)
        """The script processes that stay warm with the browser. Each run gets a new JavaScript runtime."""
        self._headed = headed
        self._recycle_after = recycle_after
        self._instances: list[_Instance] = []
        self._starting = asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def start(self) -> None:
        """Start now, which sets `version` and `sandboxed`, or raise `Failure` with the reason."""
        await self._current()

    async def close(self) -> None:
        """Closes Chromium. A later run starts it again."""
        instances, self._instances = self._instances, []
        sandboxes, self.sandboxes = self.sandboxes, SandboxPool(most_idle=_IDLE_SANDBOXES)
        await asyncio.gather(sandboxes.close(), *(instance.close() for instance in instances))

    @asynccontextmanager
    async def page(
        self, proxy: str, viewport: tuple[int, int], emulation: Emulation, **options: Any
    ) -> AsyncIterator[playwright.Page]:
        """A blank page in a context of its own, whose traffic all goes to `proxy`. `options` are Playwright's."""
        instance = await self._current()
        instance.opened += 1
        instance.count_users(1)
        instance.retired |= instance.opened >= self._recycle_after
        context = None
        try:
            try:
                async with asyncio.timeout(_OPEN_SECONDS):
                    context = await instance.browser.new_context(
                        proxy={"server": proxy, "bypass": "<-loopback>"},
                        **context_options(emulation, viewport, instance.browser.version),
                        **options,
                    )
                    page = await context.new_page()
            except Exception as error:
                instance.retired = True
                raise Failure("runner", f"the browser did not open a page: {_reason(error)}") from None
            yield page
        finally:
            await asyncio.shield(self._release(instance, context))

    def memory_faults(self, context: playwright.BrowserContext) -> Callable[[], Failure | None]:
        """A function that says whether a process of this open context's browser has since been ended for its memory."""
        instance = next((instance for instance in self._instances if instance.browser is context.browser), None)
        return instance.memory.faults_from_now() if instance else lambda: None

    async def _release(self, instance: _Instance, context: playwright.BrowserContext | None) -> None:
        try:
            if context and instance.alive:
                await asyncio.wait_for(context.close(), _CLOSE_SECONDS)
        except Exception:
            instance.retired = instance.stuck = True
        instance.retired |= context is None
        instance.count_users(-1)
        await self._sweep()

    async def _sweep(self) -> None:
        for instance in list(self._instances):
            instance.retired |= not instance.alive
            if instance.retired and not instance.users and instance in self._instances:
                self._instances.remove(instance)
                await instance.close()

    async def _current(self) -> _Instance:
        async with self._starting:
            await self._sweep()
            if not self._instances or self._instances[-1].retired:
                self._instances.append(await self._launch())
            return self._instances[-1]

    async def _launch(self) -> _Instance:
        instance = _Instance()
        try:
            await asyncio.wait_for(instance.launch(self._headed), _LAUNCH_SECONDS)
        except BaseException as error:
            await instance.close()
            if not isinstance(error, Exception):
                raise
            raise Failure("runner", f"the browser did not start: {_advice(error, self._headed)}") from None
        self.version, self.sandboxed = instance.browser.version, instance.sandboxed
        return instance


def _kill(processes: set[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def _advice(error: Exception, headed: bool) -> str:
    if isinstance(error, WaylineError):
        return error.message
    if headed and ("XServer" in str(error) or "X server" in str(error)):
        return "--headed needs a display; set DISPLAY, or leave --headed out"
    if chosen := [f"WAYLINE_{name}" for name in ("BROWSER", "BROWSER_ARGS") if settings.get(name)]:
        return f"{_reason(error)}; check {' and '.join(chosen)}"
    return f"{_reason(error)}; try {'without --headed' if headed else 'wayline doctor --fix'}"


def _reason(error: Exception) -> str:
    return str(error).partition("\n")[0].removeprefix("BrowserType.launch: ") or "it does not answer"
