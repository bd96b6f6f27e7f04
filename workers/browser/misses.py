"""Says what a page held instead of what a script waited for."""

import asyncio
from contextlib import suppress

from wayline.service.core.masking.masks import MASK
from wayline.workers.browser.documents import Element, Purpose, find
from wayline.workers.browser.driver import Driver
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.polling import ANSWER_SECONDS, once_settled
from wayline.workers.browser.selectors import Selector, show
from wayline.workers.browser.snapshot import nearest


async def instead(driver: Driver, selector: Selector) -> str:
    """The end of a sentence: the matches that did not fit, or the nearest names."""
    with suppress(Failure, TimeoutError):
        async with asyncio.timeout(ANSWER_SECONDS):
            matches = await find(driver, selector, "read")
            if found := await matches.describe():
                return f"; found {await matches.count()}: {', '.join(map(_sketch, found[:3]))}"
            if found := await (await find(driver, selector, "act")).describe():
                return f"; {_sketch(found[0])} is there, but transparent"
            if names := nearest(await driver.tree(), selector):
                return f"; nearest: {', '.join(names)}"
    return ""


async def several(driver: Driver, selector: Selector, purpose: Purpose, count: int) -> str:
    async def describe() -> list[Element]:
        return await (await find(driver, selector, purpose)).describe()

    found = await once_settled(driver, describe)
    listed = "".join(f"\n  nth: {index}  {_sketch(element)}" for index, element in enumerate(found[:10]))
    return f"{selector} matches {count} elements; add within, hasText or nth{listed}"


def _sketch(element: Element) -> str:
    """Describes an element in a line. Its text is never cut, or a secret cut in two would escape its mask."""
    marks = [f"{key}={show(element.attributes[key])}" for key in ("id", "name", "href") if key in element.attributes]
    marks += [f"value={show(MASK if element.is_password else element.value)}"] if element.value else []
    marks += [mark for mark, holds in (("checked", element.checked), ("disabled", not element.enabled)) if holds]
    text = " ".join(element.text.split())
    return f"<{' '.join([element.tag, *marks])}> {show(text) if len(text) <= 300 else '(a long text)'}"
