"""Finds a selector's matches in every document that it points into, on the direct path or through Playwright."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

from playwright import async_api as playwright

from wayline.service.core.masking.masks import OVERHANG
from wayline.service.core.shape import Shape
from wayline.workers.browser import in_page
from wayline.workers.browser.driver import ERROR_PAGE, Driver
from wayline.workers.browser.failure import Failure, Unsettled
from wayline.workers.browser.secrets import Secrets
from wayline.workers.browser.selectors import Selector, own_part
from wayline.workers.browser.tab import LOAD_GRACE_SECONDS, PageScriptError, Tab

T = TypeVar("T")
Purpose = Literal["see", "read", "act", "upload"]
"""Which matches count; `narrow` in `page/finding.js` has the rules."""
LONGEST_TEXT = 1_000_000
"""How much of an element's text, value or attribute a script reads."""
_MOST_FRAMES = 50


class Point(Shape):
    x: float
    y: float


class Prepared(Shape):
    """A page's answer when it is asked to get an element ready for a gesture."""

    count: int = 1
    why_not: str | None = None
    """Why the element is not ready yet."""
    fault: str | None = None
    """Why it never will be."""
    kind: str = ""
    point: Point | None = None
    size: Point | None = None
    text: str = ""
    is_password: bool = False


@dataclass(frozen=True, slots=True)
class Element:
    tag: str
    text: str
    value: str | None
    checked: bool
    enabled: bool
    attributes: dict[str, str]
    is_password: bool

    def for_script(self, secrets: Secrets) -> "Element":
        """The element with its texts cut to `LONGEST_TEXT`, and no secret cut in two."""
        return replace(
            self,
            text=secrets.mask(self.text, LONGEST_TEXT),
            value=self.value and secrets.mask(self.value, LONGEST_TEXT),
            attributes={name: secrets.mask(value, LONGEST_TEXT) for name, value in self.attributes.items()},
        )


@dataclass
class Document:
    """One frame's document. A look and the steps that follow it take the same path, which is what holds the element."""

    driver: Driver
    tab: Tab
    frame: playwright.Frame
    direct: bool

    async def look(self, selector: str, name: str, *arguments: object) -> Any:
        if self.direct:
            try:
                return await self.tab.call("__wayline.look", selector, name, *arguments)
            except PageScriptError:
                # Playwright words the error of a bad selector, and works in the page's own world.
                self.direct = False
        with self.driver.translated():
            # Only a selector with a part of ours is sure to bring the library into the document.
            locator = self.frame.locator(f"{selector} >> {own_part(itself=True)}")
            return await locator.evaluate_all(in_page.LOOK, [name, *arguments])

    async def step(self, name: str, *arguments: object) -> Any:
        """Asks about the element that is held. The answer is None if its document has gone."""
        with suppress(Unsettled, PageScriptError), self.driver.translated():
            if self.direct:
                return await self.tab.call("__wayline.step", name, *arguments)
            return await self.frame.evaluate(in_page.STEP, [name, *arguments])
        return None

    @property
    def held(self) -> playwright.Locator:
        """The element that a look through Playwright has chosen."""
        return self.frame.locator(own_part(held="element"))

    async def prepare(self, selector: str, query: dict[str, object], preparation: str, how: object) -> Prepared:
        """Gets the only match ready. Its point is one of the tab's viewport, even if the element is in a frame."""
        prepared = Prepared.model_validate(await self.look(selector, "prepare", query, preparation, how))
        frame = self.frame
        while prepared.point and frame.parent_frame:
            with self.driver.translated():
                holder = await frame.frame_element()
                outside = Prepared.model_validate(await holder.evaluate(in_page.OUTWARDS, prepared.point.model_dump()))
            prepared.point = outside.point
            prepared.why_not = outside.why_not or prepared.why_not
            frame = frame.parent_frame
        if prepared.why_not and self.frame.parent_frame:
            await self.step("missed")
        return prepared


@dataclass
class Matches:
    """What a selector matches at this moment."""

    selector: str
    purpose: Purpose
    places: list[tuple[Document, int | None]] = field(default_factory=list)
    """Each document to look in, with the `nth` that applies there."""
    loading: bool = False
    """Whether one of the documents is yet to come, so that absence cannot be judged."""
    failed: bool = False
    """Whether the page, or every frame that matches, failed to load, so that nothing is absent from it either."""

    async def count(self) -> int:
        return sum(await self._in_each("count"))

    async def describe(self, *, front: bool = False) -> list[Element]:
        """The first matches. With `front`, those behind a modal dialog are left out if there are others."""
        how = {"front": front, "longest": LONGEST_TEXT + OVERHANG}
        return [Element(**element) for found in await self._in_each("describe", how) for element in found]

    async def survey(self, wanted: dict[str, Any]) -> int:
        """How many matches fit an expectation. This also updates `loading`."""
        surveys = await self._in_each("survey", wanted, LOAD_GRACE_SECONDS * 1000)
        self.loading |= not all(survey["loaded"] for survey in surveys)
        return sum(survey["count"] for survey in surveys)

    async def prepare(self, preparation: str, how: object) -> tuple[Document | None, Prepared]:
        places = self.places
        if len(places) != 1:
            counts = await self._in_each("count")
            places = [place for place, count in zip(places, counts, strict=True) if count]
            if len(places) != 1:
                return None, Prepared(count=sum(counts))
        [(document, nth)] = places
        return document, await document.prepare(self.selector, self._query(nth), preparation, how)

    async def keep_nth(self, nth: int) -> None:
        """Counts across documents, so that `nth` means one element however many frames match."""
        counts = await self._in_each("count")
        matches = [
            (place[0], index) for place, count in zip(self.places, counts, strict=True) for index in range(count)
        ]
        self.places = list(_nth_of(matches, nth))

    def _query(self, nth: int | None) -> dict[str, object]:
        return {"purpose": self.purpose, "nth": nth}

    async def _in_each(self, name: str, *arguments: object) -> list[Any]:
        return [await it.look(self.selector, name, self._query(nth), *arguments) for it, nth in self.places]


async def find(driver: Driver, selector: Selector, purpose: Purpose = "see", *, direct: bool = True) -> Matches:
    tab = driver.tab
    matches = Matches(selector.compile(), purpose, loading=tab.leaving)
    frames = [tab.page.main_frame]
    matches.failed = _all_failed(frames)
    for holder in selector.frames:
        if driver.log.is_loading_a_frame and holder.nth is None:
            # A page often shows a frame only once it has loaded.
            unseen_too = await _frames_in(driver, frames, holder.compile(), holder)
            matches.loading |= any(map(driver.log.is_loading, unseen_too))
        frames = _nth_of(await _frames_in(driver, frames, holder.seen(), holder), holder.nth)
        matches.loading |= any(not frame.url or driver.log.is_loading(frame) for frame in frames)
        matches.failed |= _all_failed(frames)
        # A frame that has no document yet would not answer.
        frames = [frame for frame in frames if frame.url]
    direct = direct and tab.direct and not selector.frames
    nth = selector.nth if len(frames) == 1 else None
    matches.places = [(Document(driver, tab, frame, direct), nth) for frame in frames]
    if selector.nth is not None and nth is None:
        await matches.keep_nth(selector.nth)
    return matches


def _all_failed(frames: list[playwright.Frame]) -> bool:
    """One blocked advert among several frames is no reason to doubt the others."""
    return bool(frames) and all(frame.url.startswith(ERROR_PAGE) for frame in frames)


async def _frames_in(
    driver: Driver, parents: list[playwright.Frame], compiled: str, holder: Selector
) -> list[playwright.Frame]:
    with driver.translated():
        elements = [it for parent in parents for it in await parent.locator(compiled).element_handles()]
        contents = [await element.content_frame() for element in elements[:_MOST_FRAMES]]
        await asyncio.gather(*(element.dispose() for element in elements))
    frames = [frame for frame in contents if frame]
    if elements and not frames:
        raise Failure("script", f"frame: {holder} matches something that is not an iframe")
    return frames


def _nth_of(items: list[T], nth: int | None) -> list[T]:
    if nth is None:
        return items
    return [items[nth]] if -len(items) <= nth < len(items) else []
