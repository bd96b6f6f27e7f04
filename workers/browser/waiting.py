"""Waits for elements and addresses, and says what was there instead when they never come."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, Literal, TypeVar
from urllib.parse import unquote, urljoin, urlsplit

from pydantic import Field

from wayline.service.core.text import counted
from wayline.workers.browser.driver import Driver, Element
from wayline.workers.browser.failure import Failure, Unsettled
from wayline.workers.browser.selectors import Options, Selector, Text, show
from wayline.workers.browser.snapshot import nearest

T = TypeVar("T")
_ANSWER_SECONDS = 5


class WaitOptions(Options):
    timeout: Annotated[float, Field(ge=0)] | None = None
    """How many milliseconds the call may wait."""


class Address(WaitOptions):
    url: Text


class Expectation(WaitOptions):
    state: Literal["visible", "hidden", "enabled", "disabled", "checked", "unchecked"] = "visible"
    text: Text | None = None
    value: Text | None = None
    count: Annotated[int, Field(ge=0)] | None = None

    def __str__(self) -> str:
        parts = [f"be {self.state}" if self.count is None else f"match {counted(self.count, f'{self.state} element')}"]
        parts += [f"with {key} {show(value)}" for key in ("text", "value") if (value := getattr(self, key)) is not None]
        return " ".join(parts)


async def poll(driver: Driver, holds: Callable[[], Awaitable[bool]], seconds: float) -> bool:
    """Whether the condition came to hold. It is asked at least once, and never less than ten times a second."""
    deadline = time.monotonic() + seconds
    pause = 0.015
    while True:
        driver.check()
        try:
            async with asyncio.timeout(deadline - time.monotonic() + _ANSWER_SECONDS):
                with suppress(Unsettled):
                    if await holds():
                        return True
        except TimeoutError:
            raise Failure("action", "the page does not respond") from None
        if time.monotonic() >= deadline:
            return False
        await asyncio.sleep(pause)
        pause = min(pause * 1.5, 0.1)


async def once_settled(driver: Driver, read: Callable[[], Awaitable[T]]) -> T:
    """Read without waiting for anything but a navigation that gets in the way."""
    while True:
        driver.check()
        with suppress(Unsettled):
            return await read()
        await asyncio.sleep(0.02)


async def only_match(driver: Driver, selector: Selector, seconds: float, *, hidden_too: bool = False) -> None:
    count = 0

    async def appears() -> bool:
        nonlocal count
        count = await driver.count(selector, hidden_too=hidden_too)
        return count > 0

    if not await poll(driver, appears, seconds):
        raise Failure("action", f"nothing matched {selector} within {seconds:g}s{await _instead(driver, selector)}")
    if count > 1:
        found = await driver.describe(selector, hidden_too=hidden_too)
        listed = "".join(f"\n  nth: {index}  {_sketch(element)}" for index, element in enumerate(found[:10]))
        raise Failure("script", f"{selector} matches {count} elements; add within, hasText or nth{listed}")


async def expect(driver: Driver, selector: Selector, wanted: Expectation, seconds: float) -> None:
    absent = wanted.state == "hidden" or wanted.count == 0

    async def holds() -> bool:
        if absent:
            await driver.loaded()
            before = driver.navigations
            # A count that a navigation overtook was taken on a page that had not loaded.
            return not await _count_fitting(driver, selector, wanted) and driver.navigations == before
        count = await _count_fitting(driver, selector, wanted)
        return count > 0 if wanted.count is None else count == wanted.count

    if not await poll(driver, holds, seconds):
        instead = await _instead(driver, selector)
        raise Failure("check", f"waited {seconds:g}s for {selector} to {wanted}{instead}")


async def expect_address(driver: Driver, wanted: Text, seconds: float) -> None:
    async def arrived() -> bool:
        return _is_at(driver.url, wanted) if isinstance(wanted, str) else await driver.test(wanted, driver.url)

    if not await poll(driver, arrived, seconds):
        raise Failure("check", f"waited {seconds:g}s for the address {show(wanted)}; it is {driver.url}")
    await driver.loaded()


def _is_at(url: str, wanted: str) -> bool:
    """Whether `url` is the wanted address. People write /café, where the page has /caf%C3%A9."""
    if not wanted.startswith(("/", "http://", "https://")):
        return wanted in url or _readable(wanted) in _readable(url)
    whole = _readable(urljoin(url, wanted))
    url = _readable(url)
    if not url.startswith(start := whole.removesuffix("/")):
        return False
    rest = url.removeprefix(start)
    # Every address lies below the root, so that one must match exactly.
    if not any(urlsplit(start)[2:]):
        rest = rest.removeprefix("/")
        return rest[:1] in "?#"
    return rest[:1] in "/?#&"


def _readable(url: str) -> str:
    """Unescapes an address. An escaped delimiter stays escaped, since it delimits nothing."""
    return unquote(re.sub("%(?=2[356F]|3F)", "%25", url, flags=re.IGNORECASE))


async def _count_fitting(driver: Driver, selector: Selector, wanted: Expectation) -> int:
    if wanted.state in {"visible", "hidden"} and wanted.text is None and wanted.value is None:
        return await driver.count(selector)
    return await driver.count_fitting(selector, wanted.model_dump())


async def _instead(driver: Driver, selector: Selector) -> str:
    with suppress(Failure, TimeoutError):
        async with asyncio.timeout(_ANSWER_SECONDS):
            if found := await driver.describe(selector):
                return f"; found {await driver.count(selector)}: {', '.join(map(_sketch, found[:3]))}"
            if names := nearest(await driver.tree(), selector):
                return f"; nearest: {', '.join(names)}"
    return ""


def _sketch(element: Element) -> str:
    """Describes an element in a line. Its text is never cut, or a secret cut in two would escape its mask."""
    marks = [f"{key}={show(element.attributes[key])}" for key in ("id", "name", "href") if key in element.attributes]
    marks += [f"value={show(element.value)}"] if element.value else []
    marks += [mark for mark, holds in (("checked", element.checked), ("disabled", not element.enabled)) if holds]
    text = " ".join(element.text.split())
    return f"<{' '.join([element.tag, *marks])}> {show(text) if len(text) <= 300 else '(a long text)'}"
