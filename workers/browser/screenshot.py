"""A picture of a page in which no secret can be read."""

import asyncio
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import Any

from playwright import async_api as playwright

from wayline.workers.browser import in_page
from wayline.workers.browser.reading import PAGE_LIMITS, too_large
from wayline.workers.browser.secrets import Secrets
from wayline.workers.browser.selectors import own_part
from wayline.workers.browser.tab import Tab

_TRIES = 3
_REVEALING_SECONDS = 1


async def masked_screenshot(tab: Tab, secrets: Secrets) -> bytes | None:
    """A PNG of the viewport, with every element that shows a secret painted over, or None if that cannot be done."""
    page = tab.page
    if not secrets.values:
        return await page.screenshot(caret="initial")
    try:
        await _conceal(page, secrets)
        if await _closed_root_shows(tab, secrets):
            return None
        for _ in range(_TRIES):
            covered = [frame.locator(own_part(concealed=True)) for frame in _frames_of(page)]
            picture = await page.screenshot(mask=covered, caret="initial")
            # The page may have drawn a secret anew while the picture was taken.
            if not await _conceal(page, secrets):
                return picture
        return None
    finally:
        # A frozen frame never answers, but takes the order if it thaws.
        reveals = [frame.evaluate(in_page.STEP, ["revealOwners"]) for frame in _frames_of(page)]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*reveals, return_exceptions=True), _REVEALING_SECONDS)


def _frames_of(page: playwright.Page) -> list[playwright.Frame]:
    return [frame for frame in page.frames if frame.url]


async def _conceal(page: playwright.Page, secrets: Secrets) -> int:
    """Conceals what shows a secret, and says how many elements were new. A frame's own scripts see only numbers."""
    count = 0
    for frame in _frames_of(page):
        root = frame.locator(f":root >> {own_part(itself=True)}")
        pieces = await root.evaluate_all(in_page.LOOK, ["drawnTexts", PAGE_LIMITS])
        if pieces is None:
            raise too_large()
        if places := _places_of_secrets(pieces, secrets):
            count += await frame.evaluate(in_page.STEP, ["concealOwners", places])
    return count


def _places_of_secrets(pieces: list[str], secrets: Secrets) -> list[int]:
    ends = list(accumulate(map(len, pieces)))
    spans = secrets.spans("".join(pieces))
    places = (
        place for start, end in spans for place in range(bisect_right(ends, start), bisect_right(ends, end - 1) + 1)
    )
    return [place for place in places if pieces[place].strip()]


async def _closed_root_shows(tab: Tab, secrets: Secrets) -> bool:
    """No script can look into a closed shadow root, and so none can paint over a part of it."""
    document = await tab.send("DOM.getDocument", {"depth": -1, "pierce": True})
    await tab.send("DOM.disable")
    roots = [node for node in _nodes(document["root"]) if node.get("shadowRootType") == "closed"]
    inside = [node for root in roots for node in _nodes(root)]
    attributes = [text for node in inside for text in node.get("attributes", [])]
    return secrets.found_in("\0".join(["".join(node["nodeValue"] for node in inside), *attributes]))


def _nodes(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield node
    framed = [node["contentDocument"]] if "contentDocument" in node else []
    for child in [*node.get("shadowRoots", []), *node.get("children", []), *framed]:
        yield from _nodes(child)
