"""Asks a page again and again until a deadline, and clicks away the script's overlays meanwhile."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from wayline.workers.browser.documents import Document, Point, find
from wayline.workers.browser.driver import NAVIGATION_SECONDS, Driver
from wayline.workers.browser.failure import Failure, Unsettled

T = TypeVar("T")
ANSWER_SECONDS = 5
_READING_SECONDS = 10
_BETWEEN_DISMISSALS_SECONDS = 1


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(self._end - time.monotonic(), 0)

    def allow(self, seconds: float) -> None:
        """Moves the deadline, if less than this is left."""
        self._end = max(self._end, time.monotonic() + seconds)


async def poll(driver: Driver, holds: Callable[[], Awaitable[bool]], deadline: Deadline) -> bool:
    """Whether the condition came to hold. It is asked at least once, and never less than ten times a second."""
    pause = 0.015
    while True:
        driver.check()
        try:
            async with asyncio.timeout(deadline.left + ANSWER_SECONDS):
                with suppress(Unsettled):
                    await _dismiss_overlays(driver)
                    if await holds():
                        return True
        except TimeoutError:
            raise Failure("action", "the page does not respond") from None
        if not deadline.left:
            return False
        await asyncio.sleep(pause)
        pause = min(pause * 1.5, 0.1)


async def once_settled(driver: Driver, read: Callable[[], Awaitable[T]]) -> T:
    """Read without waiting for anything but a navigation that gets in the way."""
    try:
        async with asyncio.timeout(NAVIGATION_SECONDS if driver.tab.leaving else _READING_SECONDS):
            while True:
                driver.check()
                with suppress(Unsettled):
                    return await read()
                await asyncio.sleep(0.02)
    except TimeoutError:
        raise Failure("action", "the page does not respond") from None


async def _dismiss_overlays(driver: Driver) -> None:
    for description, selector in driver.habits.overlays.items():
        # An overlay that is fading out must not be clicked again.
        if time.monotonic() - driver.dismissed_at.get(description, 0) < _BETWEEN_DISMISSALS_SECONDS:
            continue
        first = selector.model_copy(update={"nth": selector.nth or 0})
        document, prepared = await (await find(driver, first)).prepare("point", {"mayMove": True})
        if document and prepared.point and not prepared.why_not and await click_point(document, prepared.point):
            driver.dismissed_at[description] = time.monotonic()


async def click_point(
    document: Document, point: Point, seconds: float = NAVIGATION_SECONDS, keys: tuple[str, ...] = (), **how: Any
) -> bool:
    """Clicks the element that the document has aimed at. Says False if the click met another, and was swallowed."""
    missed = False
    async with document.driver.gesture(seconds) as tab:
        for key in keys:
            await tab.page.keyboard.down(key)
        await tab.page.mouse.click(point.x, point.y, **how)
        for key in reversed(keys):
            await tab.page.keyboard.up(key)
        # The page tells of a navigation before it answers this.
        missed = await document.step("missed")
    return not missed
