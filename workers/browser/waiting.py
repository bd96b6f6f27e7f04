"""The checks that wait: for an element's state, and for an address."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Literal

from pydantic import Field

from wayline.service.core.text import counted
from wayline.workers.browser.addresses import is_at
from wayline.workers.browser.documents import Purpose, find
from wayline.workers.browser.driver import Driver
from wayline.workers.browser.failure import Failure, Unsettled
from wayline.workers.browser.misses import instead
from wayline.workers.browser.polling import Deadline, once_settled, poll
from wayline.workers.browser.selectors import Options, Selector, Text, show

Milliseconds = Annotated[float, Field(ge=0)]


class WaitOptions(Options):
    timeout: Milliseconds | None = None
    """How long the call may wait."""


class Lasting(WaitOptions):
    hold_for: Milliseconds = 0
    """How long the condition must last once it holds."""


class Address(Lasting):
    url: Text


class Expectation(Lasting):
    state: Literal["visible", "hidden", "enabled", "disabled", "checked", "unchecked"] = "visible"
    text: Text | None = None
    value: Text | None = None
    count: Annotated[int, Field(ge=0)] | None = None

    def __str__(self) -> str:
        parts = [f"be {self.state}" if self.count is None else f"match {counted(self.count, f'{self.state} element')}"]
        parts += [f"with {key} {show(value)}" for key in ("text", "value") if (value := getattr(self, key)) is not None]
        return " ".join(parts)

    @property
    def purpose(self) -> Purpose:
        """A transparent field is not seen, but it has a state and a value."""
        return "see" if self.state in {"visible", "hidden"} and self.value is None else "read"


async def expect(driver: Driver, selector: Selector, wanted: Expectation, seconds: float) -> None:
    count = 0 if wanted.state == "hidden" else wanted.count
    loading = failed = False

    async def holds() -> bool:
        nonlocal loading, failed
        tab, before = driver.tab, driver.tab.navigations
        matches = await find(driver, selector, wanted.purpose)
        found = await matches.survey(wanted.model_dump())
        if count == 0 and not found and not matches.loading:
            # Matches are sought before the document is asked whether it has loaded, so they may be older than that.
            found = await matches.survey(wanted.model_dump())
        # What is missing from a document that has not loaded, or that a navigation overtook, may be yet to come.
        loading = not found and (matches.loading or tab.navigations != before)
        if loading:
            raise Unsettled("the page is loading")
        failed = matches.failed
        return not failed and (found > 0 if count is None else found == count)

    async def why_not() -> str:
        if loading:
            return "; its page or frame is still loading"
        return "; its page or frame did not load" if failed else await instead(driver, selector)

    if count == 0:
        await driver.loaded()
    if not await poll(driver, holds, Deadline(seconds)):
        raise Failure("check", f"waited {seconds:g}s for {selector} to {wanted}{await why_not()}")
    if (lasted := await _cut_short(driver, holds, wanted.hold_for)) is not None:
        raise Failure("check", f"{selector} had to {wanted} {lasted}{await why_not()}")


async def expect_address(driver: Driver, wanted: Text, seconds: float, hold_for: float) -> None:
    async def arrived() -> bool:
        return await is_at(driver, driver.url, wanted)

    if not await poll(driver, arrived, Deadline(seconds)):
        raise Failure("check", f"waited {seconds:g}s for the address {show(wanted)}; it is {driver.url}")
    await driver.loaded()
    if (lasted := await _cut_short(driver, arrived, hold_for)) is not None:
        raise Failure("check", f"the address had to be {show(wanted)} {lasted}; it is {driver.url}")


async def _cut_short(driver: Driver, holds: Callable[[], Awaitable[bool]], hold_for: float) -> str | None:
    """Watches a condition that holds. If it ends early, gives the words for how long it lasted."""
    if not hold_for:
        return None
    period = Deadline(hold_for / 1000)

    async def has_ended() -> bool:
        return not await holds()

    if await poll(driver, has_ended, period) or await once_settled(driver, has_ended):
        return f"for {period.seconds:g}s, but that ended after {period.seconds - period.left:.1f}s"
    return None
